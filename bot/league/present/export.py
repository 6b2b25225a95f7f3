"""A league as spreadsheets. They hold no list, and no seed."""

from collections.abc import Iterator

from bot.i18n import Domain, Text
from bot.league.present import words
from bot.league.rules.season import Season
from bot.league.rules.standings import standings
from bot.present.card import Card, File, Tone
from bot.sheets import Column, write_csv
from bot.sheets.writing import Cells

_ = Domain("league")

_TITLES: dict[str, Text] = {
    "round": _.lazy_pgettext("column", "round"),
    "table": _.lazy_pgettext("column", "table"),
    "player_a": _.lazy_pgettext("column", "player_a"),
    "player_b": _.lazy_pgettext("column", "player_b"),
    "points_a": _.lazy_pgettext("column", "points_a"),
    "points_b": _.lazy_pgettext("column", "points_b"),
    "status": _.lazy_pgettext("column", "status"),
    "rank": _.lazy_pgettext("column", "rank"),
    "player": _.lazy_pgettext("column", "player"),
    "side": _.lazy_pgettext("column", "side"),
    "wins": _.lazy_pgettext("column", "wins"),
    "points": _.lazy_pgettext("column", "points"),
    "opponents_wins": _.lazy_pgettext("column", "opponents_wins"),
    "difference": _.lazy_pgettext("column", "difference"),
    "decision": _.lazy_pgettext("column", "decision"),
    "reason": _.lazy_pgettext("column", "reason"),
    "die": _.lazy_pgettext("column", "die"),
    "sides": _.lazy_pgettext("column", "sides"),
    "face": _.lazy_pgettext("column", "face"),
}


def _games(season: Season) -> Iterator[Cells]:
    names = {each.id: words.bare_name(each) for each in season.entrants}
    for round_ in season.rounds:
        for match in round_.matches:
            points = season.counted(match.score).points if match.score else (None, None)
            status = str(words.STATUSES[match.status])
            if match.score and match.score.winner is None and points[0] != points[1]:
                status += f" ({words.NO_WINNER})"
            if match.score and match.claims:
                status += f" ({words.STATUSES['disputed']})"
            yield {
                **{"round": round_.number, "table": match.table, "status": status},
                **{"player_a": names[match.entrants[0]], "player_b": names[match.entrants[1]]},
                **{"points_a": points[0], "points_b": points[1]},
            }
        if round_.bye:
            yield {
                **{"round": round_.number, "table": len(round_.matches) + 1, "player_a": names[round_.bye]},
                **{"points_a": season.bye_points, "status": _.pgettext("a game's status", "bye")},
            }


def _standings(season: Season) -> Iterator[Cells]:
    for line in standings(season):
        measures: Cells = {measure: getattr(line, measure) for measure in words.shown_measures(season)}
        side = "" if line.entrant.side is None else season.sides[line.entrant.side]
        yield {"rank": line.rank, "player": words.bare_name(line.entrant), **measures, "side": side}


def _rulings(season: Season) -> Iterator[Cells]:
    for round_, match in season.matches():
        if match.ruling:
            decision = words.STATUSES[match.status]
            yield {"round": round_.number, "table": match.table, "decision": decision, "reason": match.ruling.reason}
        for claim in match.claims:
            yield {
                **{"round": round_.number, "table": match.table, "decision": words.STATUSES[match.claim_status]},
                "player": words.bare_name(season.entrant(match.entrants[claim.seat])),
                "reason": "–".join(map(str, season.counted(claim.score).points)) if claim.score else "",
            }
    for each in season.penalties_in_force:
        player = words.bare_name(season.entrant(each.entrant))
        yield {"decision": _("Penalty"), "player": player, "points": -each.points, "reason": each.reason}


def _dice(season: Season) -> Iterator[Cells]:
    for round_ in season.rounds:
        for die, (sides, face) in enumerate(round_.dice):
            yield {"round": round_.number, "die": die, "sides": sides, "face": face}


def export_card(season: Season) -> Card:
    """Slow for a large league: call it off the event loop."""

    def file(stem: str, keys: list[str], rows: Iterator[Cells]) -> File:
        return File(f"{stem}.csv", write_csv([Column(key, _TITLES[key]) for key in keys], rows))

    games = ["round", "table", "player_a", "player_b", "points_a", "points_b", "status"]
    ranks = ["rank", "player", *words.shown_measures(season), *["side"] * bool(season.sides)]
    rulings = ["decision", "round", "table", "player", "points", "reason"]
    files = [
        file(_.pgettext("file name", "games"), games, _games(season)),
        file(_.pgettext("file name", "standings"), ranks, _standings(season)),
        file(_.pgettext("file name", "rulings"), rulings, _rulings(season)),
        file(_.pgettext("file name", "dice"), ["round", "die", "sides", "face"], _dice(season)),
    ]
    text = _("The games, the standings, the organisers' rulings, and the dice that broke the pairings' ties.")
    return Card("📦 " + _("Export"), text, Tone.INFO, words.open_claims(season), author=season.name, files=files)
