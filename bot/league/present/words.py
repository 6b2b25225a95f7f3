"""The words and buttons that a league's cards share."""

from bot.i18n import Domain, Listed, Text, language
from bot.league.play.leagues import League
from bot.league.rules.season import Entrant, LeagueRound, Match, Ranking, RoundPlan, Score, Season, Status, System
from bot.league.rules.standings import MEASURES, Measure
from bot.markup import plain
from bot.present.card import FIELD_SIZE, Button, Field
from bot.present.paging import chunks
from bot.present.wording import moment

_ = Domain("league")

ROOM = 3600
"""Characters for a card's list of tables or players, which leaves some for the lines around it."""

NO_WINNER = _.lazy("no winner")
SYSTEMS = {System.SWISS: _.lazy("Swiss"), System.ROUND_ROBIN: _.lazy("Round-robin")}
RANKINGS = {
    Ranking.WINS: _.lazy("Wins, points, opponents' wins"),
    Ranking.POINTS: _.lazy("Points, wins, opponents' wins"),
    Ranking.OPPONENTS: _.lazy("Wins, opponents' wins, points"),
    Ranking.DIFFERENCE: _.lazy("Wins, point difference, opponents' wins"),
}
HEADINGS: dict[Measure, Text] = {
    "wins": _.lazy_pgettext("heading", "Wins"),
    "points": _.lazy_pgettext("heading", "VP"),
    "opponents_wins": _.lazy_pgettext("heading", "Opp."),
    "difference": _.lazy_pgettext("heading", "Diff."),
}
STATUSES: dict[Status, Text] = {
    "open": _.lazy_pgettext("a game's status", "open"),
    "reported": _.lazy_pgettext("a game's status", "reported"),
    "disputed": _.lazy_pgettext("a game's status", "disputed"),
    "played": _.lazy_pgettext("a game's status", "played"),
    "confirmed": _.lazy_pgettext("a game's status", "confirmed"),
    "unanswered": _.lazy_pgettext("a game's status", "unanswered"),
    "ruled": _.lazy_pgettext("a game's status", "ruled"),
    "forfeit": _.lazy_pgettext("a game's status", "forfeit"),
}


def shown_measures(season: Season) -> list[Measure]:
    """Wins and points always, then the tie-breaks."""
    return list(dict.fromkeys(("wins", "points", *MEASURES[season.order])))


def bare_name(entrant: Entrant) -> str:
    return entrant.name or _("Former player {n}", n=entrant.id)


def name(season: Season, entrant_id: int) -> str:
    return plain(bare_name(season.entrant(entrant_id)))


SIDE_MARKS = ("🔵", "🔶")
"""They differ in shape as well as in colour."""


def mark(entrant: Entrant) -> str:
    """What goes before a player's name to tell their side. It may be empty."""
    return "" if entrant.side is None else f"{SIDE_MARKS[entrant.side]} "


def side_name(season: Season, side: int) -> str:
    return f"{SIDE_MARKS[side]} {plain(season.sides[side])}"


def sides_key(season: Season) -> str:
    """What the marks stand for, without markup."""
    return " · ".join(f"{sign} {side}" for sign, side in zip(SIDE_MARKS, season.sides, strict=False))


def mission_name(plan: RoundPlan) -> str:
    return plan.titles.get(language(), "")


def round_name(season: Season, round_: LeagueRound) -> str:
    return _("Round {n} of {rounds}", n=round_.number, rounds=max(season.planned, round_.number))


def table_name(round_: LeagueRound, match: Match) -> str:
    return _("Round {round} · Table {table}", round=round_.number, table=match.table)


def versus(season: Season, match: Match) -> str:
    return " – ".join(mark(season.entrant(each)) + name(season, each) for each in match.entrants)


def score_line(season: Season, match: Match, score: Score) -> str:
    """Such as `**Ana** 5–2 Ben`, with the winner in bold."""
    first, second = (
        f"**{name(season, each)}**" if seat == score.winner else name(season, each)
        for seat, each in enumerate(match.entrants)
    )
    points = season.counted(score).points
    line = f"{first} {points[0]}–{points[1]} {second}"
    if score.absent:
        absent = Listed(name(season, match.entrants[seat]) for seat in score.absent)
        return _("{score} (forfeited by {players})", score=line, players=absent)
    return f"{line} ({NO_WINNER})" if score.winner is None else line


def claim_state(season: Season, match: Match) -> str:
    """For a table with an open claim."""
    if match.disputed:
        return "⚠️ " + _("result disputed")
    return _("result to be confirmed by {player}", player=name(season, match.entrants[1 - match.claims[-1].seat]))


def open_claims(season: Season) -> list[Field]:
    """Whatever waits for an answer or a ruling and could change the standings, disputes first. It may be empty."""
    lines = []
    for round_, match in sorted(season.claimed(), key=lambda each: not each[1].disputed):
        line = f"{table_name(round_, match)} · {versus(season, match)}: {claim_state(season, match)}"
        counted = match.score and _("For now the league counts {score}.", score=score_line(season, match, match.score))
        lines.append(f"{line}. {counted}" if counted else line)
    lines += [
        _(
            "A penalty of {points} VP on {player}, to be confirmed",
            points=each.points,
            player=name(season, each.entrant),
        )
        for each in season.penalties
        if each.waiting
    ]
    if not lines:
        return []
    shown = chunks(lines, FIELD_SIZE - 40)[0]
    if more := len(lines) - len(shown):
        shown.append(_.ngettext("…and {n} more.", "…and {n} more.", more))
    return [Field("⚖️ " + (_("Left unsettled") if season.ended_at else _("Not settled yet")), "\n".join(shown))]


def when(seconds: int) -> str:
    return f"{moment(seconds, 'f')} ({moment(seconds)})"


def bye_worth(season: Season) -> str:
    if season.bye_wins:
        return _("A bye is worth a win and {points} VP.", points=season.bye_points)
    return _("A bye is worth {points} VP and no win.", points=season.bye_points)


def next_step(league: League) -> Button:
    """What the organiser does once the round on hand is over."""
    season = league.season
    if len(season.rounds) >= season.planned:
        return Button(_("End the league"), "league.end", (league.id,), "primary", "🏁")
    return Button(_("Pair round {n}", n=len(season.rounds) + 1), "league.round", (league.id,), "primary")


def standings_button(league: League) -> Button:
    return Button(_("Standings"), "league.standings", (league.id, 0))


def report_button(league: League, round_: LeagueRound, match: Match) -> Button:
    return Button(_("Report a result"), "league.report", (league.id, round_.number, match.table))


def tables_button(league: League, number: int = 0) -> Button:
    """Round 0 is whichever is the latest."""
    return Button(_("Tables"), "league.tables", (league.id, number, 0))


def more_button(action: str, args: tuple[str | int, ...], page: int, pages: int) -> list[Button]:
    return [Button(_("Next page"), action, (*args, page + 1))] if pages > 1 else []
