"""What the players settle between them: the base game's numbers, and whether the bot keeps the turn."""

from dataclasses import replace

from bot.errors import Refusal
from bot.games.skirmish.play.turn.sealed import sides_with_orders
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.turn.needs import is_kept, need_of, round_of, with_round
from bot.games.skirmish.rules.turn.numbers import NUMBERS
from bot.games.skirmish.rules.turn.state import Round
from bot.i18n import Domain
from bot.play.channels import Stale
from bot.play.game import END, Game, Step

_ = Domain("turn")

RENUMBERED, BY_HAND = "turn.numbers", "turn.by_hand"
"""Each is both an entry's action and the matter of the request for it."""
REMATCH = f"{END}.rematch"


def renumber(skirmish: Skirmish, key: str, value: int) -> Step[None]:
    now, (name, allowed) = round_of(skirmish), NUMBERS[key]
    if key == "turns" and not now.scenario:
        raise Refusal(_.lazy("Only a scenario has a last turn. End any other game with `/game result`."))
    if value not in allowed:
        raise Refusal(_.lazy("“{name}” goes from {low} to {high}.", name=name, low=allowed[0], high=allowed[-1]))
    if (old := getattr(now.numbers, key)) == value:
        raise Refusal(_.lazy("“{name}” is already {value}, so nothing has changed.", name=name, value=value))
    after = with_round(skirmish, numbers=replace(now.numbers, **{key: value}))
    return Step(RENUMBERED, None, {"key": key, "old": old, "value": value}, after)


def by_hand(skirmish: Skirmish) -> Step[None]:
    """Go back to passing turns. Orders lapse, and so does a scenario's objective."""
    if skirmish.finished or not is_kept(skirmish):
        raise Stale
    numbers = replace(round_of(skirmish).numbers, turns=0)
    return Step(BY_HAND, None, state=replace(skirmish, turn=need_of(skirmish).side, round=Round(numbers=numbers)))


def costs_the_opponent(game: Game, user_id: int) -> bool:
    """Whether they have taken up the kept turn. Until they do, nobody has to ask them to leave it."""
    skirmish: Skirmish = game.state
    now, side = round_of(skirmish), 1 - skirmish.side_for(user_id)
    acted = any(unit.id in now.acted for unit in skirmish.squads[side].units)
    return bool(now.scenario or now.number > 1 or acted or side in sides_with_orders(game))
