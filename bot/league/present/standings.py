"""The standings as a card and as a picture, and the end of a league."""

from collections.abc import Sequence
from functools import partial

from bot.i18n import Domain, language
from bot.league.play.leagues import League
from bot.league.present import words
from bot.league.present.results import penalty_line
from bot.league.rules.season import Season
from bot.league.rules.sides import SideTotal, leading_side, side_totals, totals_of_all_games
from bot.league.rules.standings import MEASURES, Measure, MissionTally, Standing, mission_tallies, standings
from bot.markup import clip, mention, plain
from bot.present.card import FIELD_SIZE, Button, Card, Field, Location, Picture, Tone
from bot.present.drawing.sheet import Sheet
from bot.present.drawing.style import GREY, INK, PAPER, WHITE, Style
from bot.present.hashes import with_hashes
from bot.present.paging import chunks, fields, page_of
from bot.present.wording import minus

_ = Domain("league")

_WIDTH, _MARGIN = 780, 24
_BANNER, _HEADINGS, _ROW = 128, 56, 58
_NAME_LEFT, _COLUMN = 96, 124
_OLIVE = "#46522F"
_MEDAL_COLOURS = {1: "#E8C14A", 2: "#C9CDD1", 3: "#D9A577"}


def _figure(season: Season, line: Standing, measure: Measure) -> str:
    if measure == "opponents_wins" and season.averages_opponents:
        return _("{n}%", n=line.opponents_wins)
    return minus(getattr(line, measure))


_SIDE_COLOURS = ("#2F6DB5", "#D9791A")
_SIDES_BAND = 124


def _draw_mark(sheet: Sheet, side: int, left: int, middle: int) -> None:
    """As `words.SIDE_MARKS`: a disc or a diamond."""
    if side == 0:
        sheet.box((left + 2, middle - 13, left + 28, middle + 13), _SIDE_COLOURS[side], radius=13)
    else:
        corners = (left - 1, middle, left + 15, middle - 16, left + 31, middle, left + 15, middle + 16)
        sheet.shape([("poly", corners)], _SIDE_COLOURS[side])


def _draw_sides(sheet: Sheet, season: Season) -> None:
    half = _WIDTH // 2
    sheet.box((0, _BANNER, _WIDTH, _BANNER + _SIDES_BAND), WHITE)
    for total in side_totals(season):
        left = _MARGIN + half * total.side
        _draw_mark(sheet, total.side, left, _BANNER + 40)
        sheet.text(season.sides[total.side], (left + 42, _BANNER + 53), Style(38, INK), "ls", room=half - 90)
        sheet.text(_total(total), (left, _BANNER + 100), Style(34, INK, bold=False), "ls", room=half - 2 * _MARGIN)


def _total(total: SideTotal) -> str:
    return _.ngettext("{n} win", "{n} wins", total.wins) + " · " + _("{points} VP", points=minus(total.points))


def _sides(season: Season) -> list[str]:
    """The two totals, the leader's first, and an empty line. Nothing for a league without sides."""
    if not season.sides:
        return []
    between, everything, leader = side_totals(season), totals_of_all_games(season), leading_side(season)
    order = sorted(between, key=lambda total: total.side != leader)
    lines = [f"**{words.side_name(season, total.side)}** · {_total(total)}" for total in order]
    if everything != between:
        sums = "; ".join(f"{words.SIDE_MARKS[total.side]} {_total(everything[total.side])}" for total in order)
        lines.append(_("Only games between the sides count. With byes and the rest: {totals}.", totals=sums))
    return [*lines, ""]


def _victor(season: Season) -> list[str]:
    if not season.sides:
        return []
    if (leader := leading_side(season)) is None:
        return [_("The sides finish level.")]
    return [_("Victory for {side}!", side=f"**{plain(season.sides[leader])}**")]


def standings_png(season: Season, lines: Sequence[Standing], stage: str) -> bytes:
    measures, top = words.shown_measures(season), _BANNER + _SIDES_BAND * bool(season.sides) + _HEADINGS
    sheet = Sheet(_WIDTH, top + _ROW * len(lines) + _MARGIN // 2)
    sheet.box((0, 0, _WIDTH, _BANNER), _OLIVE)
    sheet.text(season.name, (_MARGIN, 60), Style(46, WHITE), "ls", room=_WIDTH - 2 * _MARGIN)
    sheet.text(stage, (_MARGIN, 104), Style(30, PAPER, bold=False), "ls", room=_WIDTH - 2 * _MARGIN)
    if season.sides:
        _draw_sides(sheet, season)
    name_left = _NAME_LEFT + 42 * bool(season.sides)
    rights = [_WIDTH - _MARGIN - _COLUMN * place for place in reversed(range(len(measures)))]
    for measure, right in zip(measures, rights, strict=True):
        sheet.text(str(words.HEADINGS[measure]), (right, top - 16), Style(28, GREY), "rs", room=_COLUMN - 20)
    for place, line in enumerate(lines):
        upper = top + _ROW * place
        middle, base, ink = upper + _ROW // 2, upper + 41, GREY if line.entrant.dropped else INK
        if place % 2 == 0:
            sheet.box((0, upper, _WIDTH, upper + _ROW - 1), WHITE)
        if line.wins and line.rank in _MEDAL_COLOURS:
            sheet.box((_MARGIN, middle - 24, _MARGIN + 48, middle + 24), _MEDAL_COLOURS[line.rank], radius=24)
        sheet.text(str(line.rank), (_MARGIN + 24, base - 1), Style(32, INK), "ms", room=60)
        name, room = Style(36, ink, bold=not line.entrant.dropped), rights[0] - name_left - 60
        if line.entrant.side is not None:
            _draw_mark(sheet, line.entrant.side, _NAME_LEFT - 4, middle)
        sheet.text(words.bare_name(line.entrant), (name_left, base), name, "ls", room=room)
        for measure, right in zip(measures, rights, strict=True):
            style = Style(36, ink, bold=measure == MEASURES[season.order][0])
            sheet.text(_figure(season, line, measure), (right, base), style, "rs", room=_COLUMN - 20)
    return sheet.png()


_LINES_A_PAGE = 24
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_MOST_ON_PODIUM = 12
_DROPPED = _.lazy("dropped out")


def _figures(season: Season, line: Standing) -> str:
    said = {
        "wins": _.ngettext("{n} win", "{n} wins", line.wins),
        "points": _("{points} VP", points=minus(line.points)),
        "opponents_wins": _("opp. {n}", n=_figure(season, line, "opponents_wins")),
        "difference": _("diff. {n}", n=minus(line.difference)),
    }
    return " · ".join(said[measure] for measure in words.shown_measures(season))


def _line(season: Season, line: Standing) -> str:
    name = plain(clip(words.bare_name(line.entrant), 24))
    left = f" ({_DROPPED})" if line.entrant.dropped else ""
    return f"`{line.rank:>2}` {words.mark(line.entrant)}**{name}**{left} · {_figures(season, line)}"


def _stage(season: Season) -> str:
    if season.ended_at:
        return _("Final standings")
    if not season.rounds:
        return _("Before round 1")
    latest = season.rounds[-1]
    done = _("Results: {done} of {all}", done=len(latest.matches) - len(latest.unsettled), all=len(latest.matches))
    return f"{words.round_name(season, latest)} · {done}"


def _decisions(season: Season) -> list[Field]:
    """The latest rulings and penalties. The export has them all."""
    made = {each.serial: penalty_line(season, each) for each in season.penalties_in_force}
    for round_, match in season.matches():
        if ruling := match.ruling:
            score = words.score_line(season, match, ruling.score)
            made[ruling.serial] = f"{words.table_name(round_, match)}: {score} · {mention(ruling.by)}"
    latest = [made[serial] for serial in sorted(made, reverse=True)[:5]]
    return [Field(_("Latest rulings"), "\n".join(chunks(latest, FIELD_SIZE)[0]))] if latest else []


def standings_card(league: League, page: int = 0) -> Card:
    season = league.season
    shown, stage = page_of(standings(season), page, _LINES_A_PAGE), _stage(season)
    alt = _("The standings as a table. The message has the same figures.")
    picture = Picture("standings.png", alt, partial(standings_png, season, shown.items, stage))
    order = words.RANKINGS[season.order]
    if season.averages_opponents:
        key = _("Order: {order}. Opp.: the share of their games that your opponents have won, on average.", order=order)
    else:
        key = _("Order: {order}. Opp.: the wins of everyone you have played.", order=order)
    more = words.more_button("league.standings", (league.id,), shown.number, shown.count)
    return Card(
        "📊 " + _("Standings"),
        "\n".join([stage, "", *_sides(season), *(_line(season, line) for line in shown.items)]).strip(),
        fields=[*words.open_claims(season), *_decisions(season)],
        author=season.name,
        footer="\n".join(filter(None, [key, shown.label])),
        picture=picture if shown.items else None,
        rows=[[*([words.tables_button(league)] if season.rounds else []), _export(league), *more]],
    )


def _export(league: League) -> Button:
    return Button(_("Export"), "league.export", (league.id,))


def end_question(league: League) -> Card:
    season = league.season
    lines = [_("The standings become final, and the sealed lists are deleted. This cannot be undone.")]
    if unsettled := sum(len(round_.unsettled) for round_ in season.rounds):
        said = _.ngettext(
            "{n} game has no result, and will not count.", "{n} games have no result, and will not count.", unsettled
        )
        lines.append(f"⚠️ {said}")
    if len(season.rounds) < season.planned:
        lines.append("⚠️ " + _("Rounds played: {done} of {all}.", done=len(season.rounds), all=season.planned))
    claims = words.open_claims(season)
    buttons = [
        Button(_("End the league"), "league.ended", (league.id, len(season.claimed())), "danger"),
        *[words.tables_button(league, round_.number) for round_, _match in season.claimed()[:1]],
        Button(_("Cancel"), "dismiss"),
    ]
    return Card(_("End {league}?", league=plain(season.name)), "\n".join(lines), Tone.WARNING, claims, rows=[buttons])


def ended_card(league: League) -> Card:
    text = _("The podium goes to {channel}.", channel=f"<#{league.channel_id}>")
    return Card("🏁 " + _("This league has ended."), text, Tone.GOOD, rows=[[_export(league)]])


def _tally(each: MissionTally) -> str:
    parts = [_("attacker {attacker}, defender {defender}", attacker=each.attacker, defender=each.defender)]
    if each.nobody:
        parts.append(_("no winner {n}", n=each.nobody))
    if each.unknown:
        parts.append(_("side not recorded {n}", n=each.unknown))
    return f"**{plain(clip(each.titles[language()], 40))}**: {', '.join(parts)}"


def podium_card(league: League) -> Card:
    season = league.season
    best: Sequence[Standing] = [line for line in standings(season) if line.rank in _MEDALS and line.games][
        :_MOST_ON_PODIUM
    ]
    lines = [
        f"{_MEDALS[line.rank]} {words.mark(line.entrant)}**{words.name(season, line.entrant.id)}** · "
        + _figures(season, line)
        for line in best
    ]
    missions = [*map(_tally, mission_tallies(season))] if league.host.needs_scenario else []
    card = Card(
        "🏆 " + plain(season.name),
        "\n".join([*_victor(season), *_sides(season), *lines]) if lines else _("It ended before any game was played."),
        Tone.GOOD,
        [
            *words.open_claims(season),
            *(fields(_("Wins by mission"), missions) if missions else []),
        ],
        author=_("Final standings"),
        rows=[[words.standings_button(league), _export(league)]],
        ping=[line.entrant.user for line in best],
    )
    return with_hashes(card, Location(league.guild_id, league.channel_id), seed=league.seed.hex())
