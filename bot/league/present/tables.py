"""How a round's tables stand, and the cards of its deadline."""

from collections.abc import Sequence

from bot.i18n import Domain, Listed
from bot.league.play.leagues import League
from bot.league.play.tables import TableSnapshot
from bot.league.present import words
from bot.league.present.results import report_buttons
from bot.league.present.rounds import retry_button, unschedule_button
from bot.league.rules.season import LeagueRound, Match, Season
from bot.markup import mention
from bot.present.card import MENU_SIZE, Button, Card, Location, Menu, Option, Tone
from bot.present.lobby import game_link
from bot.present.paging import Page, chunks, page_of
from bot.present.wording import moment

_ = Domain("league")

EXTENSIONS = (1, 3, 7, 14)
"""In days."""
_TABLES_A_PAGE = 10


def _who(season: Season, user_id: int) -> str:
    entrant = season.entrant_of(user_id)
    return words.name(season, entrant.id) if entrant and entrant.name else mention(user_id)


def _away(season: Season, snapshot: TableSnapshot) -> list[str]:
    return [
        _("{player} is away until {date}", player=_who(season, user), date=moment(until, "d"))
        for user, until in snapshot.away.items()
    ]


def _state(league: League, snapshot: TableSnapshot) -> str:
    season, match, game = league.season, snapshot.match, snapshot.game
    if match.claims:
        return words.claim_state(season, match)
    if match.thread is None:
        return _("not open yet")
    if game is None:
        return _("its game gave no result that counts: report one")
    waiting = _(
        "waiting for {players}, last move {ago}",
        players=Listed(_who(season, user) for user in game.awaited),
        ago=moment(game.updated_at),
    )
    return " · ".join([league.host.progress(game), *([waiting] if game.awaited else [])])


def _lines(league: League, snapshot: TableSnapshot) -> str:
    season, match = league.season, snapshot.match
    if match.score:
        ruled = match.ruling and not match.score.absent
        head = f"{'⚖️' if ruled else '✅'} **{match.table}** · {words.score_line(season, match, match.score)}"
        return f"{head}\n{_state(league, snapshot)}" if match.claims else head
    head = f"⏳ **{match.table}** · {words.versus(season, match)}"
    link = [f"<#{match.thread}>"] if match.thread else []
    return "\n".join([head, " · ".join([_state(league, snapshot), *_away(season, snapshot)]), *link])


def _fitting(league: League, snapshots: Sequence[TableSnapshot], page: int) -> Page[tuple[TableSnapshot, str]]:
    """Tables without a result, or with an open claim, come first."""
    ordered = sorted(snapshots, key=lambda snapshot: snapshot.match.score is not None and not snapshot.match.claims)
    pages: list[Sequence[tuple[TableSnapshot, str]]] = []
    while ordered:
        some = page_of(ordered, 0, _TABLES_A_PAGE).items
        texts = chunks([_lines(league, snapshot) for snapshot in some], words.ROOM)[0]
        pages.append(list(zip(some, texts, strict=False)))
        ordered = ordered[len(texts) :]
    return Page.among(pages, page)


def _option(season: Season, match: Match) -> Option:
    players = " – ".join(words.bare_name(season.entrant(each)) for each in match.entrants)
    return Option(f"{match.table} · {players}", str(match.table))


def _late_buttons(league: League, round_: LeagueRound) -> list[Button]:
    args = (league.id, round_.number)
    return [Button(_("Extend"), "league.extend", args), Button(_("Forfeit"), "league.forfeits", (*args, 0), "danger")]


def tables_card(
    league: League, round_: LeagueRound, snapshots: Sequence[TableSnapshot], page: int, user_id: int, *, organiser: bool
) -> Card:
    season, shown = league.season, _fitting(league, snapshots, page)
    done = _("Results: {done} of {all}", done=len(round_.matches) - len(round_.unsettled), all=len(round_.matches))
    if round_.plan.deadline and round_.unsettled:
        done += "\n" + _("Play by {time}.", time=words.when(round_.plan.deadline))
    lines = [done, "", *(text for _snapshot, text in shown.items)]
    if round_.bye:
        lines.append(_("Bye: {player}", player=words.name(season, round_.bye)))
    buttons, options = [words.standings_button(league)], []
    if organiser and not season.ended_at:
        options = [_option(season, snapshot.match) for snapshot, _text in shown.items]
        buttons += _late_buttons(league, round_) if round_.unsettled else []
        buttons += [retry_button(league, round_)] if round_.unopened else []
        buttons.append(unschedule_button(league, season.scheduled) if season.scheduled else words.next_step(league))
    buttons += words.more_button("league.tables", (league.id, round_.number), shown.number, shown.count)
    own = [match for match in round_.matches if match.report and user_id in season.users_at(match)]
    answers = [report_buttons(league, round_, match) for match in own if not season.ended_at]
    threads = [match.thread for match in round_.unsettled if match.thread and user_id in season.users_at(match)]
    buttons = [*(game_link(Location(league.guild_id, thread)) for thread in threads), *buttons]
    return Card(
        words.round_name(season, round_),
        "\n".join(lines),
        author=season.name,
        footer=shown.label,
        rows=[*answers, Menu(_("Rule on a table"), "league.rule", options, (league.id, round_.number)), buttons],
    )


def warning_card(league: League, round_: LeagueRound, snapshot: TableSnapshot) -> Card:
    season = league.season
    text = _("This game has no result yet. Play by {time}.", time=words.when(round_.plan.deadline or 0))
    return Card(
        "⏰ " + _("The deadline is near"),
        "\n".join([text, *_away(season, snapshot)]),
        Tone.WARNING,
        rows=[[words.report_button(league, round_, snapshot.match)]],
        ping=season.users_at(snapshot.match),
    )


def late_card(league: League, round_: LeagueRound, snapshots: Sequence[TableSnapshot]) -> Card:
    late = [snapshot for snapshot in snapshots if snapshot.match.score is None]
    shown = _fitting(league, late, 0)
    return Card(
        "⏰ "
        + _.ngettext(
            "Round {round}: {n} table is late", "Round {round}: {n} tables are late", len(late), round=round_.number
        ),
        "\n".join([*(text for _snapshot, text in shown.items), *["…"] * (shown.count > 1)]),
        Tone.WARNING,
        author=league.season.name,
        rows=[[*_late_buttons(league, round_), words.tables_button(league, round_.number)]],
        ping=[league.season.organiser],
    )


def extend_question(league: League, round_: LeagueRound) -> Card:
    args = (league.id, round_.number, round_.plan.deadline or 0)
    buttons = [Button(_.ngettext("{n} day", "{n} days", days), "league.extended", (*args, days)) for days in EXTENSIONS]
    text = _("For every table of round {n} that has no result, from its deadline or from now.", n=round_.number)
    return Card(_("How much longer?"), text, Tone.INFO, rows=[buttons])


def extended_card(league: League, round_: LeagueRound, by: int, players: Sequence[int]) -> Card:
    text = _(
        "{organiser} has moved the deadline of round {n} to {time}.",
        organiser=mention(by),
        n=round_.number,
        time=words.when(round_.plan.deadline or 0),
    )
    return Card(text=f"🕒 {text}", tone=Tone.INFO, author=league.season.name, ping=players)


def which_table_card(league: League, round_: LeagueRound, page: int) -> Card:
    shown, args = page_of(round_.unsettled, page, MENU_SIZE), (league.id, round_.number)
    menu = Menu(_("Which table?"), "league.forfeit-at", [_option(league.season, match) for match in shown.items], args)
    return Card(_("Forfeit"), rows=[menu, words.more_button("league.forfeits", args, shown.number, shown.count)])


def complete_card(league: League, round_: LeagueRound) -> Card:
    season = league.season
    return Card(
        "✅ " + _("Round {n} is complete", n=round_.number),
        tone=Tone.GOOD,
        fields=words.open_claims(season),
        author=season.name,
        rows=[[*([] if season.scheduled else [words.next_step(league)]), words.standings_button(league)]],
        ping=[season.organiser],
    )
