"""The forms and private menus of the set-up, and reading what is given in them."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_args

from bot.errors import Refusal
from bot.games.missions.present.table.controls import company_options
from bot.games.missions.present.table.words import TYPES
from bot.games.missions.rules import special
from bot.games.missions.rules.procedure import Share, Side
from bot.games.missions.rules.table.bounds import MAX_GLIDERS
from bot.games.missions.rules.table.moves import PlanAhead
from bot.games.missions.rules.table.platoons import Location, Role
from bot.games.missions.rules.table.prompt import waivers_on_offer
from bot.games.missions.rules.table.reserves import ARMOUR_LIMITS, ForceNumbers, allowed_in_reserve
from bot.games.missions.rules.table.roles import COMPANIES, CompanyType
from bot.games.missions.rules.table.setup import asks_company
from bot.games.missions.rules.table.state import MissionTable, Waiver
from bot.i18n import Domain
from bot.integers import read_count
from bot.present.card import Card, Form, Input, Menu, Option, Tone

_ = Domain("battle")

_WAIVERS = {
    "independents": _.lazy("No independent teams or warriors to place later"),
    "recce": _.lazy("No recce moves"),
    "reveal": _.lazy("Open my list after deployment without asking"),
}


def plan_inputs(table: MissionTable, seat: int) -> list[Input]:
    force, inputs = table.forces[seat], []
    if asks_company(table, seat):
        code = force.pledged and force.pledged.code
        companies = [replace(each, selected=each.value == code) for each in company_options()]
        hint = _("Secret until both lists are in.")
        inputs.append(Input("company", _("Your company"), "menu", required=False, description=hint, options=companies))
    if waivers := [Option(str(_WAIVERS[key]), key, selected=key in force.waivers) for key in waivers_on_offer(table)]:
        label, hint = _("Steps that need not wait for you"), _("By post, each saves up to a day.")
        inputs.append(Input("waivers", label, "menu", False, description=hint, options=waivers, most=len(waivers)))
    return inputs


def read_plan(answers: Mapping[str, Any]) -> PlanAhead:
    company = next((COMPANIES[code] for code in answers.get("company", ()) if code in COMPANIES), None)
    waivers = [key for key in get_args(Waiver) if key in answers["waivers"]] if "waivers" in answers else None
    return PlanAhead(company, waivers)


def plan_menus(table: MissionTable, seat: int) -> list[Menu]:
    return [
        Menu(each.label, "mission.planned", each.options, (seat, each.key), int(each.key == "company"), each.most)
        for each in plan_inputs(table, seat)
    ]


def plan_card(table: MissionTable, seat: int) -> Card:
    text = _("Say it now, and the set-up will not wait for you at those steps. Your opponent sees it only then.")
    return Card("⏭️ " + _("Plan ahead"), text, Tone.INFO, rows=plan_menus(table, seat))


def _number(key: str, label: str, hint: str = "", *, required: bool = False, value: str = "") -> Input:
    return Input(key, label, required=required, value=value, description=hint, max_length=4)


def _reserve_inputs(share: Share | None) -> list[Input]:
    label = _("Platoons in reserve")
    match share:
        case Share.AT_LEAST_HALF:
            return [_number("reserves", label, _("At least half. Leave it empty for the fewest allowed."))]
        case Share.UP_TO_HALF:
            return [_number("reserves", label, _("From one up to half, for the flank attack. Empty for one."))]
        case Share.UNFORTIFIED:
            return [_number("reserves", label, _("All that are not fortified platoons."), required=True)]
        case Share.MOBILE:
            return [
                _number("vehicles", _("Platoons with vehicles"), _("Only one of them may deploy."), required=True),
                _number("reserves", label, _("Leave it empty for the fewest allowed.")),
            ]
    return []


def _named_inputs(table: MissionTable, seat: int) -> list[Input]:
    """The platoons to hold back, picked by name."""
    procedure, side = table.procedure, table.side_of(seat)
    options = [Option(each.name, str(each.id)) for each in table.forces[seat].roster if each.counts]

    def menu(post: Location, label: str, hint: str = "", most: int = len(options)) -> Input:
        most = min(most, len(options))
        return Input(f"in_{post}", label, "menu", required=False, description=hint, options=options, most=most)

    inputs = []
    if reserves := procedure.reserves_of(side):
        allowed = allowed_in_reserve(reserves.share, ForceNumbers(len(options)))
        hint = _("From {fewest} to {most}.", fewest=allowed[0], most=allowed[-1])
        inputs.append(menu(Location.RESERVE, _("Platoons in reserve"), hint))
    if side is Side.DEFENDER and (ambush := procedure.ambush):
        hint = _("At most {n}, out of those that are not in reserve.", n=ambush.most)
        inputs.append(menu(Location.AMBUSH, _("Platoons in ambush"), hint, ambush.most))
    if side is Side.ATTACKER and procedure.airborne:
        inputs.append(menu(Location.GLIDERS, str(special.COUP_DE_MAIN.name), most=MAX_GLIDERS))
    return inputs


def count_form(table: MissionTable, seat: int) -> Form:
    procedure, side, company = table.procedure, table.side_of(seat), table.forces[seat].company
    reserves = procedure.reserves_of(side)
    inputs = [_number("platoons", _("Platoons in your force"), required=True)]
    inputs += _reserve_inputs(reserves.share if reserves else None)
    if side is Side.ATTACKER and procedure.airborne:
        hint = _("The gliders of each such platoon: “3 2” is two platoons. Empty for none.")
        inputs.append(Input("gliders", _("Coup-de-main gliders"), required=False, description=hint, max_length=40))
    if side is Side.DEFENDER:
        if (ambush := procedure.ambush) and ambush.fewest < ambush.most:
            hint = _("At most {n}, out of those that are not in reserve.", n=ambush.most)
            inputs.append(_number("ambush", _("Platoons in ambush"), hint, value=str(ambush.fewest)))
        if procedure.armour_limit and (company is None or company.type in ARMOUR_LIMITS):
            hint = _("At most {n}.", n=ARMOUR_LIMITS[company.type]) if company else ""
            inputs.append(_number("armoured", _("Armoured platoons not in reserve"), hint))
        if procedure.armour_limit and company is None:
            options = [Option(str(name), type_) for type_, name in TYPES.items()]
            inputs.append(Input("company", _("Company"), "menu", required=False, options=options))
    if any(each.counts for each in table.forces[seat].roster):
        inputs = [*_named_inputs(table, seat), *(each for each in inputs if each.key in ("gliders", "company"))]
    return Form(_("Count platoons"), "mission.counted", inputs, (seat,))


def read_number(typed: str) -> int | None:
    """The number typed in a field, or None if it is empty."""
    return read_count(typed, 9999) if typed.strip() else None


def read_force_numbers(answers: Mapping[str, Any]) -> ForceNumbers:
    def number(key: str) -> int | None:
        return read_number(answers.get(key, ""))

    gliders = tuple(filter(None, map(read_number, re.split(r"[\s,;+/]+", answers.get("gliders", "")))))
    if len(gliders) > MAX_GLIDERS or max(gliders, default=0) > MAX_GLIDERS:
        raise Refusal(
            _.lazy("I land up to {most} platoons of up to {most} gliders each. Write them as “3 2”.", most=MAX_GLIDERS)
        )
    company = next((type_ for type_ in CompanyType if type_ in answers.get("company", ())), None)
    vehicles, armoured = number("vehicles") or 0, number("armoured") or 0
    return ForceNumbers(
        number("platoons") or 0, number("reserves"), number("ambush"), vehicles, armoured, gliders, company
    )


def read_picks(answers: Mapping[str, Any]) -> dict[Location, list[int]] | None:
    """The platoons picked for each post. None for a form that asked for numbers."""
    if "platoons" in answers:
        return None
    return {post: [read_count(value) for value in answers.get(f"in_{post}", ())] for post in Location}


def bombardment_form(seat: int, table: MissionTable | None = None) -> Form:
    roster = table.force_of(Side.DEFENDER).roster if table and table.tabletop else ()
    exposed = sum(len(each.alive) for each in roster if each.role is Role.PLATOON and each.post is Location.TABLE)
    hint = _("Leave out warriors and independent teams.")
    teams = _number("teams", _("Defending teams on the table"), hint, required=True, value=str(exposed or ""))
    return Form(str(special.PRELIMINARY_BOMBARDMENT.name), "mission.bombarded", [teams], (seat,))


def seal_form(table: MissionTable, seat: int) -> Form:
    inputs = [
        Input("text", _("Type or paste your list"), "paragraph", required=False, max_length=4000),
        Input("file", _("Or attach it"), "file", required=False, description=_("Any kind of file, up to 5 MB.")),
    ]
    return Form(_("Seal list"), "mission.sealed", [*inputs, *plan_inputs(table, seat)], (seat,))
