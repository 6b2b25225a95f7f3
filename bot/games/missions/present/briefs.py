"""The missions to read: their list, each one's brief and its sections, and the special rules."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from bot.games.missions.present.maps import map_picture
from bot.games.missions.present.table.words import FOOTHOLDS, heading
from bot.games.missions.rules import special
from bot.games.missions.rules.catalogue import MISSIONS, of_type
from bot.games.missions.rules.mission import SIDE_NAMES, TYPE_NAMES, Mission, MissionType
from bot.games.missions.rules.procedure import Arrival, FirstRoll, Roles, Scoring, Side
from bot.games.missions.rules.special import RULES, SpecialRule, page
from bot.games.missions.rules.steps import BROKEN_COMPANY, BROKEN_COMPANY_RULING
from bot.games.missions.rules.table.scoring import Foothold
from bot.i18n import LANGUAGE_NAMES, Domain, Text, language
from bot.markup import plain_lines
from bot.matching import fold
from bot.present import paging
from bot.present.card import Button, Card, Field, Menu, Option, Row, Tone
from bot.present.paging import menus_for
from bot.present.rulings import marked, ruling
from bot.store.records import Event

_ = Domain("missions")


def bullets(lines: Iterable[object]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def _as_ours(decided: Text) -> Text:
    return _.lazy("Our ruling: {ruling}", ruling=decided)


for _decided in (
    BROKEN_COMPANY_RULING,
    *(each for one in MISSIONS.values() for each in (*one.rulings, one.end_ruling)),
):
    if _decided:
        ruling(_as_ours(_decided))


def our_rulings(rulings: Iterable[Text | None]) -> str:
    """A footnote for each point that we, and not the pack, decided."""
    return "\n".join(str(marked(_as_ours(each))) for each in dict.fromkeys(rulings) if each)


def club_fields(mission: Mission) -> list[Field]:
    words = mission.club.design.club_rules if mission.club else ""
    return [Field("📌 " + _("Club rules"), plain_lines(words))] if words else []


def _sources(rule: SpecialRule) -> str:
    return " · ".join(str(page(each.book, each.pages) if each.pages else each.book) for each in rule.sources)


def rule_field(rule: SpecialRule) -> Field:
    return Field(str(rule.name), f"{bullets(rule.points)}\n📖 {_sources(rule)}")


def rule_menus(rules: Iterable[SpecialRule], code: str) -> list[Menu]:
    options = [Option(str(rule.name), rule.key) for rule in dict.fromkeys(rules)]
    return menus_for(_("Related rules"), "mission.pick-rule", options, (code,))


def rule_card(rule: SpecialRule, code: str = "") -> Card:
    """A special rule in full. If `code` names a language, its menu answers in that one, not the reader's."""
    users = [f"{mission.number} {mission.name}" for mission in MISSIONS.values() if mission.uses(rule.key)]
    english = rule.name.said_in("en")
    return Card(
        str(rule.name) if str(rule.name) == english else f"{rule.name} ({english})",
        rule_field(rule).text,
        Tone.INFO,
        [Field(_("Used in"), " · ".join(users))] if users else [],
        footer=our_rulings([rule.ruling]),
        in_full=True,
        rows=rule_menus((RULES[key] for key in rule.related), code),
    )


def index_card() -> Card:
    ordered = sorted(RULES.values(), key=lambda rule: fold(str(rule.name)))
    menus = menus_for("", "mission.pick-rule", [Option(str(rule.name), rule.key) for rule in ordered], ("",))
    return Card(_("Special rules"), " · ".join(str(rule.name) for rule in ordered), Tone.INFO, rows=menus)


OVERVIEW = "brief"

_WHO_ATTACKS = {
    Roles.COMPANIES: _.lazy("Company types decide who attacks: `/mission attacker` works it out."),
    Roles.ALLIED: _.lazy("The Allies attack, and the Axis defends."),
}
_FIRST_TURN: dict[Side | FirstRoll, Text] = {
    Side.ATTACKER: SIDE_NAMES[Side.ATTACKER],
    Side.DEFENDER: SIDE_NAMES[Side.DEFENDER],
    FirstRoll.FINISHED_FIRST: _.lazy("Roll-off, +1 for finishing deployment first"),
    FirstRoll.DEFENDER: _.lazy("Roll-off, +1 for the defender"),
}
_ARRIVALS = {
    Arrival.NORMAL: _.lazy("{side}: rolled from turn 1"),
    Arrival.DELAYED: _.lazy("{side}: rolled from turn 3"),
    Arrival.RESCUE: _.lazy("{side}: every turn, with no roll"),
    Arrival.FLOATING: _.lazy("{side}: by landing craft"),
}


def type_line(mission: Mission) -> str:
    if mission.club:
        return _("Club mission, based on {base}", base=heading(MISSIONS[mission.key]))
    return str(TYPE_NAMES[mission.kind])


def brief_card(mission: Mission, section: str = OVERVIEW, *, fixed: bool = False) -> Card:
    """A section in the current language. With `fixed`, its buttons answer in that language, not the reader's."""
    code = language() if fixed else ""
    label, write = SECTIONS[section]
    card = write(mission)
    others = [key for key in SECTIONS if key not in (section, OVERVIEW)]
    rows: list[Row] = [
        [
            Button(str(SECTIONS[key][0]), "mission.section", (mission.reference, key, code))
            for key in (others if section == OVERVIEW else [OVERVIEW, *others])
        ],
        [
            Button(name, "mission.section", (mission.reference, section, other), emoji="🌐")
            for other, name in LANGUAGE_NAMES.items()
            if other != language()
        ],
    ]
    if section == "rules":
        related = [special.RULES[key] for rule in mission.rules for key in rule.related if not mission.uses(key)]
        rows += rule_menus(related, code)
    if section == OVERVIEW:
        return replace(card, title=heading(mission), author=type_line(mission), rows=rows)
    return replace(card, title=str(label), author=heading(mission), rows=rows)


def playable_card(mission: Mission, *, fixed: bool = False) -> Card:
    """The brief, with the offer to play it in this channel."""
    card = brief_card(mission, fixed=fixed)
    return replace(
        card, rows=[*card.rows, [Button(_("Play it here"), "mission.play", (mission.reference,), "primary")]]
    )


def _who_wins(mission: Mission) -> str:
    return f"{mission.winner} {BROKEN_COMPANY}" if mission.lost_by_breaking else str(mission.winner)


def _overview(mission: Mission) -> Card:
    steps = mission.procedure
    reserves = [str(_ARRIVALS[held.arrival].format(side=SIDE_NAMES[held.side])) for held in steps.reserves]
    fields = [
        Field(_("To win"), _who_wins(mission)),
        Field(_("First turn"), str(_FIRST_TURN[steps.first_turn]), inline=True),
        Field(str(special.RESERVES.name), "\n".join(reserves) or _("None"), inline=True),
        Field(_("Special rules"), " · ".join(str(rule.name) for rule in mission.rules) or _("None")),
        *club_fields(mission),
    ]
    ours = mission.rulings or mission.end_ruling
    return Card(
        text=f"*{mission.story}*",
        fields=fields,
        footer=_("Some details are our rulings: each section says which.") if ours else "",
        picture=map_picture(mission),
    )


def _orders(mission: Mission) -> Card:
    fields = [
        Field("⚔️ " + _("Attacker"), str(mission.attacker_orders)),
        Field("🛡️ " + _("Defender"), str(mission.defender_orders)),
    ]
    return Card(text=f"*{mission.story}*", fields=fields)


def _numbered(lines: Iterable[object]) -> str:
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))


def _setup(mission: Mission) -> Card:
    steps = mission.procedure
    lines = [str(_WHO_ATTACKS[steps.roles])] if steps.roles in _WHO_ATTACKS else []
    lines += map(steps.words, steps.setup)
    return Card(
        text=_numbered(lines) + "\n\n" + _("`/mission setup` takes two players through it step by step."),
        footer=our_rulings(mission.rulings),
        in_full=True,
        picture=map_picture(mission),
    )


def _start(mission: Mission) -> Card:
    return Card(text=_numbered(step.text for step in (*mission.procedure.start, *mission.procedure.reminders)))


def landing_scores() -> str:
    return "\n".join("**{}–{}** {}".format(*row.points, FOOTHOLDS[row]) for row in Foothold)


def _end(mission: Mission) -> Card:
    steps = mission.procedure
    if steps.by_objectives:
        score = _("By what the attacker holds, with their points first:") + "\n" + landing_scores()
    else:
        score = _("They go by the winner's lost platoons (rulebook, p. 275). `/mission score` works them out.")
    breaking = [_("A company breaks, in any turn.")] if mission.lost_by_breaking else []
    endings = [*(ending.text for ending in steps.endings), *breaking]
    fields = [
        Field(_("The battle ends when one of these happens"), bullets(endings)),
        Field(_("Who wins"), _who_wins(mission)),
        Field(str(special.VICTORY_POINTS.name), score),
    ]
    table = special.VICTORY_POINTS.ruling if steps.scoring in (Scoring.LOSSES, Scoring.INTENSE) else None
    return Card(
        fields=fields,
        footer=our_rulings([mission.end_ruling, BROKEN_COMPANY_RULING if breaking else None, table]),
        in_full=True,
    )


def _rules(mission: Mission) -> Card:
    return Card(
        text="" if mission.rules else _("None"),
        fields=[*map(rule_field, mission.rules), *club_fields(mission)],
        footer=our_rulings(rule.ruling for rule in mission.rules),
        in_full=True,
    )


SECTIONS: dict[str, tuple[Text, Callable[[Mission], Card]]] = {
    OVERVIEW: (_.lazy("Brief"), _overview),
    "orders": (_.lazy("Orders"), _orders),
    "setup": (_.lazy("Set-up"), _setup),
    "start": (_.lazy("Start"), _start),
    "end": (_.lazy("End and winner"), _end),
    "rules": (_.lazy("Special rules"), _rules),
}


def list_card(kind: MissionType | None, own: Sequence[Mission] = ()) -> Card:
    """`own` are the server's."""
    fields = [
        Field(str(name), "\n".join(f"**{mission.number}** {mission.name}" for mission in of_type(each)), inline=True)
        for each, name in TYPE_NAMES.items()
        if kind in (None, each)
    ]
    if own := [mission for mission in own if kind in (None, mission.kind)]:
        fields += paging.fields(_("This club's"), (f"**{mission.number}** {mission.name}" for mission in own))
    options = [Option(heading(each), each.reference, str(TYPE_NAMES[each.kind])) for each in (*of_type(kind), *own)]
    menus = menus_for(_("Read a brief"), "mission.pick-brief", options)
    draw = Button(_("Draw one at random"), "mission.random", (kind or "",), emoji="🎲")
    return Card(_("Missions"), fields=fields, rows=[*menus, [draw]])


def drawn_card(mission: Mission, kind: MissionType | None, entry: int) -> Card:
    said = _.ngettext(
        "{mission} is the only mission of its type · log entry {entry}",
        "{mission} was drawn from {n} missions · log entry {entry}",
        len(of_type(kind)),
        mission=f"**{mission.name}**",
        entry=entry,
    )
    return replace(playable_card(mission), content=f"🎲 {said}")


def describe_draw(event: Event) -> str:
    return _("Drew the mission {mission}.", mission=heading(MISSIONS[event.data["mission"]]))
