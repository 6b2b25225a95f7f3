"""The cards of reports, rulings, forfeits and penalties."""

from bot.engine.rules import SEATS
from bot.i18n import Domain
from bot.league.play.leagues import League
from bot.league.present import words
from bot.league.rules.season import MAX_REASON, LeagueRound, Match, Penalty, Season
from bot.markup import clip, mention, plain
from bot.present.card import Button, Card, Form, Input, Option, Tone

_ = Domain("league")

WON, NOBODY = "points", "nobody"
"""The values of a form's menu: the higher score wins, or nobody does."""


def _place(season: Season, round_: LeagueRound, match: Match) -> str:
    return f"{season.name} · {words.table_name(round_, match)}"


def _because(reason: str) -> str:
    return f"\n> {plain(reason)}" if reason else ""


def rule_button(league: League, round_: LeagueRound, match: Match) -> Button:
    return Button(_("Rule on it"), "league.rule", (league.id, round_.number, match.table))


def score_form(league: League, round_: LeagueRound, match: Match, first: int, *, ruling: bool) -> Form:
    """`first` is the seat whose points are asked for first."""
    names = {
        seat: clip(words.bare_name(league.season.entrant(match.entrants[seat])), 20) for seat in (first, 1 - first)
    }
    players = [Option(name, str(seat)) for seat, name in names.items()]
    winners = [Option(_("The higher score wins"), WON, selected=True), Option(_("Nobody wins"), NOBODY)]
    inputs = [
        Input(
            "points",
            " – ".join(names.values()),
            placeholder="5-2",
            description=_("Points, in that order"),
            max_length=20,
        ),
        Input("winner", _("Winner"), "menu", required=False, options=winners),
        *(
            [Input("attacker", _("Who attacked?"), "menu", required=False, options=players)]
            if round_.plan.mission
            else []
        ),
        *([Input("reason", _("Reason"), required=False, max_length=MAX_REASON)] if ruling else []),
    ]
    action = "league.ruled" if ruling else "league.reported"
    return Form(words.table_name(round_, match), action, inputs, (league.id, round_.number, match.table))


def verdict_card(league: League, round_: LeagueRound, match: Match, by: int) -> Card:
    """How a table stands after this user's report, answer or ruling. It calls whoever must know."""
    season, users = league.season, league.season.users_at(match)
    place, others = _place(season, round_, match), [user for user in users if user != by]
    args = (league.id, round_.number, match.table)
    if report := match.report:
        line = words.score_line(season, match, report.score)
        if report.attacker is not None:
            line += "\n" + _("{player} attacked.", player=words.name(season, match.entrants[report.attacker]))
        reporter, opponent = users[report.seat], users[1 - report.seat]
        confirm = Button(_("Confirm"), "league.answer", (*args, report.serial, 1), "success")
        if report.disputed:
            text = _(
                "The players disagree. {player} reports:\n{score}\n\n"
                "Either can report again, or an organiser who does not play at this table rules on it.",
                player=mention(reporter),
                score=line,
            )
            ping = [user for user in (*users, season.organiser) if user != by]
            rows = [[confirm, rule_button(league, round_, match)]]
            return Card("⚠️ " + _("Result disputed"), text, Tone.WARNING, author=place, rows=rows, ping=ping)
        text = _("{player} reports:\n{score}", player=mention(reporter), score=line)
        dispute = Button(_("Dispute"), "league.answer", (*args, report.serial, 0), "danger")
        return Card(
            "📝 " + _("Result to confirm"),
            text,
            Tone.INFO,
            author=place,
            footer=_("It counts once the opponent, or an organiser who does not play at this table, confirms it."),
            content=_("{player}, is this right?", player=mention(opponent)),
            ping=[opponent],
            rows=[[confirm, dispute]],
        )
    assert match.score is not None
    line, buttons = words.score_line(season, match, match.score), [words.standings_button(league)]
    if (ruling := match.ruling) is None:
        return Card("✅ " + _("Result confirmed"), line, Tone.GOOD, author=place, rows=[buttons], ping=others)
    text = _("{score}\nDecided by {organiser}.", score=line, organiser=mention(ruling.by)) + _because(ruling.reason)
    buttons.append(Button(_("Withdraw the ruling"), "league.withdraw", (*args, ruling.serial)))
    return Card("⚖️ " + _("Ruling"), text, Tone.INFO, author=place, rows=[buttons], ping=others)


def _what_counts(season: Season, match: Match) -> str:
    if match.score is None:
        return _("This game has no result now: {game}.", game=words.versus(season, match))
    return _("The league counts {score}.", score=words.score_line(season, match, match.score))


def withdrawn_card(league: League, round_: LeagueRound, match: Match, by: int) -> Card:
    season = league.season
    text = _("{organiser} has withdrawn the ruling.", organiser=mention(by)) + "\n" + _what_counts(season, match)
    return Card(text=text, tone=Tone.INFO, author=_place(season, round_, match), ping=season.users_at(match))


def counted_card(league: League, round_: LeagueRound, match: Match) -> Card:
    """In a table's thread, when its game has gained, changed or lost its result."""
    season = league.season
    return Card(
        text=_what_counts(season, match),
        tone=Tone.GOOD if match.score else Tone.INFO,
        author=_place(season, round_, match),
        rows=[[words.standings_button(league)]],
    )


def uncounted_card(league: League, round_: LeagueRound, match: Match) -> Card:
    """In a table's thread, when some other game has finished there."""
    text = _(
        "This is not the game that I opened for {players}, so it does not count by itself. If it should, report it.",
        players=words.versus(league.season, match),
    )
    rows = [[words.report_button(league, round_, match)]]
    return Card(text=text, tone=Tone.WARNING, author=_place(league.season, round_, match), rows=rows)


def forfeit_question(league: League, round_: LeagueRound, match: Match) -> Card:
    season, args = league.season, (league.id, round_.number, match.table)
    names = [words.bare_name(season.entrant(each)) for each in match.entrants]
    buttons = [Button(names[seat], "league.forfeit", (*args, seat), "danger") for seat in SEATS]
    return Card(
        _("Who forfeits?"),
        _("Whoever forfeits scores nothing. The opponent gets a win and {points} VP.", points=season.bye_points),
        Tone.WARNING,
        author=_place(season, round_, match),
        rows=[[*buttons, Button(_("Both"), "league.forfeit", (*args, len(SEATS)), "danger")]],
    )


def penalty_line(season: Season, penalty: Penalty) -> str:
    return _(
        "{player} loses {points} VP, by decision of {organiser}.",
        player=words.name(season, penalty.entrant),
        points=penalty.points,
        organiser=mention(penalty.by),
    )


def penalty_card(league: League, penalty: Penalty) -> Card:
    season = league.season
    lift = Button(_("Lift the penalty"), "league.lift", (league.id, penalty.serial))
    return Card(
        "⚖️ " + _("Penalty"),
        penalty_line(season, penalty) + _because(penalty.reason),
        Tone.WARNING,
        author=season.name,
        rows=[[words.standings_button(league), lift]],
        ping=[season.entrant(penalty.entrant).user],
    )


def lifted_card(season: Season, penalty: Penalty, by: int) -> Card:
    text = _(
        "{organiser} has lifted the penalty of {points} VP on {player}.",
        organiser=mention(by),
        points=penalty.points,
        player=words.name(season, penalty.entrant),
    )
    return Card(text=text, tone=Tone.INFO, author=season.name, ping=[season.entrant(penalty.entrant).user])
