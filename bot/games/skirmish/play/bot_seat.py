"""Where the bot sits in a skirmish, and how it comes by its seat."""

from dataclasses import replace

from bot.bots import BOT_LEVELS, Level
from bot.engine.rules import SEATS
from bot.errors import Refusal
from bot.games.skirmish.ai.deploying import deploy
from bot.games.skirmish.rules.map.movement import undeployed
from bot.games.skirmish.rules.map.pieces import standing_at
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.turn.needs import is_kept, need_of, round_of, with_round, with_sent
from bot.games.skirmish.rules.turn.state import Sent
from bot.i18n import Domain

_ = Domain("seats")

WHY = "why"
"""In the data of the entry that ends a turn: the bot's reasons for it."""
SEATED = "bot_user"
"""In the data of the entry with which it takes a seat."""


def bot_side(skirmish: Skirmish) -> int | None:
    return next((side for side in SEATS if skirmish.squads[side].user in BOT_LEVELS), None)


def level_at(skirmish: Skirmish, side: int) -> Level:
    return BOT_LEVELS[skirmish.squads[side].user]


def invited_bot(skirmish: Skirmish) -> int | None:
    """The id of the bot that the free seat is kept for."""
    return None if skirmish.squads[1].user else round_of(skirmish).invited


def has_the_bot(skirmish: Skirmish) -> bool:
    """Seated or invited."""
    return bot_side(skirmish) is not None or invited_bot(skirmish) is not None


def bot_is_next(skirmish: Skirmish) -> bool:
    return is_kept(skirmish) and not skirmish.finished and need_of(skirmish).side == bot_side(skirmish)


def bot_opens(skirmish: Skirmish) -> bool:
    """Whether it has won the initiative, and holds its first action until its opponent has had the chance of orders."""
    return bot_is_next(skirmish) and need_of(skirmish).what == "first"


def with_bot_at(skirmish: Skirmish, side: int, bot_id: int) -> Skirmish:
    """The seat's orders lapse unread, and so do the rolls by hand that wait."""
    seated = replace(skirmish.with_squad(side, replace(skirmish.squads[side], user=bot_id)), waits=())
    return with_round(with_sent(seated, side, Sent()), invited=None, undecided=None)


def with_invited_seated(skirmish: Skirmish) -> Skirmish:
    """With the invited bot in its seat, and whoever is not yet on the map deployed. The player's squad goes first."""
    if (bot_id := invited_bot(skirmish)) is None:
        return skirmish
    return with_bot_at(deployed(deployed(skirmish, 0), 1), 1, bot_id)


def deployed(skirmish: Skirmish, side: int) -> Skirmish:
    """With the rest of the side's units on the map, if there is one."""
    for unit, at in deploy(skirmish, side) if undeployed(skirmish, side) else ():
        skirmish = standing_at(skirmish, unit, at)
    return skirmish


def answers_no_call() -> Refusal:
    return Refusal(_.lazy("The bot states no side of a roll by hand. Name both models, or use `/squad act`."))
