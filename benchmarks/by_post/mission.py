"""Two players of mission 5 on a map, from the organiser's post to the end of the attacker's first turn."""

from benchmarks.by_post.visits import PLAYERS, Post
from bot.games.missions.rules.map import deployment
from bot.games.missions.rules.map.deployment import deploys
from bot.games.missions.rules.table.platoons import Role
from bot.games.missions.rules.table.prompt import Ask, on_card, prompt
from bot.games.missions.rules.table.state import MissionTable

ATTACKERS = "Major: warrior; Able: 7; Baker: 7; Charlie: 4 tanks; Dog: 4 tanks; Easy: 4 guns"
DEFENDERS = "Oberst: warrior; Rot: 7; Blau: 3 guns; Gelb: 3 tanks; Weiss: 7; Schwarz: 7; Grau: 2 guns"
HELD_BACK = "in_reserve=Gelb,Weiss,Grau in_ambush=Blau"
VOLLEYS = (
    "shooter:Able shots:7 hit:5 firepower:6 target:Rot",
    "shooter:Charlie shots:8 hit:5 firepower:3 target:Schwarz",
    "shooter:Dog shots:8 hit:5 firepower:3 target:Rot",
)
PLANNED, UNPLANNED = "waivers=recce,reveal", ""


async def _place(post: Post, piece: str, at: str) -> None:
    """At the nearest legal spot."""
    if (await post.say(f"/map place piece:{piece} at:{at}"))[-1].private:
        await post.say("click Nearest")


async def _put_down(post: Post, table: MissionTable, seat: int, *, early: bool) -> None:
    """With `early`, a warrior goes down with the platoons."""
    for each in deployment.objectives_owed(table):
        await _place(post, f"Objective {each.number}", f"48/{12 * each.number + 6}")
    owed = deployment.platoons_owed(table, seat)
    if early and on_card(table, seat, deploys):
        owed += [each for each in table.forces[seat].roster if each.role is Role.WARRIOR]
    for place, platoon in enumerate(owed):
        await _place(post, platoon.name, f"{12 if seat == table.attacker else 44}/{5 + 7 * place}")


async def _act(post: Post, attacker: str, plan: str) -> bool:
    game, attacks = await post.game(), post.chat.user == attacker
    if post.chat.actor.id not in game.players:
        await post.say("click Join")
    if post.chat.actor.id not in (game := await post.game()).awaited:
        return False
    table, seat = game.state, await post.seat()
    match prompt(table).ask:
        case Ask.LISTS:
            await post.say("click Seal list", f"fill text=List company={'t0' if attacks else 'i0'} {plan}")
            await post.say(f'/mission force text:"{ATTACKERS if attacks else DEFENDERS}"')
        case Ask.COUNT:
            await post.say("click Count platoons", f"fill {HELD_BACK}")
        case Ask.REVEAL:
            await post.say("click Ready to reveal")
        case _:
            await _put_down(post, table, seat, early=bool(plan))
            await post.say("click " + ("Start the battle" if prompt(table).until == len(table.script) else "Done"))
    assert (await post.game()).seq > game.seq, "the step was refused"
    return True


async def set_up(post: Post, attacker: str, plan: str) -> None:
    """Until the attacker is at the table in turn 1. Ana opens it."""
    await post.say("as organiser", "/mission post mission:5 terrain:village")
    said = await post.say(f"as {PLAYERS[0]}", "click Start a table")
    await post.say("in " + next(each.channel for each in said if each.channel != post.chat.place))
    await post.play(lambda post: _act(post, attacker, plan), lambda game: game.state.battle is not None)
    if post.chat.user != attacker:
        await post.hand_over()


async def first_turn(post: Post) -> None:
    await post.say("/map move piece:Charlie to:8 E", "/map move piece:Dog to:8 E")
    for volley in VOLLEYS:
        assert not (await post.say(f"/mission shoot {volley}"))[-1].private, volley
    await post.say("click End turn")
    assert post.chat.actor.id not in (await post.game()).awaited
    await post.hand_over()
