"""The questions that a typed result can raise: for whoever typed it, and for their opponent."""

from bot.engine.rules import SEATS
from bot.games.missions.play.kind import MISSION, MissionEntry
from bot.games.missions.play.moves import as_requested
from bot.games.missions.present.table.lines import score_verdict
from bot.games.missions.present.table.words import FOOTHOLDS, FORCES, WINS, player
from bot.games.missions.rules.mission import SIDE_NAMES
from bot.games.missions.rules.procedure import Side
from bot.games.missions.rules.table.claims import About, AmbiguousClaim
from bot.games.missions.rules.table.scoring import LARGE_FORCE, Claim, outright
from bot.games.missions.rules.table.state import MissionTable
from bot.i18n import Domain
from bot.markup import clip
from bot.play.game import ConsentRequest, Game
from bot.present.card import Button, Card, Question, Tone
from bot.present.requests import result_question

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
        defending = ambiguous.about == "enemy-size" or ambiguous.readings[0].winner is Side.DEFENDER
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


def score_question(game: Game, request: ConsentRequest) -> Question:
    now = game.state_of(MISSION)
    said = [_("Now: {result}", result=_result(now))] if now.verdict else []
    return result_question("\n".join([f"**{_result(as_requested(now, request)[0])}**", *said]))
