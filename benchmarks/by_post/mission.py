"""Two players of mission 5 on a map, from the organiser's post to the end of the attacker's first turn."""

from dataclasses import dataclass

from benchmarks.by_post.visits import PLAYERS, Post
from bot.games.missions.rules.map import deployment
from bot.games.missions.rules.table.answers import seats_for
from bot.games.missions.rules.table.prompt import Ask, prompt
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import deploy

ATTACKERS = "Major: warrior; Able: 7; Baker: 7; Charlie: 4 tanks; Dog: 4 tanks; Easy: 4 guns"
DEFENDERS = "Oberst: warrior; Rot: 7; Blau: 3 guns; Gelb: 3 tanks; Weiss: 7; Schwarz: 7; Grau: 2 guns"
HELD_BACK = "in_reserve=Gelb,Weiss,Grau in_ambush=Blau"
VOLLEYS = (
    "shooter:Able shots:7 hit:5 firepower:6 target:Rot",
    "shooter:Charlie shots:8 hit:5 firepower:3 target:Schwarz",
    "shooter:Dog shots:8 hit:5 firepower:3 target:Rot",
)


@dataclass(frozen=True, slots=True)
class Habits:
    plans: bool = False
    """They give their company and their waivers with their list."""
    takes_every_go: bool = False
    """They place their warrior in its own step, and keep their recce moves."""


USUAL, PLANNED, THOROUGH = Habits(), Habits(plans=True), Habits(takes_every_go=True)


async def _put_down(post: Post, table: MissionTable, seat: int, habits: Habits) -> None:
    if not (owed := deployment.platoons_owed(table, seat)) and not deploy.objectives_due(table, seat):
        return
    await post.say("click Propose positions")
    if habits.takes_every_go and len(deploy.placeable(table, seat)) > len(owed) > 0:
        await post.say("pick " + ",".join(each.name for each in owed))
    await post.say("click Place as shown")


def _last_word(table: MissionTable, seat: int, habits: Habits) -> str:
    if seat in seats_for(table, "all-set"):
        return "Done: more to come" if habits.takes_every_go else "Done: ready for battle"
    return "Start the battle" if prompt(table).until == len(table.script) else "Done"


async def _act(post: Post, attacker: str, habits: Habits) -> bool:
    game, attacks = await post.game(), post.chat.user == attacker
    if post.chat.actor.id not in game.players:
        await post.say("click Join")
    if post.chat.actor.id not in (game := await post.game()).awaited:
        return False
    table, seat = game.state, await post.seat()
    company = "t0" if attacks else "i0"
    match prompt(table).ask:
        case Ask.LISTS:
            plan = f"company={company} waivers=recce,reveal" * habits.plans
            await post.say("click Seal list", f"fill text=List {plan}")
            await post.say(f'/mission force text:"{ATTACKERS if attacks else DEFENDERS}"')
        case Ask.COMPANY:
            await post.say("/mission status", f"pick {company}")
        case Ask.COUNT:
            await post.say("click Count platoons", f"fill {HELD_BACK}")
        case Ask.REVEAL:
            await post.say("click Ready to reveal")
        case _:
            await _put_down(post, table, seat, habits)
            await post.say(f"click {_last_word(table, seat, habits)}")
    assert (await post.game()).seq > game.seq, "the step was refused"
    return True


async def set_up(post: Post, attacker: str, habits: Habits) -> None:
    """Until the attacker is at the table in turn 1. Ana opens it."""
    await post.say("as organiser", "/mission post mission:5 terrain:village")
    said = await post.say(f"as {PLAYERS[0]}", "click Start a table")
    await post.say("in " + next(each.channel for each in said if each.channel != post.chat.place))
    await post.play(lambda post: _act(post, attacker, habits), lambda game: game.state.battle is not None)
    if post.chat.user != attacker:
        await post.hand_over()


async def first_turn(post: Post) -> None:
    await post.say("/map move piece:Charlie to:8 E", "/map move piece:Dog to:8 E")
    for volley in VOLLEYS:
        assert not (await post.say(f"/mission shoot {volley}"))[-1].private, volley
    await post.say("click End turn")
    assert post.chat.actor.id not in (await post.game()).awaited
    await post.hand_over()
