"""What the first game tells a newcomer. Each function lists the hints that apply to a card, the most pressing first."""

from collections.abc import Iterator, Mapping

from bot.games.skirmish.play.bot_seat import WHY, bot_side, level_at
from bot.games.skirmish.play.bot_steps import FIRST_GAME, FIRST_LEVEL
from bot.games.skirmish.play.secret_orders import OrdersDraft
from bot.games.skirmish.present.turn.sentences import tested_for
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.turn.cautions import Caution
from bot.games.skirmish.rules.turn.needs import need_of, round_of
from bot.i18n import Domain
from bot.present.card import Hint
from bot.store.records import Event

_ = Domain("lobby")

_HINTS = {
    "orders": _.lazy("Your men are the blue ones. Press **Orders** to plan their turn in private."),
    "suggest": _.lazy("Each man acts once a turn. Press **Suggest**, and I draft a plan with a reason for each order."),
    "send": _.lazy("Nothing is final yet. Press **Send**, and I play the turn for both sides and roll every die."),
    "own-order": _.lazy("To overrule the plan, pick a man under **Give an order to…**. The others keep their orders."),
    "watching": _.lazy(
        "With a standing reaction, a man fires at an enemy who acts in his sight. That uses up his own action."
    ),
    "caution": _.lazy("⚠️ marks an order that will not run as it stands. Change it, or **Send** it as it is."),
    "shots": _.lazy(
        "Those were the first shots. Cover makes a man harder to hit, and **Details** shows every die. "
        "Press **Orders** to play on."
    ),
    "shaken": _.lazy("😵 A shaken man cannot fight until he spends an action to rally. **Suggest** sees to it."),
    "wounded": _.lazy("🩸 A wounded man shoots worse, and a second wound puts him out of action."),
    "objective": _.lazy("Shooting is only half of it: whoever has more men in the circle at the end wins."),
    "last-turn": _.lazy("This is the last turn. Get every man that you can into the circle."),
    "breaking": _.lazy("When a squad has lost half its men, each of the rest tests his morale and may flee."),
    "why": _.lazy("**Why?** shows what the bot ordered last turn, and its reasons."),
    "act": _.lazy("Pick a man under **Act with…** for one action, or press **Orders** to plan the rest of the turn."),
    "react": _.lazy(
        "Your men have seen that. **React** lets them answer, at the cost of their action. Or **Let it go**."
    ),
    "reroll": _.lazy("You may roll one die again, and the new face stands. If in doubt, **Let the bot choose**."),
    "morale": _.lazy("Your squad is at its break point. Press **Test the squad's morale**: whoever fails will flee."),
}


def _player_side(skirmish: Skirmish) -> int | None:
    """None unless it is the first game."""
    side = bot_side(skirmish)
    first = side is not None and round_of(skirmish).scenario == FIRST_GAME and level_at(skirmish, side) == FIRST_LEVEL
    return 1 - side if first and side is not None and not skirmish.finished else None


def _worded(keys: Iterator[str]) -> list[Hint]:
    return [Hint(f"skirmish.{key}", str(_HINTS[key])) for key in keys]


def _on_the_table(skirmish: Skirmish, side: int) -> Iterator[str]:
    now, own = round_of(skirmish), skirmish.squads[side].active
    if now.number == now.numbers.turns:
        yield "last-turn"
    if any(unit.shaken for unit in own):
        yield "shaken"
    if any(unit.wounded for unit in own):
        yield "wounded"
    if 1 < now.number < now.numbers.turns:
        yield "objective"
    if any(squad.losses for squad in skirmish.squads):
        yield "breaking"


def _after(skirmish: Skirmish, side: int, event: Event) -> Iterator[str]:
    need = need_of(skirmish)
    if "scenario" in event.data:
        yield from ["orders"] * (side == 0)
        return
    if need.side == side and need.what in _HINTS:
        yield need.what
    if any(tested_for(beat) == "hit" for beat in event.data["beats"]):
        yield "shots"
    yield from _on_the_table(skirmish, side)
    if WHY in event.data:
        yield "why"


def _while_ordering(draft: OrdersDraft, cautions: Mapping[int, Caution]) -> Iterator[str]:
    orders = draft.orders
    if not (orders.actions or orders.watches):
        yield "suggest"
        yield from _on_the_table(draft.skirmish, draft.side)
        return
    yield "send"
    if any(each.grave for each in cautions.values()):
        yield "caution"
    if draft.reasons:
        yield "own-order"
    if orders.watches:
        yield "watching"


def digest_hints(skirmish: Skirmish, event: Event) -> list[Hint]:
    side = _player_side(skirmish)
    return [] if side is None else _worded(_after(skirmish, side, event))


def orders_hints(draft: OrdersDraft, cautions: Mapping[int, Caution]) -> list[Hint]:
    return [] if _player_side(draft.skirmish) is None else _worded(_while_ordering(draft, cautions))
