"""The moves that a table's controls can name. Their names and values are in control ids, so they never change."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from bot.games.missions.play.kind import Progress, to_step
from bot.games.missions.play.seating import acting_seat, own_seats
from bot.games.missions.rules.map import choices, objectives
from bot.games.missions.rules.map.progress import check_placed
from bot.games.missions.rules.procedure import Roles, Side
from bot.games.missions.rules.table import arrivals, battle, forces, opening, setup
from bot.games.missions.rules.table.bounds import MAX_PLATOONS, SEATS
from bot.games.missions.rules.table.platoons import Post
from bot.games.missions.rules.table.prompt import FIGHTING, Ask, endings_due, may_reveal_early, prompt
from bot.games.missions.rules.table.reports import Note
from bot.games.missions.rules.table.reserves import Muster
from bot.games.missions.rules.table.roles import COMPANIES
from bot.games.missions.rules.table.scoring import Claim, Foothold, Losses, by_foothold
from bot.games.missions.rules.table.state import MissionTable, Moved
from bot.play.channels import Stale
from bot.play.game import Actor, Step
from bot.rules.dice.source import Dice

T = TypeVar("T")

_YES = {"yes": True, "no": False}
_SIDES = {side.value: side for side in Side}
_COUNTS = {str(count): count for count in range(1, MAX_PLATOONS + 1)}
_LOSSES = {f"{lost}{mark}": Losses(lost, bool(mark)) for lost in range(4) for mark in ("", "f")}


@dataclass(frozen=True, slots=True)
class Answer:
    """A player's reply to what the table is asking."""

    table: MissionTable
    seat: int
    seats: tuple[int, ...]
    """`seat`, and the other too if the table awaits it and the same person runs both."""
    value: str
    dice: Dice
    lost: Collection[str] = ()
    """The fingerprints of sealed lists that are no longer kept."""

    def among(self, options: dict[str, T]) -> T:
        if self.value not in options:
            raise Stale
        return options[self.value]


@dataclass(frozen=True, slots=True)
class Move:
    asks: Sequence[Ask]
    """The questions that it answers."""
    apply: Callable[[Answer], Moved]
    seats: Callable[[MissionTable], Sequence[int]] = lambda table: prompt(table).seats
    at_once: bool = False
    """Both players answer at the same time, so its controls must outlive the other's answer."""


def _either(_table: MissionTable) -> Sequence[int]:
    return SEATS


def _name_attacker(answer: Answer) -> Moved:
    if answer.value == "roll" and answer.table.procedure.roles is Roles.AIRBORNE:
        return opening.roll_for_attacker(answer.table, answer.dice)
    return opening.name_attacker(answer.table, answer.among({"me": answer.seat, "other": 1 - answer.seat}), answer.dice)


def _fortifications(answer: Answer) -> Moved:
    if answer.among(_YES):
        return opening.keep_fortifications(answer.table, answer.seats, answer.dice)
    return opening.give_up_fortifications(answer.table, answer.seat, answer.dice)


def _roll(answer: Answer) -> Moved:
    offered = battle.rolls_on_offer(answer.table)
    purpose, count = answer.among({f"{each}.{key}": (each, n) for each in offered for key, n in _COUNTS.items()})
    return battle.roll_for(answer.table, purpose, count, answer.dice)


def _ambusher(table: MissionTable) -> Sequence[int]:
    seat = table.seat_of(Side.DEFENDER)
    return (seat,) if table.forces[seat].ambush else ()


def _ending(answer: Answer) -> Moved:
    table = answer.table
    winner = answer.among({ending.winner.value: ending.winner for ending in endings_due(table) if ending.winner})
    if table.procedure.by_objectives:
        return battle.conclude(table, by_foothold(Foothold.BOTH, battle.fighting(table).turn))
    return battle.end(table, winner)


def _winner(answer: Answer) -> Moved:
    nobody = {} if answer.table.procedure.otherwise else {"nobody": None}
    return battle.end(answer.table, answer.among({**_SIDES, **nobody}))


def _broken(answer: Answer) -> Moved:
    return battle.company_broke(answer.table, answer.among(_SIDES))


def _foothold(answer: Answer) -> Moved:
    foothold = answer.among({each.value: each for each in Foothold})
    return battle.conclude(answer.table, by_foothold(foothold))


def _losses(answer: Answer) -> Moved:
    """Either player may give either side's losses."""
    table = answer.table
    owing = {f"{seat}.{key}": (seat, losses) for seat in prompt(table).seats for key, losses in _LOSSES.items()}
    return battle.report_losses(table, *answer.among(owing))


def _ground(answer: Answer) -> Moved:
    open_to = {each.key: each for each in choices.choices(answer.table) if each.report.seat in answer.seats}
    return choices.choose(answer.table, answer.among(open_to))


def _choosers(table: MissionTable) -> Sequence[int]:
    return sorted({each.report.seat for each in choices.choices(table)})


def _objective(answer: Answer) -> Moved:
    removable = {str(each.number): each for each in objectives.removable(answer.table)[1]}
    return objectives.remove(answer.table, answer.seat, answer.among(removable))


def _transfer(answer: Answer) -> Moved:
    offered = {each.key: each for each in arrivals.transfers(answer.table, answer.seat)}
    return arrivals.transfer(answer.table, answer.seat, answer.among(offered))


MOVES = {
    "no-list": Move([Ask.LISTS], lambda a: opening.go_without_lists(a.table, a.seats), at_once=True),
    "company": Move(
        [Ask.COMPANY], lambda a: opening.declare(a.table, a.seat, a.among(COMPANIES), a.dice), at_once=True
    ),
    "fortified": Move([Ask.DIE], lambda a: opening.declare_fortified(a.table, a.seat), at_once=True),
    "die": Move([Ask.DIE], lambda a: opening.roll_for_attacker(a.table, a.dice), at_once=True),
    "name": Move([Ask.NAMED], _name_attacker),
    "keep": Move([Ask.FORTIFICATIONS], _fortifications, at_once=True),
    "right": Move([Ask.RIGHT], lambda a: opening.choose_right(a.table, a.seat, a.among(_YES), a.dice)),
    "done": Move([Ask.DONE], lambda a: setup.done(a.table, a.dice)),
    "finished": Move(
        [Ask.FINISHED_FIRST], lambda a: setup.finished_first(a.table, a.table.seat_of(a.among(_SIDES)), a.dice)
    ),
    "night": Move([Ask.NIGHT], lambda a: setup.choose_night(a.table, a.among(_YES), a.dice)),
    "show-list": Move([Ask.DONE, Ask.COUNT], lambda a: setup.reveal_own(a.table, a.seat), may_reveal_early),
    "reveal": Move([Ask.REVEAL], lambda a: setup.ready_to_reveal(a.table, a.seats, a.lost, a.dice), at_once=True),
    "turn": Move([Ask.TURN], lambda a: battle.next_turn(a.table, a.dice)),
    "withdraw": Move([Ask.WITHDRAWAL], lambda a: battle.withdraw(a.table, a.among(_COUNTS))),
    "ambush": Move(FIGHTING, lambda a: battle.spring_ambush(a.table), _ambusher),
    "afloat": Move([Ask.TURN], lambda a: battle.change_floating(a.table, a.among(battle.floating_moves(a.table)))),
    "roll": Move(FIGHTING, _roll, _either),
    "ending": Move(FIGHTING, _ending, _either),
    "winner": Move(FIGHTING, _winner, lambda table: () if table.procedure.by_objectives else SEATS),
    "broken": Move(FIGHTING, _broken, lambda table: SEATS if table.rules.lost_by_breaking else ()),
    "foothold": Move(FIGHTING, _foothold, lambda table: SEATS if table.procedure.by_objectives else ()),
    "losses": Move([Ask.LOSSES], _losses, _either, at_once=True),
    "ground": Move(list(Ask), _ground, _choosers),
    "objective": Move(list(Ask), _objective, lambda table: objectives.removable(table)[:1]),
    "transfer": Move(list(Ask), _transfer, _either, at_once=True),
}
REVEALING = ("reveal", "show-list")
"""The moves that can open a sealed list."""


def counting(muster: Muster, picked: Mapping[Post, Collection[int]] | None = None) -> Move:
    """`picked` are the named platoons that are held back, if the player was asked for names."""

    def count(answer: Answer) -> Moved:
        said = muster if picked is None else forces.by_name(answer.table, answer.seat, picked, muster)
        return setup.muster(answer.table, answer.seat, said, answer.dice)

    return Move([Ask.COUNT], count)


def bombarding(teams: int | None) -> Move:
    return Move([Ask.TEAMS], lambda a: setup.bombard(a.table, teams, a.dice))


def scoring(claim: Claim) -> Move:
    return Move(list(Ask), lambda a: battle.settle(a.table, claim), _either)


def asked_seat(table: MissionTable, actor: Actor, ask: Ask, named: int | None) -> int:
    """The seat for which this user answers the question, which must be the one that the table is asking."""
    waiting = prompt(table)
    if waiting.ask is not ask:
        raise Stale
    return acting_seat(table, actor, waiting.seats, named)


def seat_with_lost_list(
    table: MissionTable, actor: Actor, move: Move, named: int | None, lost: Collection[str]
) -> int | None:
    """The first of the acting player's seats in this move whose sealed list is no longer stored."""
    owner = table.forces[seat_for(table, actor, move, named)].user
    own = (seat for seat in move.seats(table) if table.forces[seat].user == owner)
    return next((seat for seat in own if table.forces[seat].seal in lost), None)


def seat_for(table: MissionTable, actor: Actor, move: Move, named: int | None) -> int:
    if prompt(table).ask not in move.asks:
        raise Stale
    return acting_seat(table, actor, move.seats(table), named)


def credit(before: MissionTable, after: MissionTable, user_id: int) -> list[Note]:
    """A note of who entered or changed the result, if this move did."""
    if after.solo or (before.verdict, before.score) == (after.verdict, after.score):
        return []
    changed = before.score or before.verdict not in (None, after.verdict)
    return [Note("rescored" if changed else "scored", user=user_id)]


def make(
    name: str,
    move: Move,
    table: MissionTable,
    actor: Actor,
    dice: Dice,
    value: str = "",
    named: int | None = None,
    lost: Collection[str] = (),
) -> Step[Progress]:
    seat = seat_for(table, actor, move, named)
    own = own_seats(table, actor, move.seats(table))
    moved = move.apply(Answer(table, seat, own if seat in own else (seat,), value, dice, lost))
    after, reports = opening.with_pledges(moved, dice)
    if (after.step, after.go) > (table.step, table.go) and not after.verdict:
        check_placed(table)
    reports = [*([] if seat in own else [Note("stood-in", seat)]), *reports, *credit(table, after, actor.user_id)]
    return to_step(name, table, (after, reports))
