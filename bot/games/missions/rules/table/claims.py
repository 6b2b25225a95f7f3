"""Results that players enter: checking a typed one, whether it takes from the opponent, and a concession's score."""

from collections.abc import Sequence
from dataclasses import replace
from operator import lt
from typing import Literal

from bot.engine.rules import SEATS
from bot.errors import Refusal
from bot.games.missions.rules.procedure import Procedure, Scoring, Side
from bot.games.missions.rules.table.bounds import MAX_POINTS
from bot.games.missions.rules.table.platoons import Platoon, platoons_lost, with_parts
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
from bot.games.missions.rules.table.state import MissionTable, is_kept, known_size
from bot.i18n import Domain, Text
from bot.rules.ending import Ending

_ = Domain("battle")

MANY_LOST = 3
"""From so many platoons lost, more change no score."""

About = Literal["attacker", "result", "size", "enemy-size", "losses", "enemy-losses"]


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


def forgiven(table: MissionTable, seat: int) -> bool | None:
    """Whether this force's first loss is ignored. None if that depends on a size that nobody has given."""
    if table.procedure.scoring is Scoring.INTENSE:
        return True
    platoons = known_size(table, seat)
    return None if platoons is None else platoons >= LARGE_FORCE


def counted_losses(table: MissionTable, seat: int) -> int | None:
    """The platoons that a force has lost. None if its player keeps that count."""
    return platoons_lost(table.forces[seat].roster) if is_kept(table, seat) else None


def complete_claim(table: MissionTable, claim: Claim) -> tuple[MissionTable, Claim]:
    """The table with its attacker, and the claim with what the table knows. It may raise `AmbiguousClaim`."""
    if claim.attacker not in (None, table.attacker):
        table = replace(table, attacker=claim.attacker, verdict=Verdict(None))
    elif table.attacker is None:
        question = _.lazy("This table has no attacker yet. Who counts as the attacker in the result?")
        raise AmbiguousClaim(question, [replace(claim, attacker=seat) for seat in SEATS], "attacker")
    else:
        claim = _with_standing_winner(table, claim)
    _require_outcome(claim, table.procedure)
    claim.score(table.procedure)  # Refuses what the mission does not allow, before anything is asked.
    if not claim.confirmed:
        _check_turn(table, claim)
    claim = _with_sizes(table, _with_counted_losses(table, claim))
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


def _scored_sides(claim: Claim) -> tuple[Side, ...]:
    """The sides whose losses give the score, in the order of the claim's pairs."""
    winner = outright(claim.points, claim.winner).winner if claim.points else claim.winner
    return (winner,) if isinstance(winner, Side) else tuple(Side)


def _with_losses(claim: Claim, place: int, lost: int | None) -> Claim:
    return replace(claim, lost=(claim.lost[0], lost) if place else (lost, claim.lost[1]))


def _without_losses(claim: Claim) -> list[tuple[int, Side]]:
    """The places in the claim's pairs, with their sides, whose losses the score needs and lacks."""
    needed = () if claim.points or claim.foothold else _scored_sides(claim)
    return [(place, side) for place, side in enumerate(needed) if claim.lost[place] is None]


def _with_counted_losses(table: MissionTable, claim: Claim) -> Claim:
    for place, side in _without_losses(claim):
        claim = _with_losses(claim, place, counted_losses(table, table.seat_of(side)))
    return claim


def whole_claim(table: MissionTable, claim: Claim) -> Claim:
    """The claim with all that its score takes, so that it reads the same whatever is played before its answer.

    It may raise `AmbiguousClaim`.
    """
    table, claim = complete_claim(table, claim)
    for place, side in _without_losses(claim):
        most = min(claim.platoons[place] or MANY_LOST, MANY_LOST)
        readings = [_with_losses(claim, place, lost) for lost in range(most + 1)]
        question = _.lazy("The score depends on the platoons lost. Pick them below.")
        raise AmbiguousClaim(question, readings, "enemy-losses" if side is Side.DEFENDER else "losses")
    score = claim.score(table.procedure)
    assert score is not None
    return replace(claim, winner=score.winner or "nobody", attacker=table.attacker, confirmed=True)


def claim_to(table: MissionTable, *, broke: bool = False) -> Claim:
    """The claim that would give a table the verdict that this one has, and its score if it has one."""
    assert table.verdict is not None
    claim = Claim(table.verdict.winner or "nobody", broke=broke)
    if table.score and table.score.foothold:
        return replace(claim, foothold=table.score.foothold, confirmed=True)
    for place, side in enumerate(_scored_sides(claim)):
        if losses := table.force_of(side).losses:
            size = known_size(table, table.seat_of(side)) or LARGE_FORCE - (not losses.forgiven)
            claim = _sized(_with_losses(claim, place, losses.platoons), place, size)
    return claim


def _with_sizes(table: MissionTable, claim: Claim) -> Claim:
    for place, side in enumerate(_scored_sides(claim)):
        typed, counted = claim.platoons[place], known_size(table, table.seat_of(side))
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


def _accepted_losses(table: MissionTable, seat: int) -> int:
    """The platoons that a seat has lost and then played on without. The latest may be the enemy's word alone."""
    roster, battle = table.forces[seat].roster, table.battle
    if not (battle and battle.elapsed > (battle.first != seat) and is_kept(table, seat)):
        return 0
    return platoons_lost([each for each in roster if each.alive or not _lately_hit(roster, each)])


def _lately_hit(roster: Sequence[Platoon], platoon: Platoon) -> bool:
    return any(part.casualties for part in with_parts(roster, platoon))


def _best_score(table: MissionTable, seat: int) -> Score:
    """The most that this seat could still win by."""
    side = table.side_of(seat)
    if not table.procedure.by_objectives:
        return by_losses(side, Losses(_accepted_losses(table, seat), bool(forgiven(table, seat))))
    turn = table.battle.turn if table.battle else 1
    return by_foothold(Foothold.BOTH if side is Side.ATTACKER else Foothold.NOTHING, turn)


def _worth(table: MissionTable, score: Score, seat: int) -> tuple[int, int, int]:
    """The outcome, its points and the enemy's, each so that more is better for the seat."""
    side = table.side_of(seat)
    own, enemy = score.points if side is Side.ATTACKER else score.points[::-1]
    return {side: 1, None: 0, side.other: -1}[score.winner], own, -enemy


def takes_from(seat: int, before: MissionTable, after: MissionTable) -> bool:
    """Whether a new score is in any way worse for this seat than the one before or, with none, than its best win."""
    assert after.score is not None
    then = _worth(before, before.score, seat) if before.score else _worth(after, _best_score(after, seat), seat)
    return any(map(lt, _worth(after, after.score, seat), then))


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
