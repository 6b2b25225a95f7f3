"""The private panel of the assault step, its two forms, and the panel of a force's standing orders."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.games.missions.play.kind import MISSION
from bot.games.missions.present.table.words import FORCES, turn_name
from bot.games.missions.present.turn.assault_lines import GOINGS, NUMBERS, in_contact, said_parts
from bot.games.missions.present.turn.navigation import step_row
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.table.game import objections_to
from bot.games.missions.rules.table.platoons import VEHICLES, Platoon, piece_id
from bot.games.missions.rules.table.state import MissionTable, fielded
from bot.games.missions.rules.turn import assault_fire
from bot.games.missions.rules.turn.assault import Assault, Prospect, prospects
from bot.games.missions.rules.turn.assault_odds import MARGIN, Odds
from bot.games.missions.rules.turn.assault_plan import UNSAID, Charge, Said, chargers_of, may_charge
from bot.games.missions.rules.turn.assault_rounds import ATTACKER, DEFENDER, Reason
from bot.games.missions.rules.turn.going import Going
from bot.i18n import Domain, Listed, Text, number
from bot.markup import clip, plain
from bot.present.card import (
    DESCRIPTION_SIZE,
    FORM_SIZE,
    MENU_SIZE,
    Args,
    Button,
    Card,
    Form,
    Input,
    Menu,
    Option,
    Picture,
    Row,
    Tone,
)
from bot.present.rulings import ruling
from bot.tabletop.present.picture import table_picture
from bot.tabletop.present.picture.overlay import Intent, Overlay

_ = Domain("assault")

_OURS = ruling(_.lazy("The assault rules are our ruling."))

_FAILURES: dict[Reason, Text] = {
    "terror": _.lazy("Tank terror"),
    "no-contact": _.lazy("Bogged down"),
    "repelled": _.lazy("Driven back by fire"),
}


@dataclass(frozen=True, slots=True)
class Choice:
    """What a panel shows. A platoon that has not been picked is 0."""

    attacker: int = 0
    target: int = 0
    advance: bool = True
    draft: str = ""
    """The name under which `said` is kept."""
    said: Said = UNSAID

    @property
    def args(self) -> Args:
        return self.attacker, self.target, int(self.advance), self.draft

    @property
    def move(self) -> Assault:
        return Assault(self.attacker, self.target, self.said, self.advance)


def _about(chance: float) -> str:
    """Rehearsals never show that something is certain, or impossible."""
    shown = _("{n}%", n=round(100 * min(max(chance, 0.01), 0.99)))
    return "<" * (chance < 0.01) + ">" * (chance > 0.99) + shown


def _chance_to_win(odds: Odds) -> str:
    """Plain text."""
    shown = _about(odds.wins)
    return _("Chance to win: {chance}", chance=shown if shown[0] in "<>" else _("about {chance}", chance=shown))


def _odds_lines(odds: Odds) -> Iterator[str]:
    yield f"📊 **{_chance_to_win(odds)}**"
    failures = [(name, odds.fails[reason]) for reason, name in _FAILURES.items() if reason in odds.fails]
    if beaten := sum(chance for reason, chance in odds.fails.items() if reason not in _FAILURES):
        failures.append((_.lazy("Beaten in the fight"), beaten))
    yield from ["-# " + " · ".join(f"{name} {_about(chance)}" for name, chance in failures)] * bool(failures)
    own, theirs = (number(each, "0.0") for each in odds.losses)
    yield _("Teams lost, on average: yours {own}, theirs {theirs}", own=own, theirs=theirs)


def _how_simulated(odds: Odds) -> str:
    return _(
        "The odds are simulated over {times} assaults, to within {margin} points, and leave out platoon morale.",
        times=number(odds.rehearsals),
        margin=MARGIN,
    )


def _facts(prospect: Prospect) -> Iterator[str]:
    plan = prospect.plan
    if plan.gap is None:
        yield _("I cannot see your table. If it shows otherwise than this, press **Positions**.")
    elif round(plan.gap, 1) <= 0:
        yield "📏 " + _("Already in contact")
    else:
        yield "📏 " + _("A charge of {gap}″", gap=number(plan.gap, "0.#"))
    yield "🗡️ " + in_contact(plan.in_contact(ATTACKER), plan.in_contact(DEFENDER))
    if plan.engagement.terrifying:
        yield "😰 " + _("Tank terror: motivation {n}+ to charge", n=plan.engagement.parties[ATTACKER].motivation)
    if risking := sum(map(len, plan.bogging.values())):
        yield "🟤 " + _("Bogging checks: {n}", n=risking)
    if not assault_fire.missing_from(prospect.fire):
        volleys = ", ".join(_("{n} from {name}", n=each.shots, name=plain(each.shooter.name)) for each in prospect.fire)
        yield "🎯 " + (_("Defensive shots: {volleys}", volleys=volleys) if volleys else _("No defensive fire"))
    orders = {"counterattack": _("counterattacks"), "break-off": _("breaks off")}
    both = (f"{plain(each.name)} {orders[each.stance]}" for each in (plan.attacker, plan.target))
    yield "📋 " + _("If hit: {orders}", orders=" · ".join(both))
    if said := said_parts(plan.said):
        yield "✏️ " + _("By your word, which the record will show: {what}", what=" · ".join(said))


def _picture(plan: Charge) -> Picture | None:
    """A close-up, with an arrow for each team's charge."""
    if not plan.mapped or (shown := MISSION.table(plan.table)) is None:
        return None
    pieces = {team.id: shown.piece(piece_id(plan.seat, team)) for team in plan.chargers}
    arrows = [Intent(piece, "move", each.path) for each in plan.moves if (piece := pieces[each.team])]
    return table_picture(shown, side_names=MISSION.side_names(plan.table), overlay=Overlay(arrows), framed=bool(arrows))


def _between(plan: Charge) -> str:
    return f"{plan.attacker.name} → {plan.target.name}"


def _in_reach_menu(others: Sequence[Prospect]) -> Menu:
    options = [
        Option(
            _between(each.plan),
            f"{each.plan.attacker.id}.{each.plan.target.id}",
            _chance_to_win(each.odds) if each.odds else None,
        )
        for each in others[:MENU_SIZE]
    ]
    return Menu(_("Another assault in reach"), "assault.other", options)


def _platoon_menus(table: MissionTable, seat: int, choice: Choice) -> list[Menu]:
    def options(platoons: Sequence[Platoon], chosen: int) -> list[Option]:
        return [
            Option(each.name, str(each.id), _.ngettext("{n} team", "{n} teams", len(each.alive)), each.id == chosen)
            for each in platoons
        ]

    own = [each for each in table.forces[seat].roster if each.in_action and chargers_of(each)]
    own.sort(key=lambda each: not may_charge(each))
    enemies = fielded(table, 1 - seat)
    menus = [
        Menu(_("Who charges?"), "assault.attacker", options(own, choice.attacker), (choice.target,)),
        Menu(_("At which platoon?"), "assault.target", options(enemies, choice.target), (choice.attacker,)),
    ]
    return menus if own and enemies else []


def stances_button() -> Button:
    return Button(_("Standing orders"), "assault.stances", emoji="📋")


def _last_row(table: MissionTable, seat: int) -> list[Button]:
    return step_row(table, "assault") if table.battle and table.battle.active == seat else []


def _buttons(prospect: Prospect, choice: Choice, *, advised: bool) -> list[Button]:
    far = Inches(prospect.plan.table.house.consolidation)
    toggle = _("Move {far} after a win", far=far) if choice.advance else _("Stay after a win")
    return [
        Button(
            _("Charge"), "assault.roll", choice.args, "primary" if advised else "secondary", "⚔️", bool(prospect.missing)
        ),
        Button(_("Positions"), "assault.positions", choice.args, emoji="📏"),
        Button(_("Numbers"), "assault.numbers", choice.args, "primary" if prospect.missing else "secondary", "✏️"),
        Button(toggle, "assault.show", replace(choice, advance=not choice.advance).args, emoji="👣"),
        stances_button(),
    ]


def _assault_card(table: MissionTable, seat: int, choice: Choice, in_reach: Sequence[Prospect]) -> Card:
    prospect = Prospect(choice.move.planned(table, seat))
    warnings = [f"⚠️ {each}" for each in objections_to(table, seat, choice.move)]
    if prospect.odds:
        verdict = [*_odds_lines(prospect.odds)]
    else:
        wanted = " · ".join(str(NUMBERS[key]) for key in prospect.missing)
        verdict = ["❓ " + _("Some teams have no profile. Press **Numbers** and give: {wanted}.", wanted=wanted)]
    others = [each for each in in_reach if (each.move.attacker, each.move.target) != (choice.attacker, choice.target)]
    menus = [_in_reach_menu(others)] if others else []
    if not (prospect.plan.mapped and in_reach):
        menus += _platoon_menus(table, seat, choice)
    return Card(
        f"⚔️ {plain(_between(prospect.plan))}",
        "\n".join([*warnings, *verdict, "", *_facts(prospect)]),
        Tone.WARNING if warnings else Tone.INFO,
        author=turn_name(table),
        footer=f"{_how_simulated(prospect.odds)}\n{_OURS}" if prospect.odds else str(_OURS),
        picture=_picture(prospect.plan),
        rows=[
            _buttons(prospect, choice, advised=prospect.worth_trying and not warnings),
            *menus,
            _last_row(table, seat),
        ],
    )


def chosen_panel(table: MissionTable, seat: int, choice: Choice) -> Card:
    """Where only one platoon has been picked, or none, the best assault in reach that fits is filled in."""
    in_reach = prospects(table, seat)
    moves = (each.move for each in in_reach)
    fitting = (each for each in moves if choice.attacker in (0, each.attacker) and choice.target in (0, each.target))
    if not (choice.attacker and choice.target) and (best := next(fitting, None)):
        choice = Choice(best.attacker, best.target)
    if choice.attacker and choice.target:
        return _assault_card(table, seat, choice, in_reach)
    if not (menus := _platoon_menus(table, seat, choice)):
        text = _("An assault needs a platoon on the table on each side. Players name theirs with `/mission force`.")
    elif table.tabletop and not in_reach:
        text = _("No platoon that may assault is within {far} of an enemy.", far=Inches(table.house.charge))
    else:
        text = _("Pick the two platoons, and I will show the odds before any die.")
    rows: list[Row] = [*menus, [stances_button()], _last_row(table, seat)]
    return Card("⚔️ " + _("Assault"), text, Tone.INFO, author=turn_name(table), rows=rows)


def panel(table: MissionTable, seat: int) -> Card:
    return chosen_panel(table, seat, Choice())


def _count_input(key: str, label: str, platoon: str, most: int, now: int) -> Input:
    counts = sorted({*range(1, min(most, MENU_SIZE - 1)), now, most})
    options = [Option(str(each), str(each), selected=each == now) for each in counts]
    return Input(key, label, "menu", description=platoon, options=options)


def positions_form(plan: Charge, choice: Choice) -> Form:
    """What the map would say, or has said."""
    reach = Inches(plan.table.house.assault_reach)
    inputs = [
        _count_input(key, label, platoon.name, most, plan.in_contact(side))
        for key, label, platoon, most, side in (
            ("chargers", _("Your teams within {far}", far=reach), plan.attacker, len(plan.chargers), ATTACKER),
            ("defenders", _("Their teams within {far}", far=reach), plan.target, len(plan.target.alive), DEFENDER),
        )
    ]
    if not plan.mapped and any(team.kind in VEHICLES for team in plan.chargers):
        going = plan.said.going or Going.OPEN
        options = [Option(str(name), str(int(each)), selected=each is going) for each, name in GOINGS.items()]
        inputs.append(Input("going", _("The going"), "menu", options=options))
    views = {"yes": _("The charge is concealed"), "no": _("The charge is in plain view")}
    views = {"map": _("As the map shows"), **views} if plan.mapped else views
    now = {True: "yes", False: "no", None: "map" if plan.mapped else "no"}[plan.said.concealed]
    options = [Option(name, key, selected=key == now) for key, name in views.items()]
    inputs.append(Input("concealed", _("Concealment"), "menu", options=options))
    if options := [Option(each.name, str(each.id), selected=each in plan.supporting) for each in plan.other_enemies]:
        near = _("Those with a team within {far} of the charge", far=Inches(plan.table.house.defensive_fire))
        label = _("Other platoons that fire")
        inputs.append(Input("supporting", label, "menu", False, description=near, options=options, most=len(options)))
    return Form(_("After the charge"), "assault.placed", inputs, choice.args)


def numbers_form(plan: Charge, choice: Choice) -> Form:
    """What is missing comes first. Any other number overrules the profiles."""
    firing = Listed([each.name for each in assault_fire.unarmed(plan) or [plan.target]])
    hints = {
        "shots": clip(_("In all, from {platoons}", platoons=firing), DESCRIPTION_SIZE),
        "anti_tank": _("Only against armour"),
        "firepower": _("Only against armour or bulletproof cover"),
    }
    missing = Prospect(plan).missing
    keys = [*dict.fromkeys([*missing, *(key for key in NUMBERS if key in plan.said.given), *hints])][:FORM_SIZE]
    inputs = [
        Input(
            key,
            str(NUMBERS[key]),
            required=False,
            value=str(getattr(plan.said, key)) if key in plan.said.given else "",
            placeholder=_("Needed") if key in missing else _("As I work it out"),
            description=hints.get(key, ""),
            max_length=4,
        )
        for key in NUMBERS
        if key in keys
    ]
    return Form(_("Numbers"), "assault.numbered", inputs, choice.args)


def stances_card(table: MissionTable, seats: Sequence[int]) -> Card:
    """For its owner's eyes: it names secret platoons."""
    lines = [
        _(
            "So that an assault never waits for you, each platoon has standing orders. It counterattacks whenever it "
            "can, unless you pick it here to break off. You can change them at any time."
        )
    ]
    rows = list[Row]()
    for seat in seats:
        platoons = [each for each in table.forces[seat].roster if each.alive]
        options = [Option(each.name, str(each.id), selected=each.stance == "break-off") for each in platoons]
        whose = f"{FORCES[seat]} · " * (len(seats) > 1)
        leaving = Listed([f"**{plain(each.name)}**" for each in platoons if each.stance == "break-off"])
        if any(each.selected for each in options):
            lines.append(f"🏃 {whose}" + _("To break off: {platoons}", platoons=leaving))
        elif options:
            lines.append(f"⚔️ {whose}" + _("Every platoon counterattacks."))
        menu = Menu(whose + _("Platoons that break off"), "assault.stance", options, (seat,), 0, len(options))
        rows += [menu] if options else []
    if not rows:
        lines = [_("You have no named platoon to give orders to. Name yours with `/mission force`.")]
    return Card("📋 " + _("Standing orders"), "\n".join(lines), Tone.INFO, rows=rows)
