"""Reports and their dice in words, for a card and for the log, and the rulings that they rest on."""

from collections.abc import Callable, Iterator, Sequence

from bot.games.missions.play.kind import MissionEntry
from bot.games.missions.present.briefs import our_rulings
from bot.games.missions.present.profiles.words import logged_edits
from bot.games.missions.present.table import forces, ground
from bot.games.missions.present.table.words import ARRIVALS, FOOTHOLDS, STAGES, WINS, company_name, heading, player
from bot.games.missions.rules import special
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.mission import SIDE_NAMES
from bot.games.missions.rules.procedure import Arrival, FirstRoll, Procedure, Scatter, Scoring, Side
from bot.games.missions.rules.steps import BROKEN_COMPANY_RULING
from bot.games.missions.rules.table import reports
from bot.games.missions.rules.table.reports import (
    Declared,
    GliderLanding,
    GroundChosen,
    Lost,
    Note,
    ObjectiveRemoved,
    PlatoonNews,
    Report,
    Roll,
    StepsDone,
    Survey,
    TurnBegan,
    Verdict,
    Withdrawal,
)
from bot.games.missions.rules.table.reserves import SURE_DICE, Arrivals, Count
from bot.games.missions.rules.table.roles import Decision, RollOff
from bot.games.missions.rules.table.scoring import Foothold, Losses, Score
from bot.i18n import Domain, Listed
from bot.markup import mention
from bot.present.rulings import ruling
from bot.store.records import Event

_ = Domain("battle")

_TYPES_RULING = ruling(_.lazy("Our ruling: tanks attack first, then mechanised, infantry and fortified companies."))
_FORTIFIED_RULING = ruling(_.lazy("Our ruling: a company without its fortifications is an infantry company."))
_ARMOUR_RULING = ruling(_.lazy("Our ruling: the armoured limit caps the defender's platoons that start on the table."))
_SCATTER_RULING = ruling(_.lazy("Our ruling: 1–2 left corner, 3–4 long edge, 5–6 right corner, from the owner's seat."))
_AMBUSH_RULING = ruling(_.lazy("Our ruling: a platoon in ambush counts as being on the table."))
_POINTS_RULING = ruling(_.lazy("Our ruling: the pack lacks the victory point table of p. 275, so this one is ours."))
_BEACH_RULING = ruling(_.lazy("Our ruling: the pack lacks this mission's table, so it uses Hit the Beach's."))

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


def _roll_off_lines(entry: MissionEntry, roll: RollOff) -> list[str]:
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


def _arrival_lines(entry: MissionEntry, report: Arrivals) -> list[str]:
    return [f"🚚 **{ARRIVALS[report.arrival]} · {arrival_verdict(report)}**", *arrival_working(entry, report)]


def _glider_lines(landing: GliderLanding) -> list[str]:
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


def _roll_lines(entry: MissionEntry, report: Roll) -> list[str]:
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


_NOTES = {
    "opened": _.lazy("🗺️ Set-up begins: {mission}."),
    "seated": _.lazy("🪑 {player} takes a seat."),
    "vacated": _.lazy("🪑 A seat is open."),
    "both-sides": _.lazy("🪑 One player runs both sides."),
    "sealed": _.lazy("🔒 {player} seals a list."),
    "sealed-again": _.lazy("🔒 {player} seals a list in place of the earlier one."),
    "no-list": _.lazy("📄 {player} plays without a sealed list."),
    "list-lost": _.lazy("⚠️ I no longer hold the list of {player}, who can seal it again or go on without."),
    "ready": _.lazy("✔️ {player} is ready."),
    "revealed": _.lazy("🔓 The list of {player} is revealed."),
    "fortified": _.lazy("🧱 {player} has a fortified company."),
    "kept-fortifications": _.lazy("🧱 {player} keeps the fortifications."),
    "gave-up-fortifications": _.lazy("🧱 {player} gives up the fortifications and counts as infantry."),
    "no-mans-land": _.lazy("🔀 **Two fortified companies: the mission is now {mission}.**"),
    "used-right": _.lazy("✔️ {player} uses the optional right."),
    "waived-right": _.lazy("✔️ {player} waives the optional right."),
    "finished-first": _.lazy("✔️ {player} finished deploying first."),
    "night-attack": _.lazy("🌙 {player} attacks by night. Platoons with only infantry may make a Spearhead move."),
    "day-attack": _.lazy("☀️ {player} attacks by day."),
    "ambush-sprung": _.lazy("🌲 {player} reveals a platoon from ambush."),
    "smoke-lifted": _.lazy("💨 The smoke that {player} laid has cleared."),
    "objective-removed": _.lazy("🚩 **{player} removes one of the objectives that the attacker placed.**"),
    "embarked": _.lazy("🚤 A platoon of the floating reserve boards its craft."),
    "refloated": _.lazy("🔁 A destroyed platoon returns to the floating reserve."),
    "stood-in": _.lazy("🛠️ An organiser acts for {player}."),
    "took-over": _.lazy("🪑 {player} takes over a seat."),
    "list-withheld": _.lazy("🔒 The list that the seat's earlier player sealed will not be revealed."),
    "broke": _.lazy("🏳️ The company of {player} breaks."),
    "scored": _.lazy("✍️ {player} entered the result."),
    "rescored": _.lazy("✍️ **{player} changed the result.**"),
    "conceded": _.lazy("🏳️ {player} conceded."),
    "default-score": _.lazy("✍️ No score was given, so I count no losses (our rule). `/mission score` corrects it."),
    "roles-unsettled": _.lazy("Nobody was the attacker yet, so the score counts {player} as the attacker."),
    "planned": _.lazy("🔒 {player} plans ahead."),
    "no-independents": _.lazy("⏭️ {player} has no independent teams or warriors to place."),
    "no-recce": _.lazy("⏭️ {player} makes no recce moves."),
    "ready-forces": _.lazy("🪖 Two ready forces are deployed. **Platoons** shows what each has."),
    "opening-fire": _.lazy("💥 The mission's opening fire has been rolled, and its losses taken off."),
    "result-agreed": _.lazy("🤝 {player} agreed."),
}
_REASONS = {
    "always-attack": _.lazy("Always Attack settles it."),
    "always-defend": _.lazy("Always Defend settles it."),
    "type": _.lazy("The company types settle it."),
    "level": _.lazy("The companies are level, so the higher die attacks."),
    "die": _.lazy("The higher die attacks."),
    "named": _.lazy("The mission names its attacker."),
    "agreed": _.lazy("The players name the attacker, whose list is 25% larger."),
}


def decision_working(entry: MissionEntry, decision: Decision) -> list[str]:
    companies = [f"{player(entry, seat)}: {company_name(each)}" for seat, each in enumerate(decision.companies or ())]
    dice = _roll_off_lines(entry, decision.roll) if decision.roll else []
    return [*companies, str(_REASONS[decision.reason]), *dice]


def _count(entry: MissionEntry, count: Count) -> list[str]:
    parts = [_("Platoons: {n}", n=count.platoons), _("In reserve: {n}", n=count.reserves)]
    if count.ambush:
        parts.append(_("In ambush: {n}", n=count.ambush))
    if count.gliders:
        parts.append(_("By glider: {n}", n=len(count.gliders)))
    lines = [f"📋 {player(entry, count.seat)} · " + " · ".join([*parts, _("To deploy: {n}", n=count.deployed)])]
    if count.armour_over is not None:
        lines.append("⚠️ " + _("Too many armoured platoons on the table: the limit is {n}.", n=count.armour_over))
    if count.no_flank:
        lines.append("⚠️ " + _("The mission expects at least one platoon in the flank attack."))
    return lines


def _withdrawal(step: Withdrawal) -> list[str]:
    working = _(
        "{platoons} on the table + {delay} on the delay counter = {total}; a platoon leaves at 5 or more.",
        platoons=step.platoons,
        delay=step.delay,
        total=step.platoons + step.delay,
    )
    if not step.withdraws:
        verdict = _("Strategic Withdrawal · No platoon leaves; the delay counter rises to {n}", n=step.delay + 1)
        return [f"⏳ **{verdict}**", working]
    skill = _(
        "If it has more teams destroyed than fighting and an enemy within {distance}, it must pass a skill test or "
        "count as destroyed.",
        distance=Inches(8),
    )
    return ["↩️ **" + _("Strategic Withdrawal · Withdraw one platoon; the delay counter is 0") + "**", working, skill]


def losses_line(who: object, losses: Losses) -> str:
    lost = "3+" if losses.platoons >= 3 else losses.platoons
    if losses.forgiven and losses.platoons:
        return _("{who} · platoons lost: {lost}, and the first does not count", who=who, lost=lost)
    return _("{who} · platoons lost: {lost}", who=who, lost=lost)


def score_verdict(score: Score) -> str:
    first, second = reversed(score.points) if score.winner is Side.DEFENDER else score.points
    return f"{WINS[score.winner]} · {first}–{second}"


def score_working(entry: MissionEntry, score: Score) -> list[str]:
    lines = []
    for place, (side, points) in enumerate(zip(Side, score.points, strict=True)):
        seat = None if entry.attacker is None else (entry.attacker + place) % 2
        name = str(SIDE_NAMES[side]) if seat is None else f"{SIDE_NAMES[side]} · {player(entry, seat)}"
        lines.append(f"{name}: **" + _.ngettext("{n} victory point", "{n} victory points", points) + "**")
    return lines + score_basis(score)


def score_basis(score: Score) -> list[str]:
    lines = [losses_line(SIDE_NAMES[side], losses) for side, losses in zip(Side, score.losses, strict=True) if losses]
    if score.foothold:
        lines.append(_("The landing force holds: {result}", result=FOOTHOLDS[score.foothold]))
    elif not any(score.losses):
        lines.append(_("The players entered this score themselves."))
    return lines


def _lines(entry: MissionEntry, report: Report) -> list[str]:
    match report:
        case Note(what, seat):
            mission = heading(entry.rules) if entry.rules else ""
            who = mention(report.user) if report.user else player(entry, seat)
            return [str(_NOTES[what].format(player=who, mission=mission))]
        case Declared(seat, company):
            return [f"📣 {player(entry, seat)}: {company_name(company)}"]
        case Decision(attacker):
            attacking, defending = player(entry, attacker), player(entry, 1 - attacker)
            verdict = _("{attacker} attacks and {defender} defends.", attacker=attacking, defender=defending)
            return [f"⚔️ **{verdict}**", *decision_working(entry, report)]
        case RollOff():
            return _roll_off_lines(entry, report)
        case StepsDone(stages):
            return ["✔️ " + _("Done: {steps}.", steps=Listed(STAGES[stage] for stage in stages))]
        case Count():
            return _count(entry, report)
        case Roll():
            return _roll_lines(entry, report)
        case TurnBegan(turn, seat):
            return ["▶️ **" + _("Turn {turn} · {side}", turn=turn, side=player(entry, seat)) + "**"]
        case Arrivals():
            return _arrival_lines(entry, report)
        case GliderLanding():
            return _glider_lines(report)
        case Withdrawal():
            return _withdrawal(report)
        case PlatoonNews():
            return [forces.news_line(entry, report)]
        case GroundChosen():
            return [ground.chosen_line(entry, report)]
        case ObjectiveRemoved():
            return [ground.removed_line(entry, report)]
        case Survey():
            return ground.survey_lines(report)
        case Verdict(winner):
            return [f"🏁 **{WINS[winner]}**"]
        case Lost(seat, losses):
            return [losses_line(player(entry, seat), losses)]
        case Score():
            return [f"🏆 **{score_verdict(report)}**", *score_working(entry, report)]


def told(entry: MissionEntry) -> str:
    return "\n".join(line for report in entry.reports for line in _lines(entry, report))


def seals_in(entry: MissionEntry) -> dict[str, str]:
    """The fingerprints of the lists that it seals, as `with_hashes` takes them."""
    notes = (each for each in entry.reports if isinstance(each, Note))
    return {f"list{note.seat + 1}": note.fingerprint for note in notes if note.fingerprint and note.seat is not None}


def describe_entry(event: Event) -> str:
    entry = MissionEntry.read(event.data)
    seals = [_("Fingerprint") + f": `{each}`" for each in seals_in(entry).values()]
    return "\n".join([told(entry), *seals, *logged_edits(event)])


def _rulings(entry: MissionEntry, report: Report) -> Iterator[str]:
    match report:
        case Decision(reason="type"):
            yield str(_TYPES_RULING)
        case Note(what="gave-up-fortifications"):
            yield str(_FORTIFIED_RULING)
        case Note(what="broke"):
            yield our_rulings([BROKEN_COMPANY_RULING])
        case Count() if report.armour_over is not None:
            yield str(_ARMOUR_RULING)
        case Arrivals(scatter=Scatter.SCATTERED) if report.entries:
            yield str(_SCATTER_RULING)
        case Withdrawal():
            yield str(_AMBUSH_RULING)
        case Survey() if any(each.near for each in report.objectives):
            yield str(ground.SURVEY_RULING)
        case Score() if any(report.losses):
            yield str(_POINTS_RULING)
        case Score() if report.foothold and entry.mission:
            if MISSIONS[entry.mission].procedure.scoring is Scoring.BEACH_BORROWED:
                yield str(_BEACH_RULING)
            elif report.foothold is Foothold.ATTACKERS:
                yield our_rulings([MISSIONS[entry.mission].end_ruling])


def footnotes(entry: MissionEntry) -> str:
    return "\n".join(dict.fromkeys(note for report in entry.reports for note in _rulings(entry, report)))
