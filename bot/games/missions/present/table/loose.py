"""The answers that need no table: who attacks, one turn's reserves, and a score."""

from collections.abc import Sequence

from bot.engine.rules import SEATS
from bot.games.missions.play.kind import MissionEntry
from bot.games.missions.present.briefs import landing_scores
from bot.games.missions.present.table import lines
from bot.games.missions.present.table.controls import company_options
from bot.games.missions.present.table.words import ARRIVALS, FORCES, TYPES, company_name, mission_name
from bot.games.missions.rules.procedure import Roles
from bot.games.missions.rules.table.reserves import Arrivals
from bot.games.missions.rules.table.roles import Company, Decision, Pair
from bot.games.missions.rules.table.scoring import LARGE_FORCE, Score
from bot.games.missions.rules.table.setup import NO_MANS_LAND
from bot.i18n import Domain
from bot.present.card import Args, Button, Card, Field, Menu, Row, Tone

_ = Domain("battle")


def _card(entry: MissionEntry, title: str, said: Sequence[str], tone: Tone, rows: Sequence[Row] = ()) -> Card:
    author = mission_name(entry.mission) if entry.mission else ""
    return Card(title, "\n".join(said), tone, author=author, footer=lines.footnotes(entry), rows=rows)


def decision_card(entry: MissionEntry) -> Card:
    """Who attacks, and why. The entry's last report must be the `Decision`."""
    decision = entry.reports[-1]
    assert isinstance(decision, Decision)
    title = "⚔️ " + _("{force} attacks", force=FORCES[decision.attacker])
    if decision.companies:
        title += f" · {TYPES[decision.companies[decision.attacker].type]}"
    earlier = lines.told(MissionEntry(entry.reports[:-1], entry.mission))
    rows = [[Button(_("Brief"), "mission.brief", (entry.mission,), emoji="🗺️")]] if entry.mission else []
    return _card(entry, title, [*filter(None, [earlier]), *lines.decision_working(entry, decision)], Tone.GOOD, rows)


def named_card(mission: str, roles: Roles) -> Card:
    if roles is Roles.AGREED:
        why = _("Agree on it before you write the lists: the attacker's is 25% larger.")
        return _card(MissionEntry((), mission), "⚔️ " + _("The players name the attacker"), [why], Tone.GOOD)
    if roles is Roles.ALLIED:
        return _card(
            MissionEntry((), mission), "⚔️ " + _("The Allies attack"), [_("The mission names its attacker.")], Tone.GOOD
        )
    roll = Button(_("Both airborne: roll"), "mission.attacker", (mission, "", "", "roll"))
    title = "⚔️ " + _("The Allied airborne force attacks")
    return _card(MissionEntry((), mission), title, [_("The mission names its attacker.")], Tone.GOOD, [[roll]])


def company_question(mission: str, companies: Sequence[Company | None]) -> Card:
    """A menu for the first company that is missing."""
    codes = [company.code if company else "" for company in companies]
    said = [f"{FORCES[seat]}: {company_name(company)}" for seat, company in enumerate(companies) if company]
    hint = _("Company") + f" · {FORCES[codes.index('')]}"
    menu = Menu(hint, "mission.companies", company_options(), (mission, *codes))
    said.append(_("Pick each company's type, with its rule on attacking if it has one."))
    return _card(MissionEntry((), mission), "⚔️ " + _("Who attacks?"), said, Tone.INFO, [menu])


def _question(mission: str, companies: Pair, title: str, text: str, answers: Sequence[tuple[str, str]]) -> Card:
    codes = [company.code for company in companies]
    buttons = [Button(label, "mission.attacker", (mission, *codes, answer)) for label, answer in answers]
    said = [*(f"{FORCES[seat]}: {company_name(companies[seat])}" for seat in SEATS), text]
    return _card(MissionEntry((), mission), title, said, Tone.WARNING, [buttons])


def fortified_question(mission: str, companies: Pair) -> Card:
    text = _(
        "Both companies are fortified, so the mission becomes No Man's Land unless one gives up its fortifications."
    )
    give_up = [(_("Give up fortifications") + f" · {FORCES[seat]}", f"give{seat}") for seat in SEATS]
    answers = [(_("Play No Man's Land"), "keep"), *give_up]
    return _question(mission, companies, f"🔀 {mission_name(NO_MANS_LAND)}", text, answers)


def right_question(mission: str, companies: Pair, seat: int) -> Card:
    text = _("That choice could change who attacks.")
    answers = [(_("Use the right"), f"use{seat}"), (_("Waive it"), f"waive{seat}")]
    return _question(mission, companies, _("Does {force} use its optional right?", force=FORCES[seat]), text, answers)


def arrivals_card(entry: MissionEntry, arrivals: Arrivals, again: Args | None) -> Card:
    """`again` are the arguments for the next turn's roll, if there is one."""
    heading = _("Turn {turn} · {side}", turn=arrivals.turn, side=ARRIVALS[arrivals.arrival])
    rows = (
        [[Button(_("Roll for turn {n}", n=arrivals.turn + 1), "mission.reserves", again, "primary")]] if again else []
    )
    tone = Tone.GOOD if arrivals.arrived else Tone.NEUTRAL
    return _card(
        entry, f"🚚 {lines.arrival_verdict(arrivals)}", [heading, *lines.arrival_working(entry, arrivals)], tone, rows
    )


def score_card(entry: MissionEntry, score: Score, *, sides_known: bool = True, small: bool = False) -> Card:
    """`small`: no size was given for a force, and a large one would score differently."""
    assumed = _("I took the force to have fewer than {n} platoons. If it had more, give `platoons`.", n=LARGE_FORCE)
    notes = [f"📋 {assumed}"] if small else []
    if sides_known:
        return _card(entry, f"🏆 {lines.score_verdict(score)}", lines.score_working(entry, score) + notes, Tone.GOOD)
    title = "🏆 " + _("The winner scores {high}–{low}", high=max(score.points), low=min(score.points))
    return _card(
        entry, title, [lines.losses_line(_("Winner"), each) for each in score.losses if each] + notes, Tone.GOOD
    )


def scoring_tables() -> Card:
    by_losses = _(
        "The winner lost no platoon: **6–1**. One: **5–2**. More: **4–3**.\n"
        "A force of {n} or more platoons ignores its first loss, as does any force in an Intense Battle.\n"
        "In a fair fight with no winner, each side scores as the loser against the other's losses.",
        n=LARGE_FORCE,
    )
    return Card(
        "🏆 " + _("Victory points"),
        _("Run `/mission score` with the winner's losses, or with what a landing force holds, and I will work it out."),
        Tone.INFO,
        [Field(_("By losses"), by_losses), Field(_("Landings, the attacker's points first"), landing_scores())],
        footer=_("Our ruling: the pack lacks the victory point table of p. 275, so this one is ours."),
    )
