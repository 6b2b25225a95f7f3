"""The cards of reports, rulings, forfeits and penalties."""

from dataclasses import replace
from datetime import datetime

from bot.engine.rules import SEATS
from bot.i18n import Domain
from bot.league.play.leagues import League
from bot.league.present import words
from bot.league.rules.season import MAX_REASON, LeagueRound, Match, Penalty, Report, Score, Season
from bot.markup import clip, mention, plain
from bot.present.card import Button, Card, Form, Input, Option, Tone
from bot.present.claims import Referees
from bot.present.wording import moment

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
            if round_.plan.mission and league.host.needs_scenario
            else []
        ),
        *([Input("reason", _("Reason"), required=False, max_length=MAX_REASON)] if ruling else []),
    ]
    action = "league.ruled" if ruling else "league.reported"
    return Form(words.table_name(round_, match), action, inputs, (league.id, round_.number, match.table))


def report_buttons(league: League, round_: LeagueRound, match: Match) -> list[Button]:
    """For a table with a report."""
    assert match.report is not None
    args = (league.id, round_.number, match.table, match.report.serial)
    dispute = [] if match.report.disputed else [Button(_("Dispute"), "league.answer", (*args, 0), "danger")]
    return [
        Button(_("Confirm"), "league.answer", (*args, 1), "success"),
        *dispute,
        Button(_("Drop the claim"), "league.retract", args),
    ]


def _claims(season: Season, match: Match) -> str:
    """The latest comes last, and is the one that the buttons answer."""
    parts = []
    for claim in match.claims:
        if claim.score:
            player, score = mention(season.users_at(match)[claim.seat]), words.score_line(season, match, claim.score)
            parts.append(_("{player} reports:\n{score}", player=player, score=score))
        if isinstance(claim, Report) and claim.attacker is not None:
            parts.append(_("{player} attacked.", player=words.name(season, match.entrants[claim.attacker])))
    if match.score:
        parts.append(_("For now the league counts {score}.", score=words.score_line(season, match, match.score)))
    return "\n".join(parts)


def report_card(league: League, round_: LeagueRound, match: Match, stands: datetime | None) -> Card:
    """It puts a report to the opponent."""
    assert match.report is not None
    season, opponent = league.season, league.season.users_at(match)[1 - match.report.seat]
    if stands:
        silence = _("With no answer it stands on {date}.", date=moment(stands, "D"))
    else:
        silence = _("With no answer it goes to an organiser.")
    return Card(
        "📝 " + _("Result to confirm"),
        f"{_claims(season, match)}\n{silence}",
        Tone.INFO,
        author=_place(season, round_, match),
        footer=_("It counts once the opponent, or an organiser who does not play at this table, confirms it."),
        content=_("{player}, is this right?", player=mention(opponent)),
        ping=[opponent],
        rows=[report_buttons(league, round_, match)],
    )


def reminder_card(league: League, round_: LeagueRound, match: Match, stands: datetime | None) -> Card:
    card = report_card(league, round_, match, stands)
    return replace(card, content=f"⏰ {card.content}")


def referral_card(league: League, round_: LeagueRound, match: Match, referees: Referees, by: int | None) -> Card:
    """It calls for a ruling on a report that is disputed, or has had no answer. `by` needs no ping."""
    assert match.report is not None
    season, users = league.season, league.season.users_at(match)
    if match.disputed:
        title, news = "⚠️ " + _("Result disputed"), _("The players disagree.")
    else:
        title = "📝 " + _("Result to confirm")
        news = _("{player} has not answered this claim.", player=mention(users[1 - match.report.seat]))
    how = _("**Confirm** accepts the latest report. If both players report the same, no ruling is needed.")
    return Card(
        title,
        f"{_claims(season, match)}\n\n{how}",
        Tone.WARNING,
        author=_place(season, round_, match),
        content=f"{news} {referees.call()}",
        ping=[user for user in (*users, *referees.users) if user != by],
        ping_roles=referees.roles,
        rows=[[*report_buttons(league, round_, match), rule_button(league, round_, match)]],
    )


def retracted_card(league: League, round_: LeagueRound, match: Match, by: int) -> Card:
    season, users = league.season, league.season.users_at(match)
    if by in users:
        news = _("{player} withdraws their claim.", player=mention(by))
    else:
        news = _("{organiser} has dropped the claim.", organiser=mention(by))
    return Card(
        text=f"{news}\n{_claims(season, match) if match.claims else _what_counts(season, match)}",
        tone=Tone.INFO,
        author=_place(season, round_, match),
        ping=[user for user in users if user != by],
        rows=[report_buttons(league, round_, match) if match.report else [words.report_button(league, round_, match)]],
    )


def stood_card(league: League, round_: LeagueRound, match: Match) -> Card:
    text = _("Nobody answered the report, so it stands.") + "\n" + _what_counts(league.season, match)
    return replace(counted_card(league, round_, match), text=text, ping=league.season.users_at(match))


def verdict_card(league: League, round_: LeagueRound, match: Match, by: int) -> Card:
    """A table's result, which this user has just confirmed or ruled. It calls the other players."""
    season, args = league.season, (league.id, round_.number, match.table)
    place, others = _place(season, round_, match), [user for user in season.users_at(match) if user != by]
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


def replace_question(league: League, round_: LeagueRound, match: Match, forfeit: Score, draft: str) -> Card:
    season = league.season
    instead = _("A forfeit makes it {score}.", score=words.score_line(season, match, forfeit))
    yes = Button(_("Replace it"), "league.forfeit-over", (league.id, round_.number, match.table, draft), "danger")
    return Card(
        "⚠️ " + _("This game has a result already"),
        f"{_what_counts(season, match)}\n{instead}",
        Tone.WARNING,
        author=_place(season, round_, match),
        rows=[[yes, Button(_("Cancel"), "dismiss")]],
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


def waiting_penalty_card(league: League, penalty: Penalty, referees: Referees) -> Card:
    season, args = league.season, (league.id, penalty.serial)
    player = season.entrant(penalty.entrant).user
    text = _(
        "{organiser} would take {points} VP from {player}, but plays in this league. "
        "It counts once that player or another organiser confirms it.",
        organiser=mention(penalty.by),
        points=penalty.points,
        player=mention(player),
    )
    buttons = [
        Button(_("Confirm"), "league.penalised", args, "success"),
        Button(_("Lift the penalty"), "league.lift", args),
    ]
    return Card(
        "⚖️ " + _("Penalty to confirm"),
        text + _because(penalty.reason),
        Tone.WARNING,
        author=season.name,
        content=referees.call(),
        rows=[buttons],
        ping=[player, *referees.users],
        ping_roles=referees.roles,
    )


def lifted_card(season: Season, penalty: Penalty, by: int) -> Card:
    text = _(
        "{organiser} has lifted the penalty of {points} VP on {player}.",
        organiser=mention(by),
        points=penalty.points,
        player=words.name(season, penalty.entrant),
    )
    return Card(text=text, tone=Tone.INFO, author=season.name, ping=[season.entrant(penalty.entrant).user])
