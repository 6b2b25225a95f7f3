"""Which target the AI picks: the sheet's four priorities, then what its attitude asks for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.games.tactics.rules.attitude import LIKELY_KILL, ORDERS, Attitude, Priority, Target
from bot.games.tactics.rules.decisions import Tie, choose
from bot.games.tactics.rules.setup import Square
from bot.games.tactics.rules.simulator.ai.reading import AI, PLAYER, Motive, Reading, danger
from bot.games.tactics.rules.simulator.combat import Shot
from bot.games.tactics.rules.simulator.state import COMMANDERS, distance
from bot.rules.dice.source import Dice

_NO_PRIORITY = len(Priority)
_LIKELY = int(LIKELY_KILL * 100)


class Choice(NamedTuple):
    square: Square
    why: str
    tie: Tie | None = None


def _priority(reading: Reading, square: Square, shot: Shot) -> tuple[int, Motive | None]:
    if square in reading.quarry:
        return Priority.VICTORY, Motive.CONTESTS
    if square in reading.threats:
        return Priority.THREAT, Motive.THREAT
    if square in reading.line_breakers:
        return Priority.SUPPLY, Motive.GUARD_SUPPLY
    if square in reading.intruders:
        return Priority.SUPPLY, Motive.DANGER
    if shot.kills >= _LIKELY:
        return Priority.LIKELY_KILL, Motive.LIKELY_KILL
    return _NO_PRIORITY, None


def _fit(reading: Reading, wanted: Target, square: Square) -> int:
    """How well a target answers to what the attitude asks for: 0 for not at all."""
    board = reading.board
    unit = board.at.get(square)
    if unit is None:
        return wanted is Target.HQ
    match wanted:
        case Target.ATTACKERS:
            return square in reading.attackers
        case Target.DANGEROUS:
            return danger(unit)
        case Target.NEAREST:
            return 99 - distance(square, board.hq(AI))
        case Target.CENTRE:
            return square.row in (3, 4)
        case Target.SUPPLY_LINE:
            return square in reading.links
        case Target.COMMAND:
            return unit.card.role in COMMANDERS
        case Target.STRONGEST:
            return unit.card.cost + 1
    return 0


def pick_target(
    reading: Reading, attitude: Attitude, shots: Mapping[Square, Shot], dice: Dice, *, storming: bool, air: bool = False
) -> Choice:
    """The best target. `air` is for aircraft and strikes: from Reinforce up, the attitude's targets come first."""
    hq = reading.board.hq(PLAYER)
    if hq in shots and (storming or shots[hq].kills):
        return Choice(hq, Motive.VICTORY)
    if pressing := {square: shot for square, shot in shots.items() if square in reading.pressing}:
        shots, air = pressing, False
    if hq in shots and (attitude is Attitude.TOTAL_ATTACK or reading.anchors == (hq,)):
        return Choice(hq, Target.HQ)
    wanted: Sequence[Target] = ORDERS[attitude].air if air else ORDERS[attitude].fire
    named_first = air and attitude in (Attitude.REINFORCE, Attitude.ADVANCE)
    ranked: dict[Square, tuple[tuple[int, ...], str]] = {}
    for square, shot in shots.items():
        priority, motive = _priority(reading, square, shot)
        fits = [_fit(reading, each, square) for each in wanted]
        named: str | None = next((each for each, fit in zip(wanted, fits, strict=True) if fit), None)
        if attitude is Attitude.TOTAL_ATTACK:
            fits.append(square in reading.hunters)
        if named_first and named:
            # In Advance, the HQ or the supply line: whichever takes more damage.
            priority, motive, fits = Priority.VICTORY, None, fits if attitude is Attitude.REINFORCE else []
        obvious = Motive.OBVIOUS if square == hq or len(shots) == 1 else Motive.MAX_HARM
        urgency = (
            -priority,
            square in reading.attackers and motive is not None,
            shot.kills >= _LIKELY and motive is not None,
        )
        rank = (*urgency, *fits, square == hq and not named_first, shot.harm, shot.kills)
        ranked[square] = rank, motive or named or obvious
    best = max(rank for rank, _why in ranked.values())
    square, tie = choose([square for square, (rank, _why) in ranked.items() if rank == best], dice)
    return Choice(square, ranked[square][1], tie)
