"""A table's score when a player concedes, or a result is recorded by seat."""

from dataclasses import replace

from bot.errors import Refusal
from bot.games.missions.rules.table.bounds import MAX_POINTS
from bot.games.missions.rules.table.reports import Note, Verdict
from bot.games.missions.rules.table.scoring import Losses, Score, by_losses, without_winner
from bot.games.missions.rules.table.state import MissionTable
from bot.i18n import Domain
from bot.rules.ending import Ending

_ = Domain("battle")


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
