"""What a player can say ahead of its step, in private: their company, and where not to wait for them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_args

from bot.games.missions.present.table.controls import company_options
from bot.games.missions.rules.table.moves import PlanAhead
from bot.games.missions.rules.table.opening import asks_company
from bot.games.missions.rules.table.roles import COMPANIES
from bot.games.missions.rules.table.state import MissionTable, Waiver
from bot.games.missions.rules.table.waivers import on_offer
from bot.i18n import Domain
from bot.present.card import Card, Input, Menu, Option, Tone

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
    if waivers := [Option(str(_WAIVERS[key]), key, selected=key in force.waivers) for key in on_offer(table)]:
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
