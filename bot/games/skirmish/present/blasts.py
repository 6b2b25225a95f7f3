"""A blast on the map: its card, its odds and its lines in the log."""

from collections.abc import Sequence

from bot.games.skirmish.play.blasts import BLAST, logged_result
from bot.games.skirmish.present.results import outcome_of
from bot.games.skirmish.present.squads.applied import applied_lines, decorate
from bot.games.skirmish.present.squads.words import fitted, stored_name
from bot.games.skirmish.present.working import hand_line, score_line
from bot.games.skirmish.rules.hands import plan_of
from bot.games.skirmish.rules.map.blasts import Caught
from bot.games.skirmish.rules.odds import odds
from bot.i18n import Domain, percent
from bot.markup import plain, tidy
from bot.play.game import Done
from bot.present.card import Button, Card, Picture, Tone
from bot.store.records import Event, Json
from bot.tabletop.play.map_user import shown_table
from bot.tabletop.present.picture import table_picture
from bot.tabletop.present.words import distance
from bot.tabletop.rules.model import Point, Trail

_ = Domain("squads")

_ROOM = 2800


def _title(where: Json) -> str:
    radius = distance(int(where["radius"]), "cm")
    return "💥 " + _("Blast at {square}, radius {radius}", square=plain(where["square"]), radius=radius)


def _nobody() -> str:
    return _("Nobody is within its radius.")


def _rolled(data: Json, limit: int) -> str:
    lines = []
    for test in data["tests"]:
        result = logged_result(test)
        lines.append(f"**{stored_name(test)}** · {distance(float(test['distance']), 'cm')}")
        for place, each in enumerate(result.rolls):
            outcome = outcome_of(result.request, each.outcome)
            lines.append(f"> {outcome.symbol} {outcome.name} · {score_line(each.scores[0], brief=place > 0)}")
    return fitted(lines, limit) or _nobody()


def _picture(done: Done[None], at: Point) -> Picture:
    """A close-up, unless the blast is too wide for one."""
    kind, table = shown_table(done.game)
    blast = Trail("blast", None, (at,), "blast", radius=table.from_cm(done.event.data["radius"]))
    return table_picture(table, trails=[blast], side_names=kind.side_names(done.game.state), framed=True)


def blast_card(done: Done[None]) -> Card:
    event, (x, y) = done.event, done.event.data["at"]
    data = event.data
    card = Card(
        _title(data),
        _rolled(data, _ROOM),
        Tone.WARNING if data["changes"] else Tone.NEUTRAL,
        author=tidy(data["label"]),
        footer=_("roll {n}", n=event.seq),
        picture=_picture(done, (x, y)),
        rows=[[Button(_("Undo"), "game.undo", (event.seq,))]],
        ping=[due["user"] for due in data.get("due", ()) if due["user"] != event.user_id],
    )
    return decorate(card, data, event.seq)


def blast_odds_card(where: Json, victims: Sequence[Caught]) -> Card:
    lines = []
    for each in victims:
        request = each.request
        men = f" ×{request.repeats}" if request.repeats > 1 else ""
        chances = (
            f"{outcome_of(request, key).name} {percent(chance)}" for key, chance in odds(request).items() if chance
        )
        head = f"**{plain(each.unit.name)}**{men} · {distance(each.distance, 'cm')}"
        lines.append(f"{head} · {hand_line(plan_of(request).hands[0])}\n> {' · '.join(chances)}")
    return Card(_title(where), fitted(lines, _ROOM) or _nobody(), Tone.INFO)


def _logged(event: Event) -> str:
    return "\n".join([_title(event.data), _rolled(event.data, 900), applied_lines(event.data)]).strip()


LOG_LINES = {BLAST: _logged}
