"""Results that players enter: checking a typed one, whether it takes from the opponent, and a concession's score."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from bot.engine.rules import SEATS
from bot.errors import Refusal
from bot.games.missions.rules.procedure import Procedure, Scoring, Side
from bot.games.missions.rules.table.bounds import MAX_POINTS
from bot.games.missions.rules.table.reports import Note, Verdict
from bot.games.missions.rules.table.scoring import (
    LARGE_FORCE,
    Claim,
    Foothold,
    Losses,
    Score,
    by_foothold,
    by_losses,
    outright,
    without_winner,
)
from bot.games.missions.rules.table.state import MissionTable
from bot.i18n import Domain, Text
from bot.rules.ending import Ending

_ = Domain("battle")

About = Literal["attacker", "result", "size", "enemy-size"]


class AmbiguousClaim(Refusal):
    """A question, with a claim for each answer. `about` says in what those differ."""

    def __init__(self, question: Text, readings: Sequence[Claim], about: About = "result") -> None:
        super().__init__(question)
        self.readings, self.about = readings, about


def check_consistent(claim: Claim, procedure: Procedure | None) -> None:
    """Raise `AmbiguousClaim` if two parts of the claim give different results."""
    if claim.foothold and claim.winner not in (None, by_foothold(claim.foothold).winner):
        won = [each for each in Foothold if by_foothold(each).winner == claim.winner]
        raise AmbiguousClaim(
            _.lazy("That winner does not fit what the landing force holds. Which is right?"),
            [replace(claim, winner=None, foothold=each) for each in (claim.foothold, *won)],
        )
    if not claim.points:
        return
    typed = outright(claim.points, claim.winner)
    details = replace(claim, points="", winner=claim.winner if claim.foothold else typed.winner or "nobody")
    worked = details.score(procedure) if claim.foothold or claim.lost != (None, None) else None
    if worked and worked.points != typed.points:
        raise AmbiguousClaim(
            _.lazy("Those points are not the ones that the rest of your result gives. Which is right?"),
            [replace(claim, lost=(None, None), foothold=None), details],
        )


def size_matters(lost: int | None, procedure: Procedure | None) -> bool:
    """Whether a large force would score differently for these losses."""
    return lost in (1, 2) and not (procedure and (procedure.by_objectives or procedure.scoring is Scoring.INTENSE))


def complete_claim(table: MissionTable, claim: Claim) -> tuple[MissionTable, Claim]:
    """The table with its attacker, and the claim with what the table knows. It may raise `AmbiguousClaim`."""
    if table.attacker is None:
        if claim.attacker is None:
            question = _.lazy("This table has no attacker yet. Who counts as the attacker in the result?")
            raise AmbiguousClaim(question, [replace(claim, attacker=seat) for seat in SEATS], "attacker")
        table = replace(table, attacker=claim.attacker, verdict=Verdict(None))
    else:
        claim = _with_standing_winner(table, claim)
    _require_outcome(claim, table.procedure)
    claim.score(table.procedure)  # Refuses what the mission does not allow, before anything is asked.
    if not claim.confirmed:
        _check_turn(table, claim)
    claim = _with_sizes(table, claim)
    check_consistent(claim, table.procedure)
    return table, claim


def _with_standing_winner(table: MissionTable, claim: Claim) -> Claim:
    if claim.winner or claim.foothold or not table.verdict:
        return claim
    if not claim.points:
        return replace(claim, winner=table.verdict.winner or "nobody")
    # A defender's win is shown with the defender's points first, so a bare `6-1` could mean either side.
    if table.verdict.winner is Side.DEFENDER and outright(claim.points, None).winner is Side.ATTACKER:
        raise AmbiguousClaim(
            _.lazy("The defender has won here, and that score reads as the attacker's. Name the winner too."),
            [replace(claim, winner=side) for side in reversed(Side)],
        )
    return claim


def _require_outcome(claim: Claim, procedure: Procedure) -> None:
    if claim.points or claim.foothold:
        return
    if procedure.by_objectives:
        rows = [each for each in Foothold if claim.winner in (None, "nobody", by_foothold(each).winner)]
        raise AmbiguousClaim(
            _.lazy("Losses do not count in a landing. Give what the landing force holds."),
            [Claim(foothold=each, attacker=claim.attacker) for each in rows],
        )
    if claim.winner is None:
        readings = [replace(claim, winner=side) for side in Side]
        nobody = [] if procedure.otherwise else [replace(claim, winner="nobody")]
        raise AmbiguousClaim(_.lazy("Name the winner too."), readings + nobody)


def _check_turn(table: MissionTable, claim: Claim) -> None:
    """The turn counter may lag behind the battle, so it does not decide between an early and a late win."""
    if not (table.battle and claim.foothold and table.procedure.by_objectives):
        return
    counted = by_foothold(claim.foothold, table.battle.turn).foothold
    if counted is not claim.foothold:
        raise AmbiguousClaim(
            _.lazy("By my count this is turn {turn}. When were both objectives taken?", turn=table.battle.turn),
            [replace(claim, foothold=each, confirmed=True) for each in (Foothold.BOTH_EARLY, Foothold.BOTH)],
        )


def _with_sizes(table: MissionTable, claim: Claim) -> Claim:
    winner = outright(claim.points, claim.winner).winner if claim.points else claim.winner
    first = Side.DEFENDER if winner is Side.DEFENDER else Side.ATTACKER
    sides = (first,) if isinstance(winner, Side) else (first, first.other)
    for place, side in enumerate(sides):
        typed, counted = claim.platoons[place], table.force_of(side).size
        about: About = "enemy-size" if place else "size"
        if typed and counted and typed != counted and not claim.confirmed:
            question = _.lazy("That force was counted as {counted} platoons. Which is right?", counted=counted)
            sure = replace(claim, confirmed=True)
            raise AmbiguousClaim(question, [_sized(sure, place, counted), sure], about)
        if not (typed or counted) and size_matters(claim.lost[place], table.procedure):
            question = _.lazy(
                "Nobody counted that force, and one of {n} or more platoons ignores its first loss. How large was it?",
                n=LARGE_FORCE,
            )
            raise AmbiguousClaim(
                question, [_sized(claim, place, size) for size in (LARGE_FORCE - 1, LARGE_FORCE)], about
            )
        claim = _sized(claim, place, typed or counted)
    return claim


def _sized(claim: Claim, place: int, platoons: int | None) -> Claim:
    return replace(claim, platoons=(claim.platoons[0], platoons) if place else (platoons, claim.platoons[1]))


def takes_from(seat: int, before: MissionTable, after: MissionTable) -> bool:
    """Whether a new result is worse for this seat than the standing one, or denies it a battle that has not begun."""
    assert after.verdict is not None
    side = after.side_of(seat)
    rank = {side: 1, None: 0, side.other: -1}
    if before.verdict is None:
        return before.battle is None and after.verdict.winner is not side
    if after.verdict != before.verdict:
        return rank[after.verdict.winner] < rank[before.verdict.winner]
    if before.score is None or after.score is None:
        return before.score is not None
    own = list(Side).index(side)
    then, now = before.score.points, after.score.points
    return now[own] < then[own] or now[1 - own] > then[1 - own]


def cut_short(table: MissionTable, ending: Ending) -> MissionTable:
    notes = [Note("conceded", int(ending.winner == 0))] if ending.why == "conceded" else []
    if table.attacker is None:
        notes.append(Note("roles-unsettled", ending.winner or 0))
        table = replace(table, attacker=ending.winner or 0, verdict=Verdict(None))
    winner = None if ending.winner is None else table.side_of(ending.winner)
    lossless = by_losses(winner, Losses(0)) if winner else without_winner(Losses(0), Losses(0))
    points = ending.points[::-1] if ending.points and table.attacker else ending.points
    if points is None:
        notes.append(Note("default-score"))
    elif max(points) > MAX_POINTS:
        raise Refusal(_.lazy("A mission gives each side from 0 to {most} points.", most=MAX_POINTS))
    score = Score(winner, points) if points else lossless
    return replace(table, verdict=Verdict(winner), score=score, news=tuple(notes), recent=())
