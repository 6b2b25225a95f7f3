"""Mission 14: Roadblock."""

from bot.games.missions.rules import special, steps
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.layout import (
    LENGTH,
    LONG_CENTRE,
    MID_X,
    MID_Y,
    Area,
    EntryEdge,
    Layout,
    Line,
    Note,
    Objectives,
    Terrain,
    Zone,
    across,
    along,
)
from bot.games.missions.rules.maps import A, D
from bot.games.missions.rules.mission import Mission, MissionType
from bot.games.missions.rules.procedure import (
    Ambush,
    Arrival,
    Ending,
    Goal,
    Instruction,
    OnMap,
    Procedure,
    Reserves,
    Roles,
    Share,
    Side,
    Stage,
    Task,
    Who,
)
from bot.i18n import Domain

_ = Domain("missions")

ROAD_MARGIN, NEAREST, FURTHEST, GAP, REACH = Inches(8), Inches(20), Inches(28), Inches(16), Inches(16)
LANE = Area(top=ROAD_MARGIN, bottom=MID_Y - ROAD_MARGIN)
ROAD = Area(top=MID_Y / 2 - 2, bottom=MID_Y / 2 + 2)


def build(road_nearest: Inches = NEAREST, road_furthest: Inches = FURTHEST, gap: Inches = GAP) -> Mission:
    return Mission(
        number=14,
        key="roadblock",
        name=_.lazy("Roadblock"),
        kind=MissionType.MOBILE,
        story=_.lazy("A column is strung out along a road when the verge opens fire."),
        attacker_orders=_.lazy(
            "You have driven into a trap. Bring up the rest of the column, and clear the enemy from both objectives."
        ),
        defender_orders=_.lazy(
            "Hit the column hard, then close in before it recovers. An objective in your hands shuts the road."
        ),
        rules=(special.AMBUSCADE, special.RACING_TO_THE_RESCUE, special.RESERVES),
        procedure=Procedure(
            roles=Roles.COMPANIES,
            setup=(
                Instruction(
                    Stage.ZONES,
                    Who.ATTACKER,
                    _.lazy(
                        "The attacker lays a road from one short edge to the other, at least {margin} from both the "
                        "centre line and the long edge. That half of the table is theirs.",
                        margin=ROAD_MARGIN,
                    ),
                ),
                Instruction(
                    Stage.OBJECTIVES,
                    Who.DEFENDER,
                    _.lazy(
                        "The defender puts two objectives on the road, one towards each end, between {nearest} and "
                        "{furthest} from that short edge.",
                        nearest=road_nearest,
                        furthest=road_furthest,
                    ),
                ),
                Instruction(
                    Stage.RESERVES,
                    Who.DEFENDER,
                    _.lazy("The defender names one attacking platoon as the ambush's prey."),
                ),
                steps.reserves(
                    Who.ATTACKER,
                    _.lazy(
                        "The attacker gives it an escort of one platoon, or two in a force of 7 or more. Everything "
                        "else, warriors and independent teams too, will come Racing to the Rescue, by the end of the "
                        "road that the attacker picks now."
                    ),
                ),
                Instruction(
                    Stage.PLATOONS,
                    Who.ATTACKER,
                    _.lazy(
                        "Split the road into equal stretches, one for each platoon. They deploy on it in single file, "
                        "mounted, facing away from the end that help will come from."
                    ),
                    on_map=OnMap.ENTRY,
                ),
                steps.DEFENDER_RESERVES,
                steps.ambush(_.lazy("One defending platoon that is not in reserve is set aside for the Ambuscade.")),
                Instruction(
                    Stage.PLATOONS,
                    Who.DEFENDER,
                    _.lazy(
                        "The defender's other platoons deploy in their own half, {gap} or more from the centre line.",
                        gap=gap,
                    ),
                ),
                Instruction(
                    Stage.INDEPENDENTS,
                    Who.DEFENDER,
                    _.lazy("The defender's warriors and independent teams join them in that zone."),
                ),
            ),
            start=(
                Instruction(
                    Stage.MOVES,
                    Who.DEFENDER,
                    _.lazy(
                        "The defender places the Ambuscade on their side of the road, more than {gap} from every "
                        "enemy, and it fires on any enemy platoon.",
                        gap=special.AMBUSCADE_GAP,
                    ),
                    Task.PLACE_AMBUSH,
                ),
                Instruction(
                    Stage.MOVES,
                    Who.BOTH,
                    _.lazy("Attacker first, recce teams on the table make their opening moves."),
                    first=Side.ATTACKER,
                ),
                steps.ATTACKER_FIRST,
            ),
            first_turn=A,
            endings=(
                Ending(
                    D,
                    D,
                    _.lazy("From turn {turn}, the defender starts a turn holding an objective.", turn=steps.LATE),
                    steps.LATE,
                    goal=Goal.OBJECTIVE,
                ),
                Ending(
                    A,
                    A,
                    _.lazy(
                        "From turn {turn}, the attacker starts a turn with no defending team within {near} of either "
                        "objective.",
                        turn=steps.LATE,
                        near=steps.CLEAR,
                    ),
                    steps.LATE,
                    goal=Goal.OBJECTIVES_CLEAR,
                    near=steps.CLEAR,
                ),
            ),
            otherwise=A,
            reserves=(
                Reserves(
                    A,
                    Arrival.RESCUE,
                    Share.CONVOY,
                    _.lazy(
                        "The rescuers come on by the chosen short edge, in the attacker's half and within {reach} of "
                        "the road.",
                        reach=REACH,
                    ),
                ),
                Reserves(D, Arrival.NORMAL, entry=_.lazy("The defender's reserves come on along their own long edge.")),
            ),
            ambush=Ambush(1, 1),
        ),
        winner=_.lazy(
            "The defender wins by holding an objective in turn {turn} or later, and the attacker by preventing it.",
            turn=steps.LATE,
        ),
        layout=Layout(
            _.lazy(
                "A road crosses the top half from end to end, with the attacker's column on it and an objective "
                "{nearest} to {furthest} from each short edge. Rescuers arrive by one end of it. The defender "
                "deploys along the bottom edge, {gap} from the centre line, with reserves from that edge.",
                nearest=road_nearest,
                furthest=road_furthest,
                gap=gap,
            ),
            (
                Zone(A, ROAD, (MID_X, MID_Y / 2)),
                *(Line((0, y), (LENGTH, y)) for y in (LANE.top, LANE.bottom)),
                Terrain("road", ROAD),
                Zone(D, Area(top=MID_Y + gap)),
                Objectives(Area(road_nearest, ROAD.top, road_furthest, ROAD.bottom), (D,)),
                Objectives(Area(LENGTH - road_furthest, ROAD.top, LENGTH - road_nearest, ROAD.bottom), (D,)),
                LONG_CENTRE,
                EntryEdge(A, "left", end=MID_Y, label=_.lazy("Rescue: here…")),
                EntryEdge(A, "right", end=MID_Y, label=_.lazy("…or here")),
                EntryEdge(D, "bottom"),
                Note(_.lazy("Road"), (10, MID_Y / 2)),
                Note(_.lazy("The road runs anywhere between the dashed lines"), (MID_X - 6, 4), 52),
                Note(
                    _.lazy(
                        "Ambuscade: on this side of the road, more than {gap} from any enemy", gap=special.AMBUSCADE_GAP
                    ),
                    (MID_X + 4, 31),
                    44,
                    D,
                ),
                along(18.3, 0, road_nearest),
                along(21.7, 0, road_furthest, (20, 21.7)),
                across(64, 0, LANE.top),
                across(64, LANE.bottom, MID_Y),
                across(8, MID_Y, MID_Y + gap),
            ),
            ambuscade=Area(top=ROAD.bottom),
        ),
        rulings=(
            _.lazy(
                "The pack gives neither this mission's type nor an edge for the defender's reserves: we use "
                "Mobile Battle, and the defender's long edge."
            ),
        ),
        end_ruling=_.lazy(
            "The attacker must clear the objectives of defending teams (the pack misprints “attacking”), and "
            "the defender needs only one objective."
        ),
    )


MISSION = build()
