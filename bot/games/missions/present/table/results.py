"""The questions that a result can raise for whoever enters it, and its claim as the opponent sees it."""

from collections.abc import Iterator
from dataclasses import replace

from bot.engine.rules import SEATS
from bot.games.missions.play.kind import MISSION, MissionEntry
from bot.games.missions.play.moves import as_claimed, claim_in
from bot.games.missions.present.table.ground import survey_lines, survey_of
from bot.games.missions.present.table.lines import losses_line, score_basis, score_verdict, told
from bot.games.missions.present.table.words import FOOTHOLDS, FORCES, LOST, WINS, player, turn_name
from bot.games.missions.rules.map.objectives import survey
from bot.games.missions.rules.mission import SIDE_NAMES
from bot.games.missions.rules.procedure import Side
from bot.games.missions.rules.table.claims import About, AmbiguousClaim, counted_losses, cut_short, forgiven
from bot.games.missions.rules.table.prompt import endings_due
from bot.games.missions.rules.table.reports import Note, Survey
from bot.games.missions.rules.table.scoring import LARGE_FORCE, Claim, Losses, Score, outright
from bot.games.missions.rules.table.state import MissionTable, known_size
from bot.i18n import Domain
from bot.markup import clip
from bot.play.game import Game, ResultClaim
from bot.present.card import Button, Card, Tone
from bot.rules.ending import Ending

_ = Domain("battle")


def claim_name(claim: Claim) -> str:
    if claim.points:
        return score_verdict(outright(claim.points, claim.winner))
    if claim.foothold:
        return "{} · {}–{}".format(FOOTHOLDS[claim.foothold], *claim.foothold.points)
    if claim.winner is None:
        return _("Score")
    wins = str(WINS[claim.winner if isinstance(claim.winner, Side) else None])
    return wins if claim.lost[0] is None else _("{who} · platoons lost: {lost}", who=wins, lost=claim.lost[0])


def _answer(claim: Claim, about: About) -> str:
    if about == "attacker":
        return _("{force} attacks", force=FORCES[claim.attacker or 0])
    if about == "result":
        return claim_name(claim)
    if about in ("losses", "enemy-losses"):
        return str(LOST[claim.lost[about == "enemy-losses" and claim.winner is not Side.DEFENDER] or 0])
    size = claim.platoons[about == "enemy-size"] or 0
    if claim.confirmed:
        return _("Platoons: {n}", n=size)
    if size < LARGE_FORCE:
        return _("Fewer than {n} platoons", n=LARGE_FORCE)
    return _("{n} or more platoons", n=LARGE_FORCE)


def readings_card(table: MissionTable, ambiguous: AmbiguousClaim, drafts: str, seat: int) -> Card:
    """`drafts` names the stored readings, and `seat` is the seat that a referee acts for, or `OWN`."""
    entry, about = MissionEntry.at(table), list[str]()
    if ambiguous.about == "attacker":
        about = [f"**{FORCES[each]}** · {player(entry, each)}" for each in SEATS if not table.solo]
    elif ambiguous.about != "result":
        defending = ambiguous.about.startswith("enemy") or ambiguous.readings[0].winner is Side.DEFENDER
        about = [f"**{SIDE_NAMES[Side.DEFENDER if defending else Side.ATTACKER]}**"]
    buttons = [
        Button(clip(_answer(claim, ambiguous.about), 80), "mission.settle", (drafts, seat, place))
        for place, claim in enumerate(ambiguous.readings)
    ]
    rows = [buttons[start : start + 2] for start in range(0, len(buttons), 2)]
    return Card("❓ " + _("How did the battle end?"), "\n".join([*about, str(ambiguous.text)]), Tone.WARNING, rows=rows)


def _result(table: MissionTable) -> str:
    assert table.verdict is not None
    said, winner = score_verdict(table.score) if table.score else str(WINS[table.verdict.winner]), table.verdict.winner
    return f"{said} ({player(MissionEntry.at(table), table.seat_of(winner))})" if winner else said


def _on_the_map(table: MissionTable) -> list[str]:
    """Who holds each objective now. A battle is won as a turn starts, so the verdict is that of this turn's start."""
    start = survey_of(table) or Survey(())
    return [line for now in survey(table) for line in survey_lines(replace(start, objectives=now.objectives))]


def _counts(table: MissionTable, score: Score) -> Iterator[str]:
    """The table's own numbers for the forces that give this score, where the claim has others."""
    for side, claimed in zip(Side, score.losses, strict=True):
        seat = table.seat_of(side)
        if score.winner in (None, side) and not table.procedure.by_objectives:
            lost, free = counted_losses(table, seat), forgiven(table, seat)
            if lost is not None and Losses(lost, bool(free)) != claimed:
                yield "⚠️ " + _("My count: {losses}.", losses=losses_line(SIDE_NAMES[side], Losses(lost, bool(free))))
            elif claimed and claimed.forgiven and free is False:
                size = known_size(table, seat)
                yield "⚠️ " + _("{side} was counted as {n} platoons.", side=SIDE_NAMES[side], n=size)


def _position(table: MissionTable, winner: Side | None, *, broke: bool) -> list[str]:
    if table.battle is None:
        return ["⚠️ " + _("The battle has not begun.")]
    lines = [f"▶️ {turn_name(table)}"]
    due, looks = endings_due(table), survey_of(table)
    if not (broke or table.verdict or any(each.final for each in due)):
        if all(each.winner is not winner for each in due):
            lines.append("⚠️ " + _("None of the mission's end conditions gives that result in this turn."))
        elif looks and looks.winner is not winner:
            lines.append("⚠️ " + _("The map did not show that win as this turn began."))
    return lines + _on_the_map(table)


def claim_text(game: Game, request: ResultClaim) -> str:
    """The claimed result with its working, and then what the table knows."""
    now, claimed = game.state_of(MISSION), claim_in(request)
    after, reports = as_claimed(now, request)
    entry = MissionEntry.at(after, [each for each in reports if isinstance(each, Note)])
    lines = [f"**{_result(after)}**", told(entry), *(score_basis(after.score) if after.score else ())]
    return "\n".join(filter(None, [*lines, *_facts(now, after, broke=claimed.broke)]))


def ending_facts(game: Game, ending: Ending) -> list[str]:
    """For a claim made with `/game result`: what the table knows."""
    now = game.state_of(MISSION)
    return _facts(now, cut_short(now, ending), broke=False)


def _facts(now: MissionTable, after: MissionTable, *, broke: bool) -> list[str]:
    lines = [*_counts(after, after.score)] if after.score else []
    if now.verdict:
        lines.append(_("Now: {result}", result=_result(now)))
    return lines + _position(now, after.verdict.winner if after.verdict else None, broke=broke)
