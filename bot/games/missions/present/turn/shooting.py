"""A player's private panels for the shooting step: the whole plan, and one platoon's volley."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from math import dist
from zlib import crc32

from bot.games.missions.play.kind import MISSION
from bot.games.missions.present.table.words import turn_name
from bot.games.missions.present.turn import bombardment as shelling
from bot.games.missions.present.turn import volleys as words
from bot.games.missions.present.turn.navigation import step_row
from bot.games.missions.present.turn.words import PHASE_NAMES
from bot.games.missions.rules.table.platoons import Platoon, piece_id
from bot.games.missions.rules.table.shooting import Key
from bot.games.missions.rules.table.state import MissionTable, fielded
from bot.games.missions.rules.turn import fire_plan
from bot.games.missions.rules.turn.bombardment import Bombardment, batteries
from bot.games.missions.rules.turn.fire_plan import Fire, FireOrder, cases_of
from bot.games.missions.rules.turn.overruling import CONDITIONS, NAMES
from bot.games.missions.rules.turn.volley_odds import chances_of_losses, odds_of
from bot.games.missions.rules.turn.volleys import WorkedOut, idle_counts
from bot.i18n import Domain, Listed
from bot.markup import clip, plain
from bot.present.card import (
    DESCRIPTION_SIZE,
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

_ = Domain("fire")

_TEXT = 4000
_FULLY_TOLD = 12
"""A longer plan has one line for each volley."""
_ODDS_ROWS = 6
_OURS = ruling(_.lazy("Odds are exact, by our rulings, for each volley fired first and before platoon morale."))


def mark_of(plan: Fire) -> str:
    """Stands in a control for the proposed plan, which needs no draft, and shows whether it is still the same."""
    return f"={crc32(repr(plan).encode()):x}"


def _between(volley: WorkedOut) -> str:
    return f"**{plain(volley.shooter.name)}** → {plain(volley.target.name)}"


def _outlook(table: MissionTable, cases: Sequence[WorkedOut]) -> tuple[str, str]:
    """The chance of a loss, and the rest of the odds or why there are none. Plain text."""
    volley = cases[-1]
    if not volley.ready:
        return "—", words.still_needed(volley) if volley.missing else words.idle_reasons(idle_counts(volley))
    odds = odds_of(table, cases)
    return words.chance(odds.any_loss), words.short_odds(volley, odds)


def _plan_lines(table: MissionTable, seat: int, plan: Fire) -> Iterator[str]:
    yield from (shelling.plan_line(table, seat, each) for each in plan.bombardments)
    for order in plan.volleys:
        cases = cases_of(table, seat, order)
        chance, rest = _outlook(table, cases)
        marks = " ✏️" * bool(order.overruled.said or order.teams) + " ⚠️" * order.anyway
        yield f"🎯 {_between(cases[-1])}: {chance}{marks}"
        if len(plan.orders) <= _FULLY_TOLD:
            yield f"↳ {rest}"


def _option(table: MissionTable, seat: int, order: FireOrder | Bombardment) -> Option:
    if isinstance(order, Bombardment):
        label, said = shelling.option(table, seat, order)
        return Option(label, f"{order.shooter}.{order.target}.b", clip(said, DESCRIPTION_SIZE), emoji="💣")
    cases = cases_of(table, seat, order)
    chance, rest = _outlook(table, cases)
    label = f"{cases[-1].shooter.name} → {cases[-1].target.name}: {chance}"
    return Option(label, f"{order.shooter}.{order.target}.v", clip(rest, DESCRIPTION_SIZE), emoji="🎯")


def _other_choices(table: MissionTable, seat: int, plan: Fire) -> list[Option]:
    """As far as a menu has room: each platoon's best other target, holding its fire, and then its next best."""
    columns = list[list[tuple[int, FireOrder | Bombardment | None]]]()
    for shooter, proposals in fire_plan.proposals(table, seat).items():
        planned = plan.order_of(shooter)
        others: list[FireOrder | Bombardment | None] = [each.order for each in proposals if each.order != planned]
        columns.append([(shooter, each) for each in (*others[:1], *[None] * bool(planned), *others[1:])])
    kept = [each for row in zip_longest(*columns) for each in row if each][:MENU_SIZE]
    return [
        _option(table, seat, order)
        if order
        else Option(_("{name} holds its fire", name=table.platoon(seat, shooter).name), f"{shooter}.0.h", emoji="✋")
        for shooter, order in sorted(kept, key=lambda each: (each[0], each[1] is None))
    ]


def _intents(table: MissionTable, volley: WorkedOut, *, every_team: bool) -> list[Intent]:
    """From each team that fires to the nearest that it can hit, or only the shortest of those lines."""
    if (shown := MISSION.table(table)) is None:
        return []
    lines = dict[int, Intent]()
    for burst in volley.bursts:
        exposed = (team for team, defence in zip(volley.targets, burst.defences, strict=True) if defence)
        targets = [piece for team in exposed if (piece := shown.piece(piece_id(1 - volley.seat, team)))]
        for team in (each for each in volley.shooter.alive if each.id in burst.teams):
            if targets and (piece := shown.piece(piece_id(volley.seat, team))):
                start = piece.at
                _far, nearest = min((dist(start, each.at), place) for place, each in enumerate(targets))
                lines[team.id] = Intent(piece, "shot", (start, targets[nearest].at), targets[nearest])
    return sorted(lines.values(), key=lambda each: dist(*each.path))[: None if every_team else 1]


def _picture(table: MissionTable, intents: Sequence[Intent]) -> Picture | None:
    if (shown := MISSION.table(table)) is None:
        return None
    return table_picture(shown, side_names=MISSION.side_names(table), overlay=Overlay(intents), framed=bool(intents))


def _plan_picture(table: MissionTable, seat: int, plan: Fire) -> Picture | None:
    worked = (fire_plan.worked_out(table, seat, each) for each in plan.volleys)
    shots = [each for volley in worked for each in _intents(table, volley, every_team=False)]
    return _picture(table, [*shots, *filter(None, (shelling.intent(table, seat, each) for each in plan.bombardments))])


def _opening(table: MissionTable, plan: Fire) -> str:
    if plan.volleys:
        return _("Each chance is of destroying or bailing out at least one team.")
    if plan.orders:
        return ""
    if table.tabletop is None:
        return _("Pick who fires at whom. With no map, pick a platoon to say how its target stands.")
    return _("Nothing is planned. Pick a platoon to see what it can fire at, and why not.")


def plan_card(table: MissionTable, seat: int, plan: Fire, draft: str) -> Card:
    own, on_offer = fielded(table, seat), fire_plan.proposals(table, seat)
    lines = [_opening(table, plan), *_plan_lines(table, seat, plan)]
    waiting = [each for each in own if not plan.order_of(each.id) and not all(team.fired for team in each.manned)]
    if holding := [plain(each.name) for each in waiting if each.id in on_offer and table.tabletop]:
        lines.append("✋ " + _("Holding fire: {names}.", names=Listed(holding)))
    if unknown := [plain(each.name) for each in waiting if each.id not in on_offer and not each.profiles]:
        lines.append("❔ " + _("With no profiles, pick these to give their numbers: {names}.", names=Listed(unknown)))
    label = _("Fire all ({n})", n=len(plan.orders)) if plan.orders else _("Finish shooting")
    buttons = [Button(label, "volley.fire", (draft,), "primary")]
    buttons += [shelling.open_button()] if batteries(table, seat) else []
    platoons = [Option(each.name, str(each.id)) for each in own]
    choices = _other_choices(table, seat, plan)
    return Card(
        f"🎯 {PHASE_NAMES['shooting']}",
        clip("\n".join(filter(None, lines)), _TEXT),
        Tone.INFO,
        author=turn_name(table),
        footer=str(_OURS),
        picture=_plan_picture(table, seat, plan),
        rows=[
            Menu(_("Other targets, the best first"), "volley.choose", choices, (draft,), most=len(choices)),
            Menu(_("One platoon's working and numbers"), "volley.platoon", platoons, (draft,)),
            buttons,
            step_row(table, "shooting"),
        ],
    )


def panel(table: MissionTable, seat: int) -> Card:
    plan = fire_plan.proposed(table, seat)
    return plan_card(table, seat, plan, mark_of(plan))


def _target_options(table: MissionTable, seat: int, shooter: Platoon, chosen: int | None) -> list[Option]:
    proposals = fire_plan.proposals(table, seat).get(shooter.id, ())
    worth = {each.order.target: each.worth for each in proposals if isinstance(each.order, FireOrder)}
    options = []
    for target in sorted(fielded(table, 1 - seat), key=lambda each: -worth.get(each.id, 0)):
        chance, rest = _outlook(table, cases_of(table, seat, FireOrder(shooter.id, target.id)))
        options.append(
            Option(f"{target.name}: {chance}", str(target.id), clip(rest, DESCRIPTION_SIZE), target.id == chosen)
        )
    return options


def _volley_lines(table: MissionTable, seat: int, order: FireOrder, cases: Sequence[WorkedOut]) -> list[str]:
    volley = cases[-1]
    lines = [_between(volley), *(f"⚠️ {each}" for each in Fire((order,)).objections(table, seat))]
    if volley.missing:
        return [*lines, words.still_needed(volley), *words.overruled_lines(order.overruled)]
    odds = words.odds_lines(volley, odds_of(table, cases)) if volley.ready else []
    return [*lines, *odds, "", *words.working_lines(volley)]


def _settings(volley: WorkedOut, order: FireOrder, args: Args) -> list[Row]:
    said, applies = order.overruled.said, {"side": volley.at_armour, "bulletproof": volley.pinnable}
    conditions = [
        Option(str(name), key, selected=bool(said.get(key, key in volley.conditions)))
        for key, name in CONDITIONS.items()
        if applies.get(key, True)
    ]
    free = [each for each in volley.shooter.manned if not each.fired][:MENU_SIZE]
    teams = [Option(each.name, str(each.id), selected=each.id in order.teams) for each in free] if free[1:] else []
    return [
        Menu(_("How the target stands"), "volley.conditions", conditions, args, fewest=0, most=len(conditions)),
        Menu(_("Only some of its teams fire"), "volley.teams", teams, args, fewest=0, most=len(teams)),
    ]


def platoon_card(table: MissionTable, seat: int, plan: Fire, draft: str, shooter: int) -> Card:
    platoon, order, args = table.platoon(seat, shooter), plan.order_of(shooter), (draft, shooter)
    rows, buttons, picture = list[Row](), list[Button](), None
    if isinstance(order, FireOrder):
        volley = (cases := cases_of(table, seat, order))[-1]
        lines, rows = _volley_lines(table, seat, order, cases), _settings(volley, order, args)
        numbers = Button(_("Change numbers"), "volley.numbers", args, emoji="✏️")
        now = Button(_("Fire this now"), "volley.now", args, "primary")
        buttons = [now, numbers] if volley.ready else [replace(numbers, style="primary")]
        picture = _picture(table, _intents(table, volley, every_team=True))
    else:
        lines = [shelling.plan_line(table, seat, order) if order else _("It holds its fire. Pick a target for it.")]
    buttons += [Button(_("Hold fire"), "volley.hold", args, emoji="✋")] if order else []
    buttons.append(Button(_("Back to the plan"), "volley.plan", (draft,)))
    targets = _target_options(table, seat, platoon, order.target if isinstance(order, FireOrder) else None)
    return Card(
        f"🎯 {PHASE_NAMES['shooting']}",
        "\n".join(lines),
        Tone.INFO,
        author=platoon.name,
        footer=str(_OURS),
        picture=picture,
        rows=[Menu(_("At which platoon?"), "volley.target", targets, args), *rows, buttons],
    )


def odds_card(table: MissionTable, seat: int, order: FireOrder) -> Card:
    cases = cases_of(table, seat, order)
    lines, losses = _volley_lines(table, seat, order, cases), chances_of_losses(table, cases) if cases[-1].ready else []
    first = max(0, round(sum(losses)) - _ODDS_ROWS // 2 - 1)
    lines += [""] + [
        _("{n} or more destroyed: **{chance}**", n=n, chance=words.chance(each))
        for n, each in list(enumerate(losses, 1))[first : first + _ODDS_ROWS]
    ]
    return Card("📊 " + _("Odds of the volley"), "\n".join(lines).strip(), Tone.INFO, footer=str(_OURS))


def numbers_form(table: MissionTable, seat: int, order: FireOrder, args: Args) -> Form:
    """An empty field stays as it was worked out."""
    volley = fire_plan.worked_out(table, seat, replace(order, overruled=order.overruled.with_numbers({})))
    keys: list[Key] = ["armour", "anti_tank"] if volley.at_armour else ["save"]
    hints: dict[Key, str] = {"hit": _("With its modifiers, such as 4+")}
    hints |= {} if volley.at_armour else {"firepower": _("Only if the target is in bulletproof cover")}
    inputs = [
        Input(
            key,
            str(NAMES[key]),
            required=key in volley.missing,
            value=str(order.overruled.said.get(key, "")),
            placeholder=str(volley.numbers.get(key, "")),
            description=hints.get(key, ""),
            max_length=12,
        )
        for key in ("shots", "hit", *keys, "firepower")
    ]
    return Form(volley.shooter.name, "volley.numbered", inputs, args)
