"""The buttons and menus that answer what a table is waiting for."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from bot.engine.rules import SEATS
from bot.games.missions.play.kind import MissionEntry
from bot.games.missions.present.table.ground import map_buttons, survey_of
from bot.games.missions.present.table.placing import ambuscade_buttons
from bot.games.missions.present.table.words import FOOTHOLDS, FORCES, LOST, WINS, company_name, seat_label
from bot.games.missions.rules import special
from bot.games.missions.rules.mission import SIDE_NAMES
from bot.games.missions.rules.procedure import Roles, Side, Task
from bot.games.missions.rules.table import battle
from bot.games.missions.rules.table.answers import QUESTIONS, open_answers
from bot.games.missions.rules.table.claims import forgiven
from bot.games.missions.rules.table.platoons import Location, held
from bot.games.missions.rules.table.prompt import Ask, Prompt
from bot.games.missions.rules.table.roles import COMPANIES
from bot.games.missions.rules.table.scoring import LARGE_FORCE
from bot.games.missions.rules.table.state import Battle, MissionTable
from bot.games.missions.rules.turn import preliminary
from bot.games.missions.rules.turn.harm import movable_casualties
from bot.i18n import Domain
from bot.present.card import Button, Menu, Option, Row

_ = Domain("battle")

OWN = -1
"""A control's seat argument that means the seat of whoever clicks."""

Style = Literal["primary", "secondary", "success"]

_RULES = {
    Task.PLACE_AMBUSH: (special.IMMEDIATE_AMBUSH, special.AMBUSCADE),
    Task.RANDOM_DEPLOYMENT: (special.RANDOM_DEPLOYMENT,),
    Task.NIGHT_ATTACK: (special.NIGHT_ATTACK,),
    Task.BOMBARDMENT: (special.PRELIMINARY_BOMBARDMENT,),
    Task.CURRENT: (special.AMPHIBIOUS_ASSAULT,),
    Task.WIND: (special.AIRBORNE_ASSAULT,),
}


def action_of(move: str) -> str:
    return "mission.answer" if QUESTIONS[move].at_once else "mission.step"


def _options(table: MissionTable, move: str) -> Mapping[str, Any]:
    """The legal answers to this question, by their values. Both seats share its controls."""
    return next((options for seat in SEATS if (options := open_answers(table, seat).get(move))), {})


def _button(label: object, move: str, value: str = "", seat: int = OWN, style: Style = "secondary") -> Button:
    return Button(str(label), action_of(move), (move, value, seat), style)


def _confirm(label: object, move: str, value: str) -> Button:
    """The answer that the map points to."""
    return _button(_("Confirm: {answer}", answer=label), move, value, style="success")


def _menu(hint: str, move: str, options: Sequence[Option], seat: int = OWN, prefix: str = "") -> Menu:
    return Menu(hint, action_of(move), options, (move, prefix, seat))


def _per_seat(table: MissionTable, seats: Sequence[int], label: str) -> list[tuple[str, int]]:
    """One control for both players, or one for each force when the same person runs both."""
    if not table.solo:
        return [(label, OWN)]
    return [(f"{label} · {seat_label(MissionEntry.at(table), seat)}", seat) for seat in seats]


def seal_buttons(table: MissionTable, seats: Sequence[int]) -> list[Button]:
    labels = _per_seat(table, seats, _("Seal list"))
    return [Button(label, "mission.seal", (seat,), "primary", "🔒") for label, seat in labels]


def _named(table: MissionTable) -> list[Button]:
    if table.solo:
        own, other = (_("{force} attacks", force=force) for force in FORCES)
    elif table.procedure.roles is Roles.ALLIED:
        own, other = _("I have the Allies"), _("I have the Axis")
    elif table.procedure.roles is Roles.AGREED:
        own, other = _("I attack"), _("I defend")
    else:
        own, other = _("I have the airborne force"), _("My opponent has it")
    both = [_button(_("Both airborne: roll"), "name", "roll")] if "roll" in _options(table, "name") else []
    return [_button(own, "name", "me", style="primary"), _button(other, "name", "other", style="primary"), *both]


def _answers(table: MissionTable, card: Prompt) -> list[Button]:
    def each(label: str, move: str, value: str = "") -> list[Button]:
        return [_button(text, move, value, seat) for text, seat in _per_seat(table, card.seats, label)]

    match card.ask:
        case Ask.LISTS:
            kept = any(table.forces[seat].seal for seat in card.seats)
            label = _("Go on with the league's list") if kept else _("Go on without a list")
            return [*seal_buttons(table, card.seats), _button(label, "no-list")]
        case Ask.DIE:
            fortified = each(_("Fortified company"), "fortified") if _options(table, "fortified") else []
            return [_button(_("Roll for attacker"), "die", style="primary"), *fortified]
        case Ask.NAMED:
            return _named(table)
        case Ask.FORTIFICATIONS:
            keep = _button(_("Play No Man's Land"), "keep", "yes", style="primary")
            return [keep, *each(_("Give up fortifications"), "keep", "no")]
        case Ask.RIGHT:
            return [_button(_("Use the right"), "right", "yes", style="primary"), _button(_("Waive it"), "right", "no")]
        case Ask.COUNT:
            labels = _per_seat(table, card.seats, _("Count platoons"))
            return [Button(label, "mission.count", (seat,), "primary") for label, seat in labels]
        case Ask.FINISHED_FIRST:
            sides = {Side.ATTACKER: _("Attacker finished first"), Side.DEFENDER: _("Defender finished first")}
            return [_button(label, "finished", side, style="primary") for side, label in sides.items()]
        case Ask.NIGHT:
            return [
                _button(_("Attack by day"), "night", "no", style="primary"),
                _button(_("Attack by night"), "night", "yes", style="primary"),
            ]
        case Ask.TEAMS:
            return [Button(_("Roll the bombardment"), "mission.bombard", (OWN,), "primary")]
        case Ask.REVEAL:
            return [_button(_("Ready to reveal"), "reveal", style="primary")]
        case Ask.DONE if preliminary.can_be_rolled(table):
            rolling = Button(_("Roll the saves"), "artillery.saves", style="primary", emoji="🎲")
            return [rolling, _button(_("The saves are done"), "done")]
        case Ask.DONE if table.saves_due:
            return [_button(_("The saves are done"), "done", style="primary")]
        case Ask.DONE if _options(table, "all-set"):
            return [
                *ambuscade_buttons(table),
                _button(_("Done: ready for battle"), "all-set", style="primary"),
                _button(_("Done: more to come"), "done"),
            ]
        case Ask.DONE:
            last = card.until == len(table.script)
            return [
                *ambuscade_buttons(table),
                _button(_("Start the battle") if last else _("Done"), "done", style="primary"),
            ]
    return []


def company_options() -> list[Option]:
    return [Option(company_name(company), code) for code, company in COMPANIES.items()]


def _rule_buttons(table: MissionTable, card: Prompt) -> list[Button]:
    """The special rules whose distances and saves this card's steps need."""
    needed = (rule for step in card.steps for rule in _RULES.get(step.task, ()))
    used = table.rules.rules
    return [Button(str(rule.name), "mission.rule", (rule.key,), emoji="📖") for rule in needed if rule in used]


def setup_rows(table: MissionTable, card: Prompt) -> list[Row]:
    if card.ask is Ask.COMPANY:
        hints = _per_seat(table, card.seats, _("Company"))
        return [*(_menu(hint, "company", company_options(), seat) for hint, seat in hints), map_buttons(table, card)]
    early = [_button(_("Reveal my list now"), "show-list")] if _options(table, "show-list") else []
    return [[*_answers(table, card), *early], [*map_buttons(table, card), *_rule_buttons(table, card)]]


def foothold_menu(table: MissionTable) -> Menu:
    rows = _options(table, "foothold").values()
    options = [Option(str(FOOTHOLDS[row]), row, "{}–{}".format(*row.points)) for row in rows]
    return _menu(_("What does the landing force hold?"), "foothold", options)


def winner_buttons(table: MissionTable) -> list[Button]:
    winners = _options(table, "winner").items()
    return [_button(WINS[side], "winner", value, style="primary" if side else "secondary") for value, side in winners]


def broken_buttons(table: MissionTable) -> list[Button]:
    labels = {Side.ATTACKER: _("The attacking company broke"), Side.DEFENDER: _("The defending company broke")}
    return [_button(labels[side], "broken", value) for value, side in _options(table, "broken").items()]


def play_button(state: Battle) -> Button:
    label = _("Go on with the turn") if state.played else _("Start the turn")
    return Button(label, "phase.start", (state.elapsed,), "primary", "▶️")


def turn_rows(table: MissionTable, card: Prompt) -> list[Row]:
    looks = survey_of(table)
    if card.ask is Ask.TIME_UP:
        if looks and looks.foothold:
            return [[_confirm(FOOTHOLDS[looks.foothold], "foothold", looks.foothold)], foothold_menu(table)]
        return [foothold_menu(table) if table.procedure.by_objectives else winner_buttons(table)]
    active = battle.fighting(table).active
    legal, roster = open_answers(table, active), table.forces[active].roster
    rolls = legal.get("roll", {}).values()
    may_end = card.ask is Ask.TURN and not battle.owed_withdrawal(table)
    buttons = [play_button(battle.fighting(table))] if roster else []
    buttons += [_button(_("End turn"), "turn", style="secondary" if roster else "primary")] if may_end else []
    if not roster or not all(each.profiles for each in roster):
        buttons.append(Button(_("Shoot"), "fire.panel", ("", 0), emoji="🎯"))
    if any(movable_casualties(each) and each.alive for each in roster):
        buttons.append(Button(_("Move the losses"), "fire.casualties"))
    if any(each.profiles for each in roster):
        buttons.append(Button(_("Standing orders"), "assault.stances", emoji="📋"))
    winners = legal.get("ending", {}).values()
    met = looks and looks.winner
    buttons += [(_confirm if winner is met else _button)(WINS[winner], "ending", winner) for winner in winners]
    buttons += map_buttons(table, card)
    # Named platoons are picked on their own card.
    if "ambush" in legal and not held(roster, Location.AMBUSH):
        buttons.append(_button(_("Spring an ambush"), "ambush"))
    afloat = {"out": _("Embark a platoon"), "back": _("Return a lost platoon")}
    buttons += [_button(afloat[way], "afloat", way) for way in legal.get("afloat", ())]
    if ("visibility", 1) in rolls:
        buttons.append(_button(_("Roll visibility"), "roll", "visibility.1"))
    hints = {
        "drift": _("Roll drift: how many craft are landing?"),
        "craft": _("Roll to return: how many craft are empty?"),
        "crash": _("Roll saves: how many teams crashed, commanders aside?"),
    }
    if "withdraw" in legal:
        counts = [Option(value, value) for value in legal["withdraw"]]
        return [_menu(_("How many platoons do you have on the table?"), "withdraw", counts), buttons]
    if leaving := [Option(each.platoon.name, each.key) for each in battle.platoons_to_withdraw(table)]:
        return [_menu(_("Which platoon withdraws?"), "transfer", leaving, active), buttons]
    dice = {each: [Option(str(n), str(n)) for purpose, n in rolls if purpose == each] for each in hints}
    return [buttons, *(_menu(hints[each], "roll", dice[each], prefix=f"{each}.") for each in hints if dice[each])]


def _loss_options(table: MissionTable, seat: int) -> list[Option]:
    known, won = forgiven(table, seat), bool(table.verdict and table.verdict.winner)
    options = []
    for value, (owner, losses) in _options(table, "losses").items():
        # A force of unknown size has two entries only where its size changes the score.
        large = known is None and losses.forgiven
        if owner == seat and (losses.platoons in (1, 2) if large else losses.forgiven == bool(known)):
            name, conceded = str(LOST[losses.platoons]), losses.conceded
            label = _("{losses}, of {n} or more platoons", losses=name, n=LARGE_FORCE) if large else name
            options.append(Option(label, value.removeprefix(f"{seat}."), f"{7 - conceded}–{conceded}" if won else None))
    return options


def loss_rows(table: MissionTable, card: Prompt) -> list[Row]:
    hints = {seat: _("{side}: platoons lost", side=SIDE_NAMES[table.side_of(seat)]) for seat in card.seats}
    return [_menu(hint, "losses", _loss_options(table, seat), prefix=f"{seat}.") for seat, hint in hints.items()]
