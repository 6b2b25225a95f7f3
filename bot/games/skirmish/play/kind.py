"""The skirmish as a channel's game: its seats, its passes and its answers to the map's hooks."""

from collections.abc import Container
from dataclasses import replace
from typing import Annotated, Any, cast

from pydantic import AfterValidator

from bot.bots import BOT_LEVELS
from bot.engine.rules import SEATS
from bot.errors import Refusal
from bot.games.skirmish.play.bot_seat import bot_side, has_the_bot, invited_bot
from bot.games.skirmish.play.favour import is_harmless
from bot.games.skirmish.play.mapping import SkirmishMap
from bot.games.skirmish.rules.map.pieces import (
    with_moves_forgotten,
)
from bot.games.skirmish.rules.referee import Position, SkirmishRules
from bot.games.skirmish.rules.squads.state import Skirmish, Squad
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.needs import awaits_a_player, is_kept, need_of, round_of, with_round, with_sent
from bot.games.skirmish.rules.turn.state import Sent
from bot.i18n import Domain, Listed, Text
from bot.markup import mention
from bot.play.game import Step
from bot.play.hosts import BY_HAND, WITH_THE_BOT
from bot.play.kinds import RuledKind, Seats
from bot.play.seating import Denial, Seating
from bot.store.records import Json

_ = Domain("seats")


class _SkirmishKind(SkirmishMap, RuledKind[Skirmish]):
    rules: SkirmishRules = SkirmishRules()
    loose_rolls_undoable = True
    can_be_won = True
    end_card_follows = True

    def players(self, state: Skirmish) -> tuple[int, ...]:
        return state.players

    def seats(self, state: Skirmish) -> Seats:
        return tuple(squad.user for squad in state.squads)

    def user_at(self, state: Skirmish, seat: int) -> int:
        return state.player(seat)

    def awaited(self, state: Skirmish) -> tuple[int, ...]:
        """The bot plays in its opponent's steps, so the turn never waits for it."""
        side = bot_side(state)
        return super().awaited(state) if side is None else (state.player(1 - side),)

    def referees(self, state: Skirmish) -> bool:
        return is_kept(state)

    def may_favour(self, before: Skirmish, after: Skirmish, user_id: int) -> bool:
        if is_harmless(before, after, before.side_for(user_id)):
            return False
        if awaits_a_player(before, 1):
            raise free_seat()
        return True

    def result_detail(self, state: Skirmish) -> Json:
        detail = super().result_detail(state) if state.ending or is_kept(state) else {BY_HAND: True}
        if bot_side(state) is None:
            return detail
        return {**detail, WITH_THE_BOT: "stand-in" if round_of(state).stood_in_for else "opponent"}

    def position(self, state: Skirmish) -> Position:
        return Position(state)

    def seen_by(self, state: Skirmish, user_id: int) -> Skirmish:
        return self.rules.view(Position(state), self.seats_of(state, user_id)).skirmish

    def passed(self, state: Skirmish, user_id: int, note: str) -> Step[None]:
        return hand_over(state, user_id, note)

    def undone(self, now: Skirmish, earlier: Skirmish) -> Skirmish:
        # A call or a choice is answered only once, so undoing the answer takes back the whole roll.
        unanswered = {wait.seq for wait in now.waits}
        waits = tuple(wait for wait in earlier.waits if wait.seq in unanswered)
        return super().undone(now, replace(earlier, waits=waits))

    def without(self, state: Skirmish, user_id: int, stand_in: int) -> Skirmish:
        if (side := _lent_to_the_bot(state, user_id)) is not None:
            bot_id, leaver = state.player(side), round_of(state).stood_in_for
            state = self.without(_with_user(state, side, user_id), user_id, stand_in)
            return with_round(_with_user(state, side, bot_id), stood_in_for=leaver and stand_in)
        state = self.map_without(state, user_id)
        theirs = [side for side in SEATS if state.player(side) == user_id]
        for side in theirs:
            squad = state.squads[side]
            units = tuple(map(_nameless, squad.units))
            state = state.with_squad(side, replace(squad, user=squad.user and stand_in, name="", units=units))
            state = _without_places(with_sent(state, side, Sent()), {unit.id for unit in units})
        return replace(state, note="") if 1 - state.turn in theirs else state


def _lent_to_the_bot(skirmish: Skirmish, user_id: int) -> int | None:
    """The bot's side, if this user wrote its squad: they left it to the bot, or set it up to play against."""
    side = bot_side(skirmish)
    return (
        side if side is not None and user_id == (round_of(skirmish).stood_in_for or skirmish.player(1 - side)) else None
    )


def _with_user(skirmish: Skirmish, side: int, user_id: int) -> Skirmish:
    return skirmish.with_squad(side, replace(skirmish.squads[side], user=user_id))


def free_seat() -> Refusal:
    return Refusal(
        _.lazy(
            "The other seat is still free, and the scenario waits for its player. "
            "To run it yourself, press **Play both sides** in `/game status`."
        )
    )


def _nameless(unit: Unit) -> Unit:
    weapons = tuple(replace(arm, name="") for arm in unit.weapons)
    return replace(unit, name=str(unit.id), notes=(), weapons=weapons)


def _without_places(skirmish: Skirmish, units: Container[int]) -> Skirmish:
    """Without the words in which these units' declared actions say where they go."""
    if (now := skirmish.round) is None:
        return skirmish
    declared = tuple(replace(each, place="") if each.unit in units else each for each in now.declared)
    return with_round(skirmish, declared=declared)


def _require_player(skirmish: Skirmish) -> Skirmish:
    if skirmish.squads[0].user is None:
        raise ValueError("the first side needs a player")
    now = round_of(skirmish)
    if now.invited not in (None, *BOT_LEVELS) or all(user in BOT_LEVELS for user in skirmish.players):
        raise ValueError("the bot plays one side, against a person")
    return skirmish


SKIRMISH = _SkirmishKind(
    "skirmish",
    cast("type[Skirmish]", Annotated[Skirmish, AfterValidator(_require_player)]),
    _.lazy("a skirmish"),
    _.lazy("There is no skirmish in this channel. Start one with `/game new`, or add a unit with `/squad add`."),
)


def _wording(denial: Denial, players: Listed) -> Text:
    match denial:
        case Denial.ALREADY_SEATED | Denial.SEATED_AT_FULL_TABLE:
            return _.lazy("You are already in this skirmish. Add your units with `/squad add` or `/squad import`.")
        case Denial.TABLE_FULL:
            return _.lazy(
                "Both sides are taken, by {players}. Start your own game in another channel or thread.", players=players
            )
        case Denial.OTHERS_SEAT:
            return _.lazy("That squad belongs to {player}, so only they can do that.", player=players)


SEATING = Seating(SKIRMISH, _wording)


def begin(user_id: int, opponent: int | None = None) -> Step[None]:
    data: dict[str, Any] = {"opponent_user": opponent} if opponent else {}
    return Step("skirmish.new", None, data, Skirmish((Squad(user_id), Squad(opponent))))


def join(skirmish: Skirmish, user_id: int, *, both: bool = False) -> Step[None]:
    if invited_bot(skirmish):
        raise Refusal(_.lazy("That seat is kept for the bot. To play a person, start a game with `/game new`."))
    side = SEATING.seat_to_join(skirmish, user_id, both=both)
    seated = skirmish.with_squad(side, replace(skirmish.squads[side], user=user_id))
    return Step("skirmish.join", None, state=with_sent(seated, side, Sent()), move=True)


def check_pass(skirmish: Skirmish, user_id: int) -> int:
    """The side that this user would pass the turn to. Either player may make the first pass."""
    if has_the_bot(skirmish):
        raise Refusal(
            _.lazy("There is no need to pass to the bot: it answers `/squad orders` and `/squad act` at once.")
        )
    if not skirmish.squads[1].user and not skirmish.squads[1].units:
        raise Refusal(
            _.lazy("Nobody has joined yet, so there is no one to pass to. Your opponent joins with `/game join`.")
        )
    if is_kept(skirmish):
        return _awaited_side(skirmish, user_id)
    if skirmish.player(skirmish.turn) == user_id:
        return 1 - skirmish.turn
    if skirmish.passes:
        raise Refusal(
            _.lazy(
                "It is already the turn of {player}, so there is nothing to pass.",
                player=mention(skirmish.player(skirmish.turn)),
            )
        )
    return skirmish.turn


def _awaited_side(skirmish: Skirmish, user_id: int) -> int:
    """A turn that the bot keeps passes by itself, so a pass only brings its note and photo to whoever is awaited."""
    if awaits_a_player(skirmish, side := need_of(skirmish).side):
        raise free_seat()
    if skirmish.player(side) == user_id:
        raise Refusal(
            _.lazy(
                "The bot keeps this turn, and it is waiting for you: use `/squad act` or `/squad orders`. "
                "To pass turns by hand instead, see `/squad rules`."
            )
        )
    return side


def hand_over(skirmish: Skirmish, user_id: int, note: str) -> Step[None]:
    side = check_pass(skirmish, user_id)
    skirmish = skirmish if is_kept(skirmish) else with_moves_forgotten(skirmish)
    after = replace(skirmish, turn=side, passes=skirmish.passes + 1, note=note)
    return Step("skirmish.pass", None, {"to_user": skirmish.player(side)}, after, move=True)
