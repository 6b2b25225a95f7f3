"""What the map assumed for a test, and the question about a shot that it doubts."""

from bot.games.skirmish.play.orders import Order
from bot.games.skirmish.present.squads.words import footnotes
from bot.games.skirmish.rules.map.measured import Measured
from bot.games.skirmish.rules.map.pieces import LEADER_CM
from bot.games.skirmish.rules.map.shots import BANDS_CM, FAR_CM, MOVED_FAR
from bot.games.skirmish.rules.map.sight import DEPTH_CM
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.terrain import BUILDING, COVERS, TERRAINS, cover_dice
from bot.i18n import Domain, Listed
from bot.markup import plain
from bot.present.card import Args, Button, Card
from bot.tabletop.present.words import distance

_ = Domain("squads")

OURS = _.lazy("Our rulings: sight, cover and range bands are not on the sheet. What you type wins.")


def _cm(length: float) -> str:
    return distance(length, "cm")


def cover_words(cover: str | None) -> str:
    return f"{TERRAINS[cover].name} ({cover_dice(cover)}d6)" if cover else str(COVERS[0])


def doubts(measured: Measured) -> list[str]:
    lines = []
    if measured.blocked_by == BUILDING:
        lines.append(_("No line of sight: a building or bunker is in the way."))
    elif measured.blocked_by:
        terrain = TERRAINS[measured.blocked_by].name
        lines.append(
            _(
                "No line of sight: it runs through over {depth} of cover ({terrain}).",
                depth=_cm(DEPTH_CM),
                terrain=terrain,
            )
        )
    if measured.beyond:
        far, reach = _cm(measured.distance), _cm(measured.beyond)
        lines.append(_("Out of range: {distance}, and the weapon reaches {reach}.", distance=far, reach=reach))
    return [f"⚠️ {line}" for line in lines]


def _shot(request: Request, measured: Measured) -> list[str]:
    """Each thing that the map found, and whether the player gave something else."""
    found: list[tuple[str, bool]] = []
    if measured.band is not None and not measured.beyond:
        band = _("band up to {limit}: {bonus}", limit=_cm(BANDS_CM[measured.band]), bonus=measured.weapon)
        found.append((band, request.weapon == measured.weapon))
    elif measured.weapon and not measured.beyond:
        found.append((_("{bonus} at any range", bonus=measured.weapon), request.weapon == measured.weapon))
    found.append((cover_words(measured.cover), cover_dice(request.cover) == cover_dice(measured.cover)))
    if measured.moved:
        moved = _("has moved {distance}", distance=_cm(measured.moved))
        found.append((moved, (MOVED_FAR in request.mods) == (measured.moved > FAR_CM)))
    return [words if kept else _("~~{found}~~ (changed by hand)", found=words) for words, kept in found]


def measured_lines(order: Order) -> list[str]:
    """Nothing for a test that the map had no part in."""
    if (measured := order.measured) is None:
        return []
    if measured.leader:
        name, far = plain(measured.leader.label) or _("A unit"), _cm(measured.distance)
        if measured.distance <= LEADER_CM:
            return ["🗺️ " + _("Nearest leader: {name}, at {distance}.", name=name, distance=far)]
        return ["🗺️ " + _("Nearest leader: {name}, too far at {distance}.", name=name, distance=far)]
    parts = [_cm(measured.distance), *([] if measured.blocked_by else [_("in sight")])]
    parts += _shot(order.request, measured) if order.request.test == "hit" else []
    lines = [*doubts(measured), "🗺️ " + " · ".join(parts)]
    if measured.friends:
        names = Listed(plain(each.label) or _("A unit") for each in measured.friends[:4])
        lines.append("⚠️ " + _("Friends in the line of fire: {names}. That calls for `/roll aim` first.", names=names))
    return [*lines, *footnotes([OURS])]


def doubt_question(measured: Measured, args: Args) -> Card:
    lines = [
        *doubts(measured),
        _("Nothing has been rolled. If you go ahead, the roll says this too."),
        *footnotes([OURS]),
    ]
    buttons = [Button(_("Roll anyway"), "roll.anyway", args, "danger"), Button(_("Leave it"), "dismiss")]
    return Card(content="\n".join(lines), rows=[buttons])
