"""Every special rule that the missions use or mention, in our own words, with the page on which to read it in full."""

from dataclasses import dataclass

from bot.games.missions.rules.distance import Inches
from bot.i18n import Domain, Text

_ = Domain("missions")


@dataclass(frozen=True, slots=True)
class Source:
    book: Text | str
    pages: str = ""
    """`264` or `20–25`. Empty for a document that is cited whole."""


@dataclass(frozen=True, slots=True)
class SpecialRule:
    key: str
    name: Text
    sources: tuple[Source, ...]
    points: tuple[Text, ...]
    ruling: Text | None = None
    """What we decided where the pack is silent."""
    related: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    """Other spellings that the pack uses."""


RULES: dict[str, SpecialRule] = {}


def _rule(
    key: str,
    name: Text,
    sources: list[Source],
    *points: Text,
    ruling: Text | None = None,
    related: tuple[str, ...] = (),
    aliases: tuple[str, ...] = (),
) -> SpecialRule:
    RULES[key] = SpecialRule(key, name, tuple(sources), points, ruling, related, aliases)
    return RULES[key]


RULEBOOK = _.lazy("Rulebook")
DAS_BOOK = "Das Book"
GUNG_HO = "Gung-Ho"
AMPHIBIOUS = "Amphibious Assaults (PDF)"
AIRBORNE = "Airborne Assaults (PDF)"
RIVERS = "Bagration River Rules (PDF)"
ROADBLOCK_ARTICLE = _.lazy("Roadblock article at flamesofwar.com")


def page(book: Text | str, pages: str) -> Text:
    """A reference such as "Rulebook, p. 264"."""
    if "–" in pages:
        return _.lazy("{book}, pp. {pages}", book=book, pages=pages)
    return _.lazy("{book}, p. {pages}", book=book, pages=pages)


CORNER_REACH = Inches(16)
AMBUSH_SIGHTED, AMBUSH_GAP = Inches(16), Inches(4)
"""How far from a corner a platoon may come on when a die sends it there."""
OVERWHELMING_SHARE = 1.25
"""The attacker's points under Overwhelming Force, for each of the defender's."""

_KEEP_AWAY = (
    _.lazy(
        "Keep more than {sighted} from any enemy who can see you, unless terrain conceals you.", sighted=AMBUSH_SIGHTED
    ),
    _.lazy(
        "Keep more than {recce} from any enemy recce team that can see you, unless it is bogged down, "
        "bailed out or has moved at the double.",
        recce=Inches(8),
    ),
    _.lazy("Keep more than {any} from every enemy team.", any=AMBUSH_GAP),
    _.lazy(
        "Heavy guns, immobile guns and bunker busters may come within {heavy} of the enemy only out of sight.",
        heavy=Inches(16),
    ),
)
_AT_LEAST_ONE = _.lazy("Three or more dice always bring at least one platoon.")
_NIGHT = (
    _.lazy(
        "No team moves more than {move} or at the double, and passed bogging checks are rolled again.", move=Inches(8)
    ),
    _.lazy(
        "Before a platoon shoots, a die says how far it sees: {step} for each pip, so up to {most}.",
        step=Inches(4),
        most=Inches(24),
    ),
    _.lazy("Everyone counts as concealed, but ambushes and cautious movement (p. 193) still need real terrain."),
    _.lazy("No aircraft fly."),
)
_DAYBREAK = _.lazy("The defender rolls one die in their third turn. Each later turn adds a die, and any 5+ brings day.")
_DAYBREAK_RULING = _.lazy("The extra die comes with every player turn, the attacker's included.")
_LOOK_IT_UP = _.lazy("The mission pack names this rule without giving its text, so read it in the source.")

AMBUSH = _rule(
    "ambush",
    _.lazy("Ambush"),
    [Source(RULEBOOK, "266")],
    _.lazy("The platoon waits off the table. Spring it as any of your turns begins, anywhere in your deployment zone."),
    *_KEEP_AWAY,
    related=("immediate-ambush", "ambuscade"),
)
IMMEDIATE_AMBUSH = _rule(
    "immediate-ambush",
    _.lazy("Immediate Ambush"),
    [Source(RULEBOOK, "267")],
    _.lazy(
        "The platoon goes down last, once everything else is deployed and before the first turn, "
        "anywhere in your deployment zone."
    ),
    *_KEEP_AWAY,
    related=("ambush",),
)
MEETING_ENGAGEMENT = _rule(
    "meeting-engagement",
    _.lazy("Meeting Engagement"),
    [Source(RULEBOOK, "264")],
    _.lazy("It hampers only the player who goes first, and only in their first Shooting Step."),
    _.lazy("They get no artillery bombardments and no air strikes."),
    _.lazy("All their teams shoot as if they had moved, with the lower ROF and any penalty to hit."),
    _.lazy("Both sides still begin gone to ground (p. 90)."),
)
PREPARED_POSITIONS = _rule(
    "prepared-positions",
    _.lazy("Prepared Positions"),
    [Source(RULEBOOK, "264")],
    _.lazy("Platoons are already dug in and gone to ground when the battle opens."),
    _.lazy("It covers both sides, unless the mission gives it to the defender alone."),
)
RESERVES = _rule(
    "reserves",
    _.lazy("Reserves"),
    [Source(RULEBOOK, "268")],
    _.lazy("As your first turn begins, roll one die; in the second, two; and so on. Each 5+ brings on a platoon."),
    _AT_LEAST_ONE,
    _.lazy(
        "With Prepared Positions as well, armoured platoons are limited by company type: "
        "Tank, any number; Mechanised, 2; Infantry, 1; Fortified, none."
    ),
    _.lazy("Reserves are never secret: your opponent may know which platoons they are."),
    ruling=_.lazy("The armoured limit caps the defender's armoured platoons that start on the table."),
    related=("delayed-reserves", "scattered-reserves", "mobile-reserves"),
)
DELAYED_RESERVES = _rule(
    "delayed-reserves",
    _.lazy("Delayed Reserves"),
    [Source(RULEBOOK, "269")],
    _.lazy(
        "Nothing comes in your first two turns. Roll one die in your third, two in your fourth, and so on. "
        "Each 5+ brings on a platoon."
    ),
    _AT_LEAST_ONE,
    related=("reserves", "interdiction"),
)
SCATTERED_RESERVES = _rule(
    "scattered-reserves",
    _.lazy("Scattered Reserves"),
    [Source(RULEBOOK, "269")],
    _.lazy("A die decides where each arriving platoon comes on."),
    _.lazy("On the long edge it may use any point; at a corner, any point within {reach} of it.", reach=CORNER_REACH),
    ruling=_.lazy("Seen from the owner's seat, 1–2 is the left corner, 3–4 the long edge and 5–6 the right corner."),
    related=("reserves", "delayed-reserves"),
    aliases=("Reserves Disperses",),
)
MOBILE_RESERVES = _rule(
    "mobile-reserves",
    _.lazy("Mobile Reserves"),
    [Source(RULEBOOK, "269")],
    _.lazy("Only one platoon with vehicles may start on the table. Every other one that has any waits in reserve."),
    related=("reserves",),
)
STRATEGIC_WITHDRAWAL = _rule(
    "strategic-withdrawal",
    _.lazy("Strategic Withdrawal"),
    [Source(RULEBOOK, "270")],
    _.lazy("In each of turns 3 to 7 the defender adds their platoons on the table to their delay counter."),
    _.lazy(
        "At 5 or more, one platoon must leave and the counter returns to zero. Below 5, the counter goes up by one."
    ),
    _.lazy(
        "If the platoon that leaves has more teams destroyed than fighting, and an enemy is within {near}, "
        "it takes a skill test. If it fails, it counts as destroyed.",
        near=Inches(8),
    ),
    _.lazy("In turn 6, and again in turn 7, the defender also removes one objective that the attacker placed."),
    _.lazy("In turn 8 the defender takes any company morale check that is due, and the battle is over."),
)
FROM_SIGHTED, FROM_UNSEEN = Inches(16), Inches(8)
RANDOM_DEPLOYMENT = _rule(
    "random-deployment",
    _.lazy("Random Deployment"),
    [Source(RULEBOOK, "261")],
    _.lazy("One die for each platoon: 1 to 4 names its table quarter, and 5 or 6 lets you pick."),
    _.lazy(
        "It must be more than {sighted} from enemies who can see it, and more than {unseen} from the rest.",
        sighted=FROM_SIGHTED,
        unseen=FROM_UNSEEN,
    ),
    ruling=_.lazy("The quarters are numbered as on our map."),
)
NIGHT_FIGHTING = _rule(
    "night-fighting",
    _.lazy("Night Fighting"),
    [Source(RULEBOOK, "272")],
    *_NIGHT,
    related=("darkness", "dawn", "night-attack", "night-training"),
)
DARKNESS = _rule(
    "darkness",
    _.lazy("Darkness"),
    [Source(RULEBOOK, "273")],
    _.lazy("Night Fighting applies from the first turn to the last."),
    *_NIGHT,
    related=("night-fighting",),
)
DAWN = _rule(
    "dawn",
    _.lazy("Dawn"),
    [Source(RULEBOOK, "273")],
    _.lazy("The battle opens under Night Fighting."),
    _DAYBREAK,
    ruling=_DAYBREAK_RULING,
    related=("night-fighting",),
)
NIGHT_ATTACK = _rule(
    "night-attack",
    _.lazy("Night Attack"),
    [Source(RULEBOOK, "246")],
    _.lazy("The battle opens under Night Fighting."),
    _.lazy("Attacking platoons with nothing but infantry teams may make a Spearhead move."),
    _DAYBREAK,
    ruling=_DAYBREAK_RULING,
    related=("night-fighting",),
)
NO_MANS_LAND = _rule(
    "no-mans-land",
    _.lazy("No Man's Land"),
    [Source(RULEBOOK, "271")],
    _.lazy("One fortified platoon goes out as a patrol of at least 5 teams, all of them infantry."),
    _.lazy("It leaves its vehicles, guns and fortifications where they were deployed."),
    related=("over-the-wire",),
)
OVER_THE_WIRE = _rule(
    "over-the-wire",
    _.lazy("Over the Wire"),
    [Source(RULEBOOK, "271")],
    _.lazy("Your obstacles go in the enemy's half, {centre} or more from the centre line.", centre=Inches(8)),
    _.lazy("Your other fortifications are placed as usual."),
    related=("no-mans-land",),
    aliases=("En la Corda Fluixa",),
)
AMBUSCADE_GAP = Inches(4)
AMBUSCADE = _rule(
    "ambuscade",
    _.lazy("Ambuscade"),
    [Source(ROADBLOCK_ARTICLE)],
    _.lazy(
        "After deployment and before the first turn, the defender places one platoon, dug in, "
        "more than {gap} from every enemy.",
        gap=AMBUSCADE_GAP,
    ),
    _.lazy("It fires at once, at full ROF. Hits strike side armour, and gun shields give no protection."),
    _.lazy("A recce platoon under this fire may still disengage."),
    _.lazy("These losses cause no platoon or company morale check, and are left out of later ones."),
    _.lazy("Whoever is pinned down or bailed out stays so until they can test, as their first turn begins."),
    related=("racing-to-the-rescue",),
    aliases=("Celada", "Parany"),
)
RACING_TO_THE_RESCUE = _rule(
    "racing-to-the-rescue",
    _.lazy("Racing to the Rescue"),
    [Source(ROADBLOCK_ARTICLE)],
    _.lazy(
        "No dice: as each attacking turn begins, two platoons arrive if 4 or more are still off the table, "
        "and otherwise one."
    ),
    _.lazy(
        "They come on like reserves, by a short edge in the attacker's half, within {reach} of the end of the road "
        "that the attacker chose.",
        reach=Inches(16),
    ),
    _.lazy("Warriors and independent teams may come with any platoon."),
    related=("ambuscade",),
)
DEFENSIVE_BATTLE = _rule(
    "defensive-battle",
    _.lazy("Defensive Battle"),
    [Source(RULEBOOK, "255–256")],
    _.lazy("One side attacks and the other holds. `/mission attacker` works out which is which."),
    _LOOK_IT_UP,
    related=("always-attack", "always-defend"),
)
INTENSE_BATTLE = _rule(
    "intense-battle",
    _.lazy("Intense Battle"),
    [Source(DAS_BOOK, "57")],
    _.lazy("The first platoon that you lose does not count when victory points are worked out."),
    related=("victory-points",),
)
PRELIMINARY_BOMBARDMENT = _rule(
    "preliminary-bombardment",
    _.lazy("Preliminary Bombardment"),
    [Source(DAS_BOOK, "57"), Source(AMPHIBIOUS, "26")],
    _.lazy(
        "Roll a die for each defending team on the table, except warriors and independent teams: 4+ is a hit. "
        "The defender shares out the hits and rolls the saves."
    ),
    _.lazy(
        "An armoured vehicle saves with its top armour against anti-tank 6, and a tank pit adds a 4+ save. "
        "A hit destroys an unarmoured vehicle."
    ),
    _.lazy("Remove the losses. The survivors start pinned down or bailed out."),
    _.lazy("These losses are left out of platoon and company morale."),
)
RIVER_ASSAULT = _rule(
    "river-assault",
    _.lazy("River Assault"),
    [Source(RIVERS)],
    _.lazy("It is how infantry and man-packed teams get across the river."),
    _LOOK_IT_UP,
)
AMPHIBIOUS_ASSAULT = _rule(
    "amphibious-assault",
    _.lazy("Amphibious Assault"),
    [Source(AMPHIBIOUS, "20–25"), Source(GUNG_HO, "16–20")],
    _.lazy("Pick the platoons of the first wave, then roll for the direction of the current (PDF, p. 21)."),
    _.lazy("Mark where each craft means to land, and roll for its drift down the current (PDF, p. 22)."),
    _.lazy(
        "Troops land in the Movement Step, measuring from the ramp, over very difficult going. "
        "A vehicle that bogs down is set beside the ramp, so that the others can pass."
    ),
    _.lazy("Landing craft neither shoot nor assault, and cannot be shot at."),
    _.lazy(
        "An empty craft goes to the surf zone and rolls a die. On 4+ it is back in the sea zone with the next wave; "
        "otherwise it is aground and carries nothing until next turn."
    ),
    related=("overwhelming-force", "interdiction"),
)
INTERDICTION = _rule(
    "interdiction",
    _.lazy("Interdiction"),
    [Source(AMPHIBIOUS, "27"), Source(GUNG_HO, "21")],
    _.lazy("Only a 6 brings on one of the defender's Delayed Reserves: a 5 is not enough."),
    _AT_LEAST_ONE,
    related=("delayed-reserves",),
)
OVERWHELMING_FORCE = _rule(
    "overwhelming-force",
    _.lazy("Overwhelming Force"),
    [Source(AMPHIBIOUS, "28"), Source(GUNG_HO, "21")],
    _.lazy("The attacker fields a quarter more points than the defender."),
    _.lazy(
        "A destroyed attacking platoon rejoins the floating reserve as a fresh unit. Only its infantry and "
        "man-packed guns come back, and only if that leaves it at least 4 of its original teams."
    ),
    _.lazy(
        "Its other teams are lost for good, as are warriors and independent teams. Wrecked armour stays where it is."
    ),
    _.lazy("As their turn begins, the attacker may write off a platoon to send it to the floating reserve."),
    related=("amphibious-assault",),
    aliases=("Floating Reserve", "Reserva flotante", "Reserva flotant"),
)
NO_RETREAT_NO_SURRENDER = _rule(
    "no-retreat-no-surrender",
    _.lazy("No Retreat, No Surrender"),
    [Source(AMPHIBIOUS, "28"), Source(GUNG_HO, "21")],
    _.lazy("There are no company morale checks in this battle, for either side."),
)
TOTAL_AIR_SUPERIORITY = _rule(
    "total-air-superiority",
    _.lazy("Total Air Superiority"),
    [Source(AMPHIBIOUS, "28"), Source(GUNG_HO, "21")],
    _.lazy("The defender's aircraft turn up only on a 6: a 5 is not enough."),
)
PATHFINDERS = _rule(
    "pathfinders",
    _.lazy("Pathfinders"),
    [Source(AIRBORNE, "12–17")],
    _.lazy("The attacker puts the Pathfinder marker on any table edge or corner."),
    _.lazy(
        "A platoon that rolls 2 to 5 for where it arrives comes on there: within {reach}, if it is a corner.",
        reach=CORNER_REACH,
    ),
    related=("airborne-assault", "airborne-scattered-reserves"),
)
COUP_DE_MAIN = _rule(
    "coup-de-main",
    _.lazy("Coup-de-main Glider Assault"),
    [Source(AIRBORNE, "12–17")],
    _.lazy("Open to British airborne combat platoons, for 145 points each."),
    _.lazy("In the first Movement Step each finds its landing zone on a 2+. Otherwise the platoon joins the reserves."),
    _.lazy(
        "Mark the landing point and roll a die: the glider slides {slide} downwind for each pip, and a 1 is a crash.",
        slide=Inches(2),
    ),
    _.lazy(
        "It also stops and crashes on meeting rough terrain, another glider, an enemy vehicle or an enemy gun that "
        "is not man-packed. Infantry and man-packed guns just step out of its way."
    ),
    _.lazy("In a crash, every team but the command team needs a 5+ to survive."),
    _.lazy("Teams get out beside the glider. They may move and assault, but not shoot."),
    _.lazy("A landed glider is no target. It conceals what is behind it, and is very difficult going."),
    related=("airborne-assault", "rommels-asparagus"),
    aliases=("Coup-de-main", "Golpe de Mano", "Cop de Mà", "Atac Sorpresa"),
)
ROMMELS_ASPARAGUS = _rule(
    "rommels-asparagus",
    _.lazy("Rommel's Asparagus"),
    [Source(AIRBORNE, "12–17")],
    _.lazy("The defender has up to 3 markers, each {long} by {wide}.", long=Inches(8), wide=Inches(2)),
    _.lazy("They are slow going, and a glider that touches one crashes."),
    related=("coup-de-main",),
)
AIRBORNE_ASSAULT = _rule(
    "airborne-assault",
    _.lazy("Airborne Assault"),
    [Source(AIRBORNE, "12–17")],
    _.lazy("Before deployment, attach the HQ's support weapons, every warrior and every independent team to platoons."),
    _.lazy("Find the wind's direction as you would for a smoke bombardment."),
    *PATHFINDERS.points,
    _.lazy("Paratroops do not deploy. They move on from the table edge, fully armed."),
    _.lazy("Gliders may try a Coup-de-main Glider Assault, and the defender may plant Rommel's Asparagus."),
    related=("coup-de-main", "rommels-asparagus", "pathfinders"),
    aliases=("Assalt Aeritransportat",),
)
NIGHT_TRAINING = _rule(
    "night-training",
    _.lazy("Night Training"),
    [Source(AIRBORNE, "18")],
    _.lazy(
        "Night does not slow American or British airborne platoons: they may go over {move}, and at the double.",
        move=Inches(8),
    ),
    related=("night-fighting",),
)
SURPRISE = _rule(
    "surprise",
    _.lazy("Surprise"),
    [Source(AIRBORNE, "18")],
    _.lazy("The defenders are caught napping: platoons start pinned down, and vehicles bailed out."),
    _.lazy("None of them may start aboard their transports."),
)
AIRBORNE_RESERVES = _rule(
    "airborne-reserves",
    _.lazy("Airborne Reserves"),
    [Source(AIRBORNE, "18")],
    _.lazy("Each side holds back half its platoons. The attacker leaves any coup-de-main platoons out of that count."),
    RESERVES.points[0],
    _AT_LEAST_ONE,
    related=("unload-gliders", "airborne-scattered-reserves"),
)
UNLOAD_GLIDERS = _rule(
    "unload-gliders",
    _.lazy("Unload Gliders"),
    [Source(AIRBORNE, "18")],
    _.lazy("Glider and airlanding platoons, support included, arrive only once every parachute platoon has."),
    _.lazy("Those in a coup-de-main do not have to wait."),
    related=("airborne-reserves", "coup-de-main"),
    aliases=("Unload the Gliders", "Descàrrega dels Planadors"),
)
AIRBORNE_SCATTERED_RESERVES = _rule(
    "airborne-scattered-reserves",
    _.lazy("Airborne Scattered Reserves"),
    [Source(AIRBORNE, "18")],
    _.lazy("A die decides where each arriving platoon comes on."),
    _.lazy("At a corner, it starts its move within {reach} of it.", reach=CORNER_REACH),
    _.lazy("For the attacker, 2 to 5 means the Pathfinder marker. Read any other result in the source."),
    related=("pathfinders", "airborne-reserves"),
)
_RANKING = _.lazy("By company type, Tank attacks before Mechanised, then Infantry, then Fortified.")
_IF_BOTH = _.lazy("If both companies have this rule, their types decide. Between equal types, the higher die attacks.")
ALWAYS_ATTACK = _rule(
    "always-attack",
    _.lazy("Always Attack"),
    [Source(RULEBOOK, "257")],
    _.lazy("The company attacks, unless the mission names its attacker or rolls for one."),
    _IF_BOTH,
    ruling=_RANKING,
    related=("always-defend",),
)
ALWAYS_DEFEND = _rule(
    "always-defend",
    _.lazy("Always Defend"),
    [Source(RULEBOOK, "257")],
    _.lazy("The company defends, unless the mission names its attacker or rolls for one."),
    _IF_BOTH,
    _.lazy("Two fortified companies play No Man's Land instead, unless one gives up its fortifications."),
    ruling=_RANKING,
    related=("always-attack",),
)
FAIR_FIGHT = _rule(
    "fair-fight",
    _.lazy("Fair Fight"),
    [Source(RULEBOOK, "275")],
    _.lazy("A roll-off says who attacks, and the players take turns to deploy one platoon each."),
    _.lazy("The rule also scores a battle that nobody wins. The mission pack only points to its page."),
    ruling=_.lazy("With no winner, each player scores as the loser would against the other's losses."),
    related=("victory-points",),
    aliases=("There Are No Draws", "No hay empate", "No hi ha Empat"),
)
VICTORY_POINTS = _rule(
    "victory-points",
    _.lazy("Victory Points"),
    [Source(RULEBOOK, "275")],
    _.lazy("The table is not in the mission pack. `/mission score` works out the points, or takes the ones you give."),
    ruling=_.lazy(
        "A winner who lost no platoons scores 6–1; one, 5–2; more, 4–3. "
        "A force of 9 or more platoons ignores its first loss."
    ),
    related=("fair-fight", "intense-battle"),
)
