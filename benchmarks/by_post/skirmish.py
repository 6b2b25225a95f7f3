"""A player of the patrol scenario, who looks at the table before writing each turn's orders."""

from math import dist

from benchmarks.by_post.visits import Post
from bot.games.skirmish.play.secret_orders import sides_with_orders
from bot.games.skirmish.rules.map.pieces import base_of
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.allowed import hindrance, targets
from bot.games.skirmish.rules.turn.needs import need_of, ready, with_round
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS
from bot.games.skirmish.rules.turn.state import Action

PATROL = SCENARIOS["patrol"]


def _orders_for(skirmish: Skirmish, unit: Unit) -> list[str]:
    base, shot = base_of(skirmish, unit), Action(unit.id, "shoot")
    if unit.shaken:
        return ["rally"]
    if base and dist(base.at, PATROL.objective.centre) > PATROL.objective.radius_cm:
        return ["watch"] if unit.weapons[0].name in ("Bren", "MG42") else ["move and shoot objective"]
    if not hindrance(skirmish, shot):
        return [f"shoot {targets(skirmish, unit, shot)[0].name}", "return fire"]
    return ["watch"]


async def act(post: Post, asks: str) -> bool:
    """Writes orders once a turn, and again whenever the turn stops for this player."""
    game, side = await post.game(), await post.seat()
    need = need_of(game.state)
    if side in sides_with_orders(game) and need.side != side:
        return False
    if side in sides_with_orders(game) and need.what == "react":
        await post.say("click Let it go")
        return True
    calm = with_round(game.state, declared=())
    lines = [f"{unit.name}: {order}" for unit in ready(calm, side) for order in _orders_for(calm, unit)]
    await post.say("/squad orders", "click Defaults", f"pick {asks}", "click Back to my orders", "click Type them")
    if any("Send" in each.buttons for each in await post.say(f'fill lines="{"; ".join(lines)}" then=send')):
        await post.say("click Send")
    assert (await post.game()).seq > game.seq, "the orders were refused"
    return True


async def patrol(post: Post, asks: str = "impossible,unordered") -> int:
    """Plays it to its end, and gives the number of turns."""
    await post.say("as ana", "/game new opponent:ben scenario:patrol")
    await post.play(lambda post: act(post, asks), lambda game: not game.running)
    return int((await post.game()).state.round.number)
