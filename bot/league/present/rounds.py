"""A round's cards: its preview, its post and pairings, and the messages that open each table."""

from collections.abc import Sequence
from dataclasses import replace

from bot.i18n import Domain, Listed, number
from bot.league.play.leagues import League
from bot.league.present import words
from bot.league.rules.pairing import entrants_in, rematches
from bot.league.rules.season import MAX_NOTES, LeagueRound, Match, RoundPlan, Season, System, round_robin_rounds
from bot.league.rules.sides import is_within_a_side, placed
from bot.markup import clip, mention, plain, plain_with_links
from bot.play.game import Game
from bot.play.hosts import LeagueScenario
from bot.present.card import FIELD_SIZE, MENU_SIZE, Button, Card, Field, Form, Input, Menu, Option, Tone
from bot.present.paging import Page, chunks, menus_for
from bot.present.views import status
from bot.tabletop.play.layouts import Terrain

_ = Domain("league")

_PREVIEW_ROOM = 2400
_REMATCH = _.lazy("rematch")


def _heading(season: Season, round_: LeagueRound) -> str:
    return " · ".join(filter(None, [words.round_name(season, round_), plain(words.mission_name(round_.plan))]))


def mission_question(league: League, offered: Sequence[tuple[str, str]], draft: str) -> Card:
    options = [Option(clip(label, 100), key) for label, key in offered]
    return Card(
        _("Which mission for round {n}?", n=len(league.season.rounds) + 1),
        rows=menus_for("", "league.mission", options, (league.id, draft)),
    )


def _deadline(plan: RoundPlan) -> list[Field]:
    return [Field(_("Play by"), words.when(plan.deadline), inline=True)] if plan.deadline else []


def _terrain(plan: RoundPlan) -> list[Field]:
    return [Field(_("Terrain"), plain(Terrain.read(plan.terrain).title), inline=True)] if plan.terrain else []


def _pairing(season: Season, match: Match) -> str:
    return f"**{match.table}** · {words.versus(season, match)}"


def _bye_and_swaps(season: Season, round_: LeagueRound) -> list[str]:
    lines = [_("Bye: {player}", player=words.name(season, round_.bye))] if round_.bye else []
    for one, other in round_.swaps:
        players = Listed([words.name(season, one), words.name(season, other)])
        lines.append("🔁 " + _("Swapped by the organiser: {players}", players=players))
    return lines


def _warnings(season: Season, round_: LeagueRound) -> list[str]:
    found = []
    if unsettled := sum(len(each.unsettled) for each in season.rounds):
        found.append(
            _.ngettext(
                "{n} earlier game has no result, so these pairings do not count it.",
                "{n} earlier games have no result, so these pairings do not count them.",
                unsettled,
            )
        )
    missing = sum(not each.seal for each in season.active)
    if missing and (season.lists_by or missing < len(season.active)):
        found.append(_.ngettext("{n} player has handed in no list.", "{n} players have handed in no list.", missing))
    if round_.bye and any(each.bye == round_.bye for each in season.rounds):
        found.append(_("{player} has had a bye already.", player=words.name(season, round_.bye)))
    if season.system is System.ROUND_ROBIN and (needed := round_robin_rounds(len(season.active))) > season.planned:
        found.append(
            _("For everyone to meet takes {n} rounds, and this league has {rounds}.", n=needed, rounds=season.planned)
        )
    if within := sum(is_within_a_side(season, match) for match in round_.matches):
        found.append(
            _.ngettext(
                "{n} table has two players of one side. It counts for them, and not for their side.",
                "{n} tables have two players of one side. They count for the players, and not for their side.",
                within,
            )
        )
    if season.scheduled:
        found.append(_("Publishing this replaces the round that is scheduled."))
    return [f"⚠️ {each}" for each in found]


def preview_card(league: League, page: int = 0, notice: str = "", zone: str = "") -> Card:
    season, draft = placed(league.season), league.season.draft
    assert draft is not None
    plan, args = draft.plan, (league.id, draft.serial)
    again = rematches(season, draft)
    lines = [_pairing(season, match) + f" ⚠️ {_REMATCH}" * (match in again) for match in draft.matches]
    shown = Page.among(chunks([*lines, *_bye_and_swaps(season, draft)], _PREVIEW_ROOM), page)
    fields = _deadline(plan) or [Field(_("Play by"), _("No deadline"), inline=True)]
    if plan.points:
        fields.append(Field(_("Points"), number(plan.points), inline=True))
    fields += _terrain(plan)
    if plan.when:
        fields.append(Field(_("Goes out"), words.when(plan.when), inline=True))
    if plan.notes:
        fields.append(Field(_("Notes"), clip(plain_with_links(plan.notes), FIELD_SIZE)))
    fields += words.open_claims(season)
    players = [Option(words.bare_name(season.entrant(each)), str(each)) for each in entrants_in(draft)]
    claimed = [round_.number for round_, _match in season.claimed()]
    small, unsettled = len(players) <= MENU_SIZE, claimed or [each.number for each in season.rounds if each.unsettled]
    hints = [
        f"{words.sides_key(season)}." if season.sides else "",
        _("Only you can see this.") if small else _("Only you can see this. /league swap changes two players' places."),
        _("Times were read in the zone {zone}, and are shown in yours.", zone=zone) if zone else "",
        shown.label,
    ]
    buttons = [
        Button(_("Publish"), "league.publish", args, "danger" if unsettled and not plan.when else "success"),
        Button(_("Round details"), "league.terms", args),
        *([words.tables_button(league, unsettled[-1])] if unsettled else []),
        *words.more_button("league.preview", args, shown.number, shown.count),
    ]
    warnings = _warnings(season, draft)
    return Card(
        _heading(season, draft),
        "\n".join([*warnings, "", *shown.items]).strip(),
        Tone.WARNING if warnings or claimed else Tone.INFO,
        fields,
        author=season.name,
        footer=" ".join(filter(None, hints)),
        content=notice,
        rows=[Menu(_("Swap two players"), "league.swap", players if small else [], args, 2, 2), buttons],
    )


def terms_form(league: League, draft: LeagueRound, layouts: Sequence[tuple[str, str]]) -> Form:
    """`layouts` are the (label, key) of the terrain that this organiser may choose."""
    points, terrain = str(draft.plan.points or ""), [Option(label, key) for label, key in layouts]
    hint = _("Such as 31/01 or in 2 weeks. Empty keeps it as it is.")
    inputs = [
        Input("deadline", _("Play by"), required=False, description=hint, max_length=100),
        Input("timezone", _("Time zone"), required=False, placeholder="Madrid", max_length=100),
        Input("points", _("Points"), required=False, value=points, max_length=10),
        Input(
            "terrain",
            _("Terrain"),
            "menu",
            required=False,
            description=_("Each table starts on a map with it."),
            options=terrain,
        ),
        Input("notes", _("Notes"), "paragraph", required=False, value=draft.plan.notes, max_length=MAX_NOTES),
    ]
    return Form(_("Round details"), "league.termed", inputs, (league.id, draft.serial))


def published_card(league: League, round_: LeagueRound) -> Card:
    text = _("I am posting it in {channel} and opening its tables.", channel=f"<#{league.channel_id}>")
    title = "✅ " + _("Round {n} is published", n=round_.number)
    return Card(title, text, Tone.GOOD, rows=[[words.tables_button(league, round_.number)]])


def scheduled_card(league: League) -> Card:
    round_ = league.season.scheduled
    assert round_ is not None
    text = _(
        "It goes out on {time}. If the players or their results change before then, I pair it again, without swaps.",
        time=words.when(round_.plan.when or 0),
    )
    title = "🕒 " + _("Round {n} is scheduled", n=round_.number)
    return Card(title, text, Tone.GOOD, rows=[[unschedule_button(league, round_)]])


def unschedule_button(league: League, round_: LeagueRound) -> Button:
    return Button(_("Cancel round {n}", n=round_.number), "league.unschedule", (league.id, round_.serial), "danger")


def unscheduled_card(league: League) -> Card:
    return Card(content=_("Cancelled. It will not go out."), rows=[[words.next_step(league)]])


def trouble_card(league: League, round_: LeagueRound, reason: str, *, published: bool) -> Card:
    if published:
        title, retry = _("Round {n} has tables that I could not open", n=round_.number), retry_button(league, round_)
    else:
        title, retry = _("Round {n} did not go out", n=round_.number), words.next_step(league)
    return Card("⚠️ " + title, reason, Tone.WARNING, author=league.season.name, ping=[round_.by], rows=[[retry]])


def retry_button(league: League, round_: LeagueRound) -> Button:
    return Button(_("Open the remaining tables"), "league.reopen", (league.id, round_.number), "primary")


def brief_card(season: Season, round_: LeagueRound, scenario: LeagueScenario) -> Card:
    card, notes = scenario.brief(round_.plan.points), round_.plan.notes
    return replace(
        card,
        title=_heading(season, round_),
        author=season.name,
        text="\n\n".join(filter(None, [clip(plain_with_links(notes), 2 * MAX_NOTES), card.text])),
        fields=[*_deadline(round_.plan), *_terrain(round_.plan), *card.fields],
    )


def pairings_cards(league: League, round_: LeagueRound) -> list[Card]:
    season = league.season
    lines = [_pairing(season, match) for match in round_.matches]
    pages = chunks([*lines, *_bye_and_swaps(season, round_)], words.ROOM)
    cards = [
        Card(
            _("Pairings of round {n}", n=round_.number) + f" ({place}/{len(pages)})" * (len(pages) > 1),
            "\n".join(page),
            author=season.name,
            footer=words.sides_key(season),
        )
        for place, page in enumerate(pages, 1)
    ]
    buttons = [words.tables_button(league, round_.number), words.standings_button(league)]
    cards[-1] = replace(cards[-1], fields=words.open_claims(season), rows=[buttons])
    if round_.bye:
        user = season.entrant(round_.bye).user
        said = _("{player}, you have the bye in this round.", player=mention(user))
        cards[-1] = replace(cards[-1], content=f"{said} {words.bye_worth(season)}", ping=[user])
    return cards


def thread_name(season: Season, round_: LeagueRound, match: Match) -> str:
    """Unique within a league, since a retry finds its thread by name."""
    players = " – ".join(clip(words.bare_name(season.entrant(each)), 20) for each in match.entrants)
    return clip(f"{words.table_name(round_, match)} · {players} · {season.name}", 100)


def opening_card(league: League, round_: LeagueRound, match: Match, scenario: LeagueScenario) -> Card:
    """The first message of a table's thread."""
    card = brief_card(league.season, round_, scenario)
    said = _("Play here and the result counts by itself. If you play somewhere else, report it.")
    return replace(
        card,
        content=f"{words.versus(league.season, match)}\n{said}",
        rows=[[words.report_button(league, round_, match), words.standings_button(league)], *card.rows],
    )


def call_card(season: Season, match: Match, game: Game) -> Card:
    """The game's own card, which calls both players."""
    users = season.users_at(match)
    return replace(
        status(game), content=_("{players}: your table is ready.", players=Listed(map(mention, users))), ping=users
    )
