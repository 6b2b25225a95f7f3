"""The parts of maps that several missions share."""

from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.layout import (
    LENGTH,
    LONG_CENTRE,
    MID_X,
    MID_Y,
    SHORT_CENTRE,
    WIDTH,
    Area,
    EntryEdge,
    Feature,
    Layout,
    Note,
    Objectives,
    Point,
    Zone,
    across,
    along,
    corner,
)
from bot.games.missions.rules.procedure import Side
from bot.games.missions.rules.special import CORNER_REACH
from bot.i18n import Domain

_ = Domain("missions")

A, D = Side.ATTACKER, Side.DEFENDER
QUARTERS = (LONG_CENTRE, SHORT_CENTRE)


def no_mans_land(at: Point, *, width: float = 30) -> Note:
    return Note(_.lazy("No man's land"), at, width)


def one_removed(at: Point, width: float = 40) -> Note:
    return Note(_.lazy("The attacker then removes one of theirs"), at, width, A)


def scattered(side: Side) -> tuple[EntryEdge, ...]:
    """The faces of the die for Scattered Reserves, as their owner sees them: the attacker sits at the top."""
    reach = CORNER_REACH
    edge = _.lazy("Reserves on 3–4: the whole edge")
    left, right = (_.lazy("{faces}: {reach}", faces=faces, reach=reach) for faces in ("1–2", "5–6"))
    if side is A:
        return (
            *corner(A, "top", "right", reach, left, (1, 2)),
            EntryEdge(A, "top", label=edge, faces=(3, 4)),
            *corner(A, "top", "left", reach, right, (5, 6)),
        )
    return (
        *corner(D, "bottom", "left", reach, left, (1, 2)),
        EntryEdge(D, "bottom", label=edge, faces=(3, 4)),
        *corner(D, "bottom", "right", reach, right, (5, 6)),
    )


def facing(
    gap: Inches, centre: Inches, ends: Inches, placed_by: tuple[Side, Side], apart: Inches | None = None
) -> tuple[Feature, ...]:
    """Two mirrored halves along the long edges. `placed_by` is for the objectives in the attacker's half."""
    zone = Area(bottom=MID_Y - gap)
    objectives = Area(ends, 0, LENGTH - ends, MID_Y - centre)
    return (
        Zone(A, zone, (MID_X, MID_Y - (gap + centre) / 2)),
        Zone(D, zone.turned(), (MID_X, MID_Y + (gap + centre) / 2)),
        Objectives(objectives, placed_by, furthest=apart),
        Objectives(objectives.turned(), tuple(side.other for side in reversed(placed_by)), furthest=apart),
        LONG_CENTRE,
        no_mans_land((MID_X + 8, MID_Y - gap / 2)),
        across(6.5, MID_Y - gap, MID_Y),
        across(19, MID_Y - centre, MID_Y),
        along(4, LENGTH - ends, LENGTH),
        across(LENGTH - 6.5, MID_Y, MID_Y + gap),
        across(LENGTH - 19, MID_Y, MID_Y + centre),
        along(WIDTH - 4, 0, ends),
    )


def end_to_end(gap: Inches, centre: Inches, sides: Inches, back: int) -> tuple[Feature, ...]:
    """The attacker on the left, and the defender's half with both objectives on the right."""
    return (
        Zone(A, Area(right=MID_X - gap)),
        Zone(D, Area(left=MID_X), (MID_X + 18, WIDTH - sides / 2)),
        Objectives(Area(MID_X + centre, sides, LENGTH - back, WIDTH - sides), (D, A)),
        SHORT_CENTRE,
        no_mans_land((MID_X - gap / 2, 36), width=gap - 2),
        along(14, MID_X - gap, MID_X),
        along(14, MID_X, MID_X + centre),
        across(MID_X + 18, 0, sides),
        *([along(14, LENGTH - back, LENGTH)] if back else []),
    )


def held_end(gap: Inches, centre: Inches, edges: Inches) -> Layout:
    """A defence of one end of the table, with reserves from behind it."""
    description = _.lazy(
        "The defender holds the right half, with reserves from the right edge, and the attacker deploys on the left, "
        "{gap} from the centre line. Two objectives lie in the defender's half, {centre} from the centre line and "
        "{edges} from the edges.",
        gap=gap,
        centre=centre,
        edges=edges,
    )
    return Layout(description, (*end_to_end(gap, centre, edges, edges), EntryEdge(D, "right")))


def far_quarter(margin: Inches) -> tuple[Feature, ...]:
    """The attacker in the top left quarter, with one or two objectives to take in the quarter across from it."""
    return (
        Zone(A, Area(right=MID_X - margin, bottom=MID_Y - margin)),
        *QUARTERS,
        across(14, MID_Y - margin, MID_Y),
        along(8, MID_X - margin, MID_X),
        across(MID_X + 18, MID_Y, MID_Y + margin),
        across(MID_X + 10, WIDTH - margin, WIDTH, (MID_X + 5.5, 44)),
        along(MID_Y + 12, MID_X, MID_X + margin),
        along(MID_Y + 12, LENGTH - margin, LENGTH),
    )


def inside_far_quarter(margin: Inches) -> Area:
    return Area(MID_X + margin, MID_Y + margin, LENGTH - margin, WIDTH - margin)
