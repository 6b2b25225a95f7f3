"""The steps that bring the bot into a skirmish: a game against it, a stand-in, and **Suggest**."""

from dataclasses import replace

from bot.bots import BOT_IDS, Level
from bot.errors import Refusal
from bot.games.skirmish.play import list_steps
from bot.games.skirmish.play.bot_seat import SEATED, bot_side, has_the_bot, invited_bot, with_bot_at
from bot.games.skirmish.play.kind import begin
from bot.games.skirmish.play.turn_steps import begin_scenario
from bot.games.skirmish.rules.squads.lists import ListedUnit
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.needs import awaits_a_player, is_kept, round_of, with_round
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS, set_up
from bot.games.skirmish.rules.turn.state import ScenarioKey
from bot.i18n import Domain
from bot.markup import is_person
from bot.play.channels import Stale
from bot.play.game import Step
from bot.rules.dice.source import Dice

_ = Domain("seats")

INVITED, STAND_IN, SUGGEST = "bot.invited", "bot.stand_in", "bot.suggest"
"""Entries' actions. The last two are also the matters of their requests."""
USUAL_LEVEL: Level = "normal"
"""Of a stand-in, and of suggested orders."""
FIRST_GAME: ScenarioKey = "contact"
"""For a player who names no scenario."""
FIRST_LEVEL: Level = "easy"
"""Against it, that scenario comes with hints."""


def begin_against(key: ScenarioKey, user_id: int, side: int, level: Level, dice: Dice) -> Step[None]:
    return begin_scenario(key, (BOT_IDS[level], user_id) if side else (user_id, BOT_IDS[level]), dice)


def is_untouched(skirmish: Skirmish, user_id: int) -> bool:
    """Whether it is this user's game against the bot, and nothing would be lost with it."""
    now = round_of(skirmish)
    fresh = bool(now.scenario) and now.number == 1 and not (now.acted or now.stood_in_for)
    return fresh and bot_side(skirmish) is not None and user_id in skirmish.players


def may_invite(skirmish: Skirmish, user_id: int) -> bool:
    """Whether this user is alone at a skirmish of their own that they have yet to start, or at a scenario."""
    alone = skirmish.players == (user_id,) and not (skirmish.squads[1].user or skirmish.finished)
    return alone and (awaits_a_player(skirmish, 1) or not is_kept(skirmish))


def invite(skirmish: Skirmish, user_id: int, level: Level) -> Step[None]:
    if not may_invite(skirmish, user_id):
        raise Stale
    bot_id = BOT_IDS[level]
    if is_kept(skirmish):
        return Step(INVITED, None, {SEATED: bot_id}, with_bot_at(skirmish, 1, bot_id), undoable=False, move=True)
    return Step(INVITED, None, {SEATED: bot_id}, with_round(skirmish, invited=bot_id))


def begin_with_own_squads(user_id: int, level: Level) -> Step[None]:
    return invite(begin(user_id).state, user_id, level)


def take_ready_squad(skirmish: Skirmish, user_id: int, side: int, key: ScenarioKey, which: int) -> Step[list[Unit]]:
    """One of a scenario's squads, in place of the side's own."""
    if not invited_bot(skirmish):
        raise Stale
    ready = set_up(SCENARIOS[key]).squads[which]
    named = skirmish.with_squad(side, replace(skirmish.squads[side], name=ready.name, nation=ready.nation))
    return list_steps.add(
        named, user_id, side, [ListedUnit(replace(unit, aboard=None)) for unit in ready.units], anew=True
    )


def may_stand_in(skirmish: Skirmish) -> bool:
    """It takes a kept turn and two people, one of whom stays."""
    people = [user for user in skirmish.players if is_person(user)]
    return is_kept(skirmish) and not skirmish.finished and len(people) == 2


def stand_in(skirmish: Skirmish, user_id: int, agreed_by: int = 0) -> Step[None]:
    """The bot takes this user's seat. Like any change of seat it cannot be undone, so their orders never come back."""
    if not (may_stand_in(skirmish) and user_id in skirmish.players):
        raise Stale
    side, bot_id = skirmish.side_for(user_id), BOT_IDS[USUAL_LEVEL]
    after = with_round(with_bot_at(skirmish, side, bot_id), stood_in_for=user_id)
    data = {SEATED: bot_id, "user": user_id, "with_user": agreed_by}
    return Step(STAND_IN, None, data, after, undoable=False, move=True)


def needs_agreement(skirmish: Skirmish) -> bool:
    """Whether **Suggest** waits for a yes. It raises while the person who would give it has yet to join."""
    if has_the_bot(skirmish):
        return False
    if awaits_a_player(skirmish, 1):
        raise Refusal(_.lazy("**Suggest** takes your opponent's yes, and nobody has joined yet."))
    return not round_of(skirmish).suggesting and sum(map(is_person, skirmish.players)) > 1


def set_suggesting(skirmish: Skirmish, *, on: bool) -> Step[None]:
    if round_of(skirmish).suggesting == on:
        raise Stale
    return Step(SUGGEST, None, {"on": on}, with_round(skirmish, suggesting=on), aside=True, move=True)
