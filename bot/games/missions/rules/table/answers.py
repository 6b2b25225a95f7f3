"""The questions that a table asks with buttons and menus: when, of whom, with which answers, and what each does.

Their names and values are in control ids, so they never change.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.engine.rules import SEATS, MoveNotOpen, WrongSeat
from bot.games.missions.rules.map import deployment, objectives
from bot.games.missions.rules.procedure import Roles, Side, Stage
from bot.games.missions.rules.table import battle, claims, forces, setup
from bot.games.missions.rules.table.bounds import MAX_PLATOONS
from bot.games.missions.rules.table.moves import Answer, Bombard, CountForce, EnterScore
from bot.games.missions.rules.table.prompt import (
    FIGHTING,
    Ask,
    Prompt,
    actors,
    endings_due,
    may_reveal_early,
    prompt,
    waivers_on_offer,
)
from bot.games.missions.rules.table.roles import COMPANIES
from bot.games.missions.rules.table.scoring import EARLY_BEFORE, Foothold, Losses, by_foothold
from bot.games.missions.rules.table.state import MissionTable, Moved, Waiver
from bot.rules.dice.source import Dice

REVEALING = ("reveal", "show-list")
"""The questions that can open a sealed list."""
LEAVING_A_CARD = ("done", "all-set", "finished", "night", Bombard.name)
"""The moves that wait for a card's pieces to be on the map."""

_YES = {"yes": True, "no": False}
_SIDES = {side.value: side for side in Side}
_ALWAYS = frozenset(Ask)
_IN_A_TURN = (Ask.WITHDRAWAL, Ask.TURN)


@dataclass(frozen=True, slots=True)
class _Given:
    """An answer that is open to its seat."""

    table: MissionTable
    seat: int
    seats: tuple[int, ...]
    """`seat`, and the other too if the answer is for both and the table asks both."""
    option: Any
    """What its value stands for."""
    dice: Dice
    lost: Collection[str]


@dataclass(frozen=True, slots=True)
class Question:
    asks: Collection[Ask]
    """What the table must be waiting for."""
    make: Callable[[_Given], Moved]
    options: Mapping[str, Any] | Callable[[MissionTable, int], Mapping[str, Any]] | None = None
    """By value, for a table and a seat if they vary. None for a plain confirmation, whose value is empty."""
    seats: Callable[[MissionTable, Prompt], Sequence[int]] = lambda _table, card: card.seats
    at_once: bool = False
    """Both players answer at the same time, so its controls must outlive the other's answer."""

    def options_for(self, table: MissionTable, seat: int) -> Mapping[str, Any]:
        return self.options(table, seat) if callable(self.options) else self.options or {"": None}


def _either(_table: MissionTable, _card: Prompt) -> Sequence[int]:
    return SEATS


def _attackers(table: MissionTable, seat: int) -> dict[str, int | None]:
    return {"me": seat, "other": 1 - seat, **({"roll": None} if table.procedure.roles is Roles.AIRBORNE else {})}


def _name_attacker(given: _Given) -> Moved:
    if given.option is None:
        return setup.roll_for_attacker(given.table, given.dice)
    return setup.name_attacker(given.table, given.option, given.dice)


def _fortifications(given: _Given) -> Moved:
    if given.option:
        return setup.keep_fortifications(given.table, given.seats, given.dice)
    return setup.give_up_fortifications(given.table, given.seat, given.dice)


def _platoons_left(table: MissionTable, seat: int) -> dict[str, int]:
    most = max((table.forces[seat].platoons or MAX_PLATOONS) - battle.fighting(table).withdrawn, 1)
    return {str(count): count for count in range(1, most + 1)}


def _ambusher(table: MissionTable, card: Prompt) -> Sequence[int]:
    return [seat for seat in card.seats if table.forces[seat].ambush]


def _rolls(table: MissionTable, _seat: int) -> dict[str, tuple[str, int]]:
    return {f"{each}.{n}": (each, n) for each in battle.rolls_on_offer(table) for n in range(1, MAX_PLATOONS + 1)}


def _endings(table: MissionTable, _seat: int) -> dict[str, Side]:
    return {ending.winner.value: ending.winner for ending in endings_due(table) if ending.winner}


def _ending(given: _Given) -> Moved:
    if given.table.procedure.by_objectives:
        return battle.conclude(given.table, by_foothold(Foothold.BOTH, battle.fighting(given.table).turn))
    return battle.end(given.table, given.option)


def _winners(table: MissionTable, _seat: int) -> dict[str, Side | None]:
    if table.procedure.by_objectives:
        return {}
    return {**_SIDES, **({} if table.procedure.otherwise else {"nobody": None})}


def _footholds(table: MissionTable, _seat: int) -> dict[str, Foothold]:
    """The turn counter may lag behind the battle, so a late win is always on offer."""
    late = battle.fighting(table).turn >= EARLY_BEFORE
    rows = Foothold if table.procedure.by_objectives else ()
    return {row.value: row for row in rows if not (late and row is Foothold.BOTH_EARLY)}


def _losses(table: MissionTable, _seat: int) -> dict[str, tuple[int, Losses]]:
    """Either player may give either side's. The size of a force that is secret is taken on trust."""
    options = {}
    for seat in prompt(table).seats:
        known = claims.forgiven(table, seat)
        for losses in (Losses(lost, forgiven) for lost in range(claims.MANY_LOST + 1) for forgiven in (False, True)):
            if known in (None, losses.forgiven):
                options[f"{seat}.{losses.platoons}{'f' * losses.forgiven}"] = seat, losses
    return options


def _ground(table: MissionTable, seat: int) -> dict[str, deployment.GroundChoice]:
    return {each.key: each for each in deployment.ground_choices(table) if each.report.seat == seat or table.solo}


def steps_to_skip(table: MissionTable, seat: int) -> list[Waiver]:
    return [each for each in waivers_on_offer(table) if each != "reveal" or table.forces[seat].secret]


def _deployed(table: MissionTable, card: Prompt) -> Sequence[int]:
    """The player who has this card alone, if it ends or follows their deployment and they could yet be waited for."""
    seat, *others = card.seats
    if table.edition == 1 or others or table.saves_due or not steps_to_skip(table, seat):
        return ()
    deploys_later = any(deployment.deploys(step) and seat in actors(table, step) for step in table.script[card.until :])
    stages = {step.stage for step in card.steps if seat in actors(table, step)}
    return [seat] if stages & {Stage.PLATOONS, Stage.INDEPENDENTS, Stage.MOVES} and not deploys_later else ()


QUESTIONS = {
    "no-list": Question([Ask.LISTS], lambda a: setup.go_without_lists(a.table, a.seats), at_once=True),
    "company": Question(
        [Ask.COMPANY], lambda a: setup.declare(a.table, a.seat, a.option, a.dice), COMPANIES, at_once=True
    ),
    "fortified": Question(
        [Ask.DIE],
        lambda a: setup.declare_fortified(a.table, a.seat),
        seats=lambda table, card: () if table.mission == setup.NO_MANS_LAND else card.seats,
        at_once=True,
    ),
    "die": Question([Ask.DIE], lambda a: setup.roll_for_attacker(a.table, a.dice), at_once=True),
    "name": Question([Ask.NAMED], _name_attacker, _attackers),
    "keep": Question([Ask.FORTIFICATIONS], _fortifications, _YES, at_once=True),
    "right": Question([Ask.RIGHT], lambda a: setup.choose_right(a.table, a.seat, a.option, a.dice), _YES),
    "done": Question([Ask.DONE], lambda a: setup.done(a.table, a.dice)),
    "all-set": Question([Ask.DONE], lambda a: setup.all_set(a.table, a.seat, a.dice), seats=_deployed),
    "finished": Question(
        [Ask.FINISHED_FIRST], lambda a: setup.finished_first(a.table, a.table.seat_of(a.option), a.dice), _SIDES
    ),
    "night": Question([Ask.NIGHT], lambda a: setup.choose_night(a.table, a.option, a.dice), _YES),
    "show-list": Question([Ask.DONE, Ask.COUNT], lambda a: setup.reveal_own(a.table, a.seat), seats=may_reveal_early),
    "reveal": Question([Ask.REVEAL], lambda a: setup.ready_to_reveal(a.table, a.seats, a.lost, a.dice), at_once=True),
    "turn": Question([Ask.TURN], lambda a: battle.next_turn(a.table, a.dice)),
    "withdraw": Question([Ask.WITHDRAWAL], lambda a: battle.withdraw(a.table, a.option), _platoons_left),
    "ambush": Question(_IN_A_TURN, lambda a: battle.spring_ambush(a.table), seats=_ambusher),
    "afloat": Question(
        [Ask.TURN], lambda a: battle.change_floating(a.table, a.option), lambda table, _: battle.floating_moves(table)
    ),
    "roll": Question(_IN_A_TURN, lambda a: battle.roll_for(a.table, a.option[0], a.option[1], a.dice), _rolls, _either),
    "ending": Question(FIGHTING, _ending, _endings, _either),
    "winner": Question(FIGHTING, lambda a: battle.end(a.table, a.option), _winners, _either),
    "broken": Question(
        FIGHTING,
        lambda a: battle.company_broke(a.table, a.option),
        _SIDES,
        lambda table, _card: SEATS if table.rules.lost_by_breaking else (),
    ),
    "foothold": Question(FIGHTING, lambda a: battle.conclude(a.table, by_foothold(a.option)), _footholds, _either),
    "losses": Question([Ask.LOSSES], lambda a: battle.report_losses(a.table, *a.option), _losses, _either, True),
    "ground": Question(
        _ALWAYS,
        lambda a: deployment.choose_ground(a.table, a.option),
        _ground,
        lambda table, _card: sorted({each.report.seat for each in deployment.ground_choices(table)}),
    ),
    "objective": Question(
        _ALWAYS,
        lambda a: objectives.remove(a.table, a.seat, a.option),
        lambda table, _seat: {str(each.number): each for each in objectives.removable(table)[1]},
        lambda table, _card: objectives.removable(table)[:1],
    ),
    "transfer": Question(
        _ALWAYS,
        lambda a: forces.transfer(a.table, a.seat, a.option),
        lambda table, seat: {each.key: each for each in forces.transfers(table, seat)},
        _either,
        at_once=True,
    ),
}
_TYPED = {CountForce.name: Ask.COUNT, Bombard.name: Ask.TEAMS}
"""The moves that answer with numbers."""


def seats_for(table: MissionTable, name: str) -> tuple[int, ...]:
    """The seats that may now make the move with this name: an answer, a count, a bombardment or a score."""
    if name == EnterScore.name:
        return SEATS
    card = prompt(table)
    if name in _TYPED:
        return card.seats if card.ask is _TYPED[name] else ()
    question = QUESTIONS.get(name)
    return tuple(question.seats(table, card)) if question and card.ask in question.asks else ()


def require_seat(table: MissionTable, name: str, seat: int) -> tuple[int, ...]:
    """`seats_for`, which must include this seat."""
    if seat not in (seats := seats_for(table, name)):
        raise WrongSeat(seats) if seats else MoveNotOpen
    return seats


def open_answers(table: MissionTable, seat: int) -> dict[str, Mapping[str, Any]]:
    """The questions that this seat may answer now, each with its options."""
    card = prompt(table)
    asked = (each for each in QUESTIONS.items() if card.ask in each[1].asks and seat in each[1].seats(table, card))
    return {name: options for name, question in asked if (options := question.options_for(table, seat))}


def answer(table: MissionTable, seat: int, move: Answer, dice: Dice) -> Moved:
    seats, question = require_seat(table, move.name, seat), QUESTIONS.get(move.name)
    if move.for_both and not table.solo:
        raise WrongSeat([1 - seat])
    if question is None or move.value not in (options := question.options_for(table, seat)):
        raise MoveNotOpen
    return question.make(_Given(table, seat, seats if move.for_both else (seat,), options[move.value], dice, move.lost))
