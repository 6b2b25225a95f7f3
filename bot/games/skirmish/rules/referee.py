"""The skirmish behind the rules interface: whose decision is awaited, which are legal, and who has won."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from bot.engine.rules import SEATS, Awaited, GameResult, GameRules, MoveNotOpen, Offer, WrongSeat
from bot.errors import Refusal
from bot.games.skirmish.rules.rolling import KEEP, LEAVE
from bot.games.skirmish.rules.squads.finding import gone
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.turn.allowed import planned_path, reactors, require_possible, shooters, way_of
from bot.games.skirmish.rules.turn.beats import Beat
from bot.games.skirmish.rules.turn.needs import (
    Need,
    What,
    edition_of,
    is_kept,
    need_of,
    present,
    ready,
    round_of,
    with_round,
)
from bot.games.skirmish.rules.turn.options import offers_for
from bot.games.skirmish.rules.turn.orders import Orders, with_the_rest_watching
from bot.games.skirmish.rules.turn.runner import TurnRunner
from bot.games.skirmish.rules.turn.state import Action
from bot.i18n import Domain
from bot.markup import plain
from bot.rules.dice.source import Dice

_ = Domain("turn")

MAX_VEHICLES = 5
"""A side, on a map. Each one's route is worked out round all the others."""


@dataclass(frozen=True, slots=True)
class Position:
    """A skirmish with its secret orders, which are never stored in it."""

    skirmish: Skirmish
    orders: Mapping[int, Orders] = field(default_factory=dict)
    """Each side's latest, of whichever turn."""


@dataclass(frozen=True, slots=True)
class FireBack:
    """These units react by firing at the one that acts, and no more reactions follow."""

    units: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class RerollAnswer:
    die: int
    """Its place among the faces, or `KEEP` or `LEAVE`."""


Word = Literal["first", "second", "pass", "let-go", "morale", "go"]
"""A decision that names nothing. `go` decides nothing: either side may set the turn going."""
Decision = Action | FireBack | RerollAnswer | Orders | Word

_WORDS: Mapping[What, Sequence[Word]] = {
    "first": ("first", "second"),
    "act": ("pass",),
    "react": ("let-go",),
    "morale": ("morale",),
}
"""Those that answer each need."""
_DECLARING: Sequence[What] = ("first", "act", "react")


@dataclass(frozen=True)
class SkirmishRules(GameRules[Position, Decision, Sequence[Beat]]):
    """A decision plays the turn on through both sides' orders, until a player is needed."""

    ask: bool = False
    """Whether players choose their own re-rolls."""
    strategy_high: bool = False
    """The house rule by which a strategy roll needs 11 or more."""

    def awaited(self, state: Position) -> list[Awaited]:
        """Also whoever owes a choice in a roll made by hand, and whose turn it is while the players keep it."""
        skirmish = state.skirmish
        owing = {side: "roll" for wait in skirmish.open_waits for side in wait.sides}
        if is_kept(skirmish):
            need = need_of(skirmish)
            owing[need.side] = need.what
        else:
            owing |= {side: "morale" for side in SEATS if skirmish.squads[side].morale_due}
        return [Awaited(*each) for each in sorted(owing.items())] or [Awaited(skirmish.turn, "turn")]

    def legal_moves(self, state: Position, seat: int) -> list[Offer[Decision]]:
        skirmish = state.skirmish
        try:
            require_playable(skirmish)
        except Refusal:
            return []
        watching = with_the_rest_watching(skirmish, seat, Orders(turn_to_order(skirmish)))
        return [*_decisions(skirmish, seat), Offer("orders", [watching], "actions")]

    def apply(self, state: Position, seat: int, move: Decision, dice: Dice) -> tuple[Position, Sequence[Beat]]:
        skirmish, orders = state.skirmish, state.orders
        require_playable(skirmish)
        if isinstance(move, Orders):
            require_turn(skirmish, move.turn)
            _require_own(skirmish, seat, [each.unit for each in move.actions] + [each.unit for each in move.watches])
            orders = {**orders, seat: move}
            # A side that had stopped comes back in, or its new orders would never be read.
            skirmish = with_round(skirmish, passed=tuple(side for side in round_of(skirmish).passed if side != seat))
        runner = TurnRunner(skirmish, dice, orders, ask=self.ask, strategy_high=self.strategy_high)
        _decide(runner, seat, move)
        runner.run()
        if move == "go" and runner.skirmish == skirmish:
            raise MoveNotOpen
        return Position(runner.skirmish, orders), runner.beats

    def view(self, state: Position, seats: Sequence[int]) -> Position:
        """Without the other side's orders, or the route of its declared actions beyond this move."""
        skirmish, now = state.skirmish, round_of(state.skirmish)

        def seen(action: Action) -> Action:
            unit = skirmish.unit(action.unit) if action.to else None
            if unit and skirmish.side_of(unit) in seats:
                return action
            if not unit or action.moved:
                return replace(action, to=())
            path = planned_path(skirmish, unit, action)
            return action if path == way_of(skirmish, unit, action) else replace(action, to=path[1:])

        if now.declared or now.tests:
            tests = tuple(replace(each, then=seen(each.then)) if each.then else each for each in now.tests)
            skirmish = with_round(skirmish, declared=tuple(map(seen, now.declared)), tests=tests)
        return Position(skirmish, {side: orders for side, orders in state.orders.items() if side in seats})

    def result(self, state: Position) -> GameResult | None:
        skirmish = state.skirmish
        if ending := skirmish.ending:
            return GameResult(ending.winner, ending.points)
        if not skirmish.finished:
            return None
        return GameResult(next((side for side in SEATS if not skirmish.squads[side].beaten), None))


def require_playable(skirmish: Skirmish) -> None:
    if skirmish.finished:
        raise Refusal(_.lazy("This skirmish is over. `/game new` starts another."))
    if not all(squad.active for squad in skirmish.squads):
        raise Refusal(_.lazy("Both sides need units first: use `/squad add`, or `/game new` with a scenario."))
    if not all(present(skirmish, side) for side in SEATS):
        raise Refusal(_.lazy("Both squads must be on the map first: use `/squad deploy`."))
    vehicles = max(sum(unit.vehicle for unit in squad.active) for squad in skirmish.squads)
    if skirmish.tabletop and edition_of(skirmish) > 2 and vehicles > MAX_VEHICLES:
        text = _.lazy(
            "On a map I keep the turn for up to {most} vehicles a side, and one squad has {vehicles}. "
            "Take some out with `/squad remove`, or play with `/map move` and `/roll`."
        )
        raise Refusal(text.format(most=MAX_VEHICLES, vehicles=vehicles))


def turn_to_order(skirmish: Skirmish) -> int:
    return max(1, round_of(skirmish).number)


def require_turn(skirmish: Skirmish, turn: int) -> None:
    if turn != (number := turn_to_order(skirmish)):
        raise Refusal(
            _.lazy(
                "Those orders were for turn {old}, and this is turn {now}. Open `/squad orders` again.",
                old=turn,
                now=number,
            )
        )


def require_moment(skirmish: Skirmish, side: int) -> None:
    """Raise unless this side may act or react now."""
    need = need_of(skirmish)
    if not is_kept(skirmish) or (need.side == side and need.what in _DECLARING):
        return
    if need.side == side or need.what == "go":
        raise Refusal(_.lazy("The turn has something to settle first. `/game status` has the button for it."))
    raise WrongSeat([need.side])


def _require_own(skirmish: Skirmish, side: int, units: Sequence[int]) -> None:
    if any(unit.id in units for unit in skirmish.squads[1 - side].units):
        raise WrongSeat([1 - side])


def _require_need(skirmish: Skirmish, side: int, what: What) -> None:
    if (need := need_of(skirmish)).what != what:
        raise MoveNotOpen
    if need.side != side:
        raise WrongSeat([need.side])


def _reroll_answers(skirmish: Skirmish) -> list[RerollAnswer]:
    choice = round_of(skirmish).tests[0].choice
    return [RerollAnswer(die) for die in (*(choice.allowed if choice else ()), KEEP, LEAVE)]


def _decisions(skirmish: Skirmish, side: int) -> Iterator[Offer[Decision]]:
    need = need_of(skirmish)
    if need.what == "go":
        yield Offer("go", ["go"])
    if need.side != side:
        return
    if need.what in _DECLARING:
        for unit in reactors(skirmish) if need.what == "react" else ready(skirmish, side):
            yield from offers_for(skirmish, unit)
    if need.what == "react" and (firing := shooters(skirmish)):
        yield Offer("fire-back", [FireBack((unit.id,)) for unit in firing], "units")
    if need.what == "reroll":
        yield Offer("reroll", _reroll_answers(skirmish))
    yield from (Offer(word, [word]) for word in _WORDS.get(need.what, ()))


def _decide(runner: TurnRunner, side: int, decision: Decision) -> None:
    """Tells the runner, if the decision is this side's to make."""
    skirmish = runner.skirmish
    match decision:
        case Action():
            _declare(runner, side, decision)
        case FireBack(units):
            _require_need(skirmish, side, "react")
            if not 0 < len(units) <= 1 + runner.now.numbers.reactions - len(runner.now.declared):
                raise MoveNotOpen
            for unit in units:
                _declare(runner, side, Action(unit, "shoot"))
            runner.let_go(side)
        case RerollAnswer(die):
            _require_need(skirmish, side, "reroll")
            if decision not in _reroll_answers(skirmish):
                raise MoveNotOpen
            runner.answer(die)
        case "first" | "second":
            _require_need(skirmish, side, "first")
            runner.choose_first(side, first=decision == "first")
        case "pass":
            _require_need(skirmish, side, "act")
            runner.pass_turn(side)
        case "let-go":
            _require_need(skirmish, side, "react")
            runner.let_go(side)
        case "morale":
            _require_need(skirmish, side, "morale")
            runner.test_morale(side)


def _declare(runner: TurnRunner, side: int, action: Action) -> None:
    """An action or a reaction. A game's first begins turn 1, and stands if its side wins the initiative."""
    if not (unit := runner.skirmish.unit(action.unit)):
        raise gone()
    _require_own(runner.skirmish, side, [unit.id])
    if not is_kept(runner.skirmish):
        require_possible(runner.skirmish, action)
        runner.run()
        if need_of(runner.skirmish) != Need("first", side):
            return
    require_moment(runner.skirmish, side)
    if need_of(runner.skirmish).what == "first":
        runner.choose_first(side, first=True)
    if runner.now.declared and unit in ready(runner.skirmish, side) and unit not in reactors(runner.skirmish):
        raise Refusal(_.lazy("{name} cannot react: it does not see that action.", name=plain(unit.name)))
    runner.declare(action)
