"""Dice, each with its reason and what it means."""

from collections.abc import Callable, Sequence

from bot.games.missions.play.kind import MissionEntry
from bot.games.missions.present.table.words import ARRIVALS, player
from bot.games.missions.rules import special
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.procedure import Arrival, FirstRoll, Procedure, Scatter, Side
from bot.games.missions.rules.table import reports
from bot.games.missions.rules.table.reports import GliderLanding, Roll
from bot.games.missions.rules.table.reserves import SURE_DICE, Arrivals
from bot.games.missions.rules.table.roles import RollOff
from bot.i18n import Domain, Listed

_ = Domain("battle")

_PURPOSES = {
    "attacker": _.lazy("Roll for attacker"),
    "choice": _.lazy("Roll-off"),
    "first-turn": _.lazy("Roll for first turn"),
}


def faces(rolled: Sequence[int], target: int = 7) -> str:
    """The dice in a line, with the successes in bold."""
    return " ".join(f"[**{face}**]" if face >= target else f"[{face}]" for face in rolled)


def _each(rolled: Sequence[int], meaning: Callable[[int], object]) -> list[str]:
    """One line for each outcome, naming by their numbers the platoons that got it."""
    groups: dict[str, list[str]] = {}
    for number, face in enumerate(rolled, 1):
        groups.setdefault(str(meaning(face)), []).append(f"{number} [{face}]")
    return [
        "• " + _.ngettext("Platoon {list}: {outcome}", "Platoons {list}: {outcome}", n, list=Listed(who), outcome=text)
        for text, who in groups.items()
        if (n := len(who))
    ]


def _procedure(entry: MissionEntry) -> Procedure | None:
    return entry.rules.procedure if entry.rules else None


def roll_off(entry: MissionEntry, roll: RollOff) -> list[str]:
    def side(seat: int, face: int) -> str:
        return f"{player(entry, seat)} [{face}]" + (f" + 1 = {face + 1}" if seat == roll.bonus else "")

    rounds = [f"{side(0, first)} · {side(1, second)}" for first, second in roll.rounds]
    lines = [f"🎲 {_PURPOSES[roll.purpose]}", *(_("{dice}: a tie, rolled again", dice=tie) for tie in rounds[:-1])]
    lines.append(rounds[-1])
    winner = player(entry, roll.winner)
    if roll.bonus is not None:
        procedure, lucky = _procedure(entry), player(entry, roll.bonus)
        if procedure and procedure.first_turn is FirstRoll.DEFENDER:
            lines.append(_("{player} adds 1 as the defender.", player=lucky))
        else:
            lines.append(_("{player} adds 1 for finishing deployment first.", player=lucky))
    if roll.purpose == "first-turn":
        lines.insert(0, "**" + _("{player} has the first turn.", player=winner) + "**")
    elif roll.purpose == "choice":
        lines.insert(0, "**" + _("{player} wins the roll-off.", player=winner) + "**")
    return lines


def _scattered(face: int) -> str:
    if face in (3, 4):
        return _("anywhere on your long edge")
    if face < 3:
        return _("within {distance} of your left corner", distance=Inches(16))
    return _("within {distance} of your right corner", distance=Inches(16))


def _airborne(entry: MissionEntry, pathfinders: bool) -> Callable[[int], str]:
    airborne = next(mission.procedure.airborne for mission in MISSIONS.values() if mission.procedure.airborne)
    own = procedure.airborne if (procedure := _procedure(entry)) else None

    def meaning(face: int) -> str:
        if pathfinders and 2 <= face <= 5:
            return _("at the Pathfinder marker")
        return _("look the die up in {source}", source=(own or airborne).entry)

    return meaning


def arrival_verdict(arrivals: Arrivals) -> str:
    if not arrivals.arrived:
        return _("No platoon arrives")
    return _.ngettext("{n} platoon arrives", "{n} platoons arrive", arrivals.arrived)


def arrival_working(entry: MissionEntry, arrivals: Arrivals) -> list[str]:
    lines = []
    if arrivals.arrival is Arrival.RESCUE:
        lines.append(_("No dice: two arrive while four or more are off the table, otherwise one."))
    elif not arrivals.faces:
        lines.append(_("Delayed Reserves are not rolled for until turn 3."))
    else:
        shown = faces(arrivals.faces, arrivals.target)
        if arrivals.target == 6:
            lines.append(_("{dice} needing 6, because of Interdiction", dice=shown))
        else:
            lines.append(_("{dice} needing {target}+", dice=shown, target=arrivals.target))
    if arrivals.guaranteed:
        lines.append(_("With {n} or more dice, one platoon always arrives.", n=SURE_DICE))
    side = Side.DEFENDER if arrivals.seat not in (None, entry.attacker) else Side.ATTACKER
    if arrivals.scatter is Scatter.SCATTERED:
        lines += _each(arrivals.entries, _scattered)
    elif arrivals.scatter is Scatter.AIRBORNE:
        lines += _each(arrivals.entries, _airborne(entry, side is Side.ATTACKER))
        if arrivals.arrived and side is Side.ATTACKER:
            lines.append(_("Glider and air-landed platoons come only after every parachute platoon."))
    procedure = _procedure(entry)
    if arrivals.arrived and procedure and (reserves := procedure.reserves_of(side)) and reserves.entry:
        lines.append(str(reserves.entry))
    if arrivals.left:
        lines.append(_.ngettext("{n} platoon is still waiting.", "{n} platoons are still waiting.", arrivals.left))
    elif arrivals.left == 0:
        lines.append(_("No reserves are left."))
    return lines


def arrivals(entry: MissionEntry, report: Arrivals) -> list[str]:
    return [f"🚚 **{ARRIVALS[report.arrival]} · {arrival_verdict(report)}**", *arrival_working(entry, report)]


def gliders(landing: GliderLanding) -> list[str]:
    search = _(
        "{dice} needing {target}+",
        dice=faces([landing.search], reports.GLIDER_FINDS_ZONE),
        target=reports.GLIDER_FINDS_ZONE,
    )
    if not landing.runs:
        missed = _("Glider platoon {n} misses the landing zone and joins the reserves", n=landing.platoon)
        return [f"🪂 **{missed}**", search]
    runs = [
        f"[{face}] " + (_("crashes after {distance}", distance=Inches(2)) if face == 1 else str(Inches(2 * face)))
        for face in landing.runs
    ]
    found = _("Glider platoon {n} finds the landing zone", n=landing.platoon)
    return [f"🪂 **{found}**", search, _("Each glider slides downwind: {runs}", runs=" · ".join(runs))]


def _quadrant(face: int) -> str:
    return _("quarter {n}", n=face) if face <= 4 else _("any quarter you choose")


def _counted(icon: str, verdict: str, roll: Roll, target: int) -> list[str]:
    return [f"{icon} **{verdict}**", _("{dice} needing {target}+", dice=faces(roll.faces, target), target=target)]


def _looked_up(entry: MissionEntry, roll: Roll) -> list[str]:
    procedure, source = _procedure(entry), None
    if procedure and procedure.landing:
        source = procedure.landing.current if roll.purpose == "current" else procedure.landing.drift
    elif procedure and procedure.airborne:
        source = procedure.airborne.wind
    names = {"wind": _("Wind direction"), "current": _("Sea current"), "drift": _("Landing craft drift")}
    where = [_("The pack lacks this table. Read it in {source}.", source=source)] if source else []
    return [f"🧭 **{names[roll.purpose]}** {faces(roll.faces)}", *where]


def roll(entry: MissionEntry, report: Roll) -> list[str]:
    def passing(target: int) -> int:
        return sum(face >= target for face in report.faces)

    total = len(report.faces)
    match report.purpose:
        case "quadrants":
            return [f"🎲 **{special.RANDOM_DEPLOYMENT.name}**", *_each(report.faces, _quadrant)]
        case "first-wave":
            return ["🪂 **" + _("The first wave comes on") + "**", *_each(report.faces, _airborne(entry, True))]
        case "bombardment":
            hits = passing(reports.BOMBARDMENT_HITS)
            verdict = _("Preliminary Bombardment · teams hit: {hits} of {total}", hits=hits, total=total)
            saves = _("The defender allocates the hits and rolls the saves. Survivors start pinned down or bailed out.")
            return [*_counted("💥", verdict, report, reports.BOMBARDMENT_HITS), saves]
        case "dawn" if passing(reports.DAWN_BREAKS):
            return _counted("🌅", _("Dawn · Day breaks"), report, reports.DAWN_BREAKS)
        case "dawn":
            return _counted("🌙", _("Dawn · It is still night"), report, reports.DAWN_BREAKS)
        case "visibility":
            seen = " · ".join(f"[{face}] **{Inches(4 * face)}**" for face in report.faces)
            return ["🔦 " + _("Night visibility: {distances}", distances=seen)]
        case "craft":
            back = passing(reports.CRAFT_RETURNS)
            verdict = _("Landing craft back with the next wave: {back} of {total}", back=back, total=total)
            stuck = [_("The others are aground until next turn.")] if back < total else []
            return [*_counted("🚤", verdict, report, reports.CRAFT_RETURNS), *stuck]
        case "crash":
            saved = passing(reports.CRASH_SAVE)
            verdict = _("Teams that survive the crash: {saved} of {total}", saved=saved, total=total)
            return _counted("💥", verdict, report, reports.CRASH_SAVE)
    return _looked_up(entry, report)
