"""What a kept turn is waiting for: in words, as controls and on the map. The status and the digest share it."""

from dataclasses import replace

from bot.engine.rules import SEATS
from bot.games.skirmish.play.bot_seat import bot_is_next
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.secret_orders import sides_with_orders
from bot.games.skirmish.present.results import heading, outcome_of
from bot.games.skirmish.present.squads.words import side_title, squad_called, unit_option
from bot.games.skirmish.present.turn import scenario, the_bot
from bot.games.skirmish.present.turn.sentences import COLOURS, stated_words
from bot.games.skirmish.present.working import working
from bot.games.skirmish.rules.map.pieces import table_of
from bot.games.skirmish.rules.rolling import KEEP, LEAVE
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.turn.needs import awaits_a_player, need_of, present, ready, round_of
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS, in_objective, objective_of
from bot.games.skirmish.rules.turn.state import Action, Numbers
from bot.games.skirmish.rules.turn.verbs import NUMBERS, VERBS
from bot.i18n import Domain, Listed
from bot.markup import plain
from bot.play.game import Game
from bot.present.card import Button, Menu, Row
from bot.tabletop.rules.grid import square_name

_ = Domain("digest")

_NEEDS = {
    "first": _.lazy("{squad}: you have the initiative. Who acts first?"),
    "act": _.lazy("{squad}: your action."),
    "react": _.lazy("{squad}: do you react?"),
    "reroll": _.lazy("{squad}: you have a re-roll."),
    "morale": _.lazy("{squad}: test your morale."),
    "deploy": _.lazy("{squad}: you have no unit on the table."),
    "go": _.lazy("{squad}: the turn is ready to go on."),
}


def turn_title(skirmish: Skirmish, number: int) -> str:
    now = round_of(skirmish)
    if now.scenario:
        return f"{SCENARIOS[now.scenario].name} · " + _("Turn {n} of {last}", n=number, last=now.numbers.turns)
    return _("Turn {n}", n=number)


def changed_numbers(skirmish: Skirmish) -> list[str]:
    """Those that are not the usual ones, which whoever joins has not been asked about."""
    numbers = round_of(skirmish).numbers
    usual = Numbers(turns=numbers.turns)
    changed = [key for key in NUMBERS if getattr(numbers, key) != getattr(usual, key)]
    return ["📏 " + " · ".join(f"{NUMBERS[key][0]}: **{getattr(numbers, key)}**" for key in changed)] if changed else []


def action_words(skirmish: Skirmish, action: Action) -> str:
    unit, enemy = skirmish.unit(action.unit), skirmish.unit(action.enemy)
    name, target = (f"**{plain(each.name)}**" if each else "" for each in (unit, enemy))
    if action.at and not target and skirmish.tabletop:
        target = square_name(table_of(skirmish), action.at)
    said = VERBS[action.verb].told.format(name=name, enemy=target or _("the nearest enemy"))
    stated = "" if skirmish.tabletop else stated_words(action.cover, action.bonus)
    return f"{said} · 📍 {plain(action.place)}{stated}" if action.place else f"{said}{stated}"


def _side_line(game: Game, side: int) -> str:
    skirmish = game.state_of(SKIRMISH)
    now = round_of(skirmish)
    parts = [_("to act: {left} of {all}", left=len(ready(skirmish, side)), all=len(present(skirmish, side)))]
    if objective := objective_of(skirmish):
        parts.append(_("in the circle: {n}", n=in_objective(skirmish, objective)[side]))
    parts += [_("initiative")] * (now.initiative == side) + [_("orders sent")] * (side in sides_with_orders(game))
    return f"{COLOURS[side]} {plain(side_title(skirmish, side))} · {' · '.join(parts)}"


def need_line(skirmish: Skirmish) -> str:
    if bot_is_next(skirmish):
        return the_bot.next_line(skirmish)
    need = need_of(skirmish)
    if awaits_a_player(skirmish, need.side):
        squad = f"**{plain(side_title(skirmish, need.side))}**"
        return _("{squad}: the seat is free, and the turn waits for whoever joins.", squad=squad)
    name = skirmish.squads[need.side].title or side_title(skirmish, need.side) * (len(skirmish.players) == 1)
    return str(_NEEDS[need.what].format(squad=squad_called(name, skirmish.player(need.side))))


def waiting_lines(game: Game, *, call: str | None = None, told: bool = False) -> list[str]:
    """A digest gives its own `call`, and has no line a side. `told` says that the declared actions stand above."""
    skirmish = game.state_of(SKIRMISH)
    now, lines = round_of(skirmish), []
    if need_of(skirmish).what == "react" and not told:
        lines += [action_words(skirmish, each) for each in now.declared]
    if said := need_line(skirmish) if call is None else call:
        lines.append(f"▶️ {said}")
    if now.tests and (choice := now.tests[0].choice):
        request = now.tests[0].request
        lines.append(f"**{heading(request)}** · {Listed(choice.reasons)}")
        names = [plain(unit.name) if (unit := skirmish.unit(each)) else "" for each in now.tests[0].units]
        lines += working(request, choice.standing, names=names)
        if not request.more:  # Those are listed in their order.
            lines.append(_("As it stands: **{outcome}**", outcome=outcome_of(request, choice.standing.outcome).name))
    return [*lines, *(_side_line(game, side) for side in SEATS if call is None)]


def orders_button() -> Button:
    return Button(_("Orders"), "turn.orders", emoji="📜")


def by_hand_button() -> Button:
    return Button(_("Keep the turn by hand"), "turn.by_hand")


def act_menu(skirmish: Skirmish, side: int) -> Menu:
    return Menu(_("Act with…"), "turn.unit", [unit_option(skirmish, unit) for unit in ready(skirmish, side)])


def waiting_rows(skirmish: Skirmish, *more: Button) -> list[Row]:
    need, now = need_of(skirmish), round_of(skirmish)
    rows: list[Row] = []
    match need.what:
        case _ if bot_is_next(skirmish):
            buttons = [the_bot.next_button(skirmish)]
        case _ if awaits_a_player(skirmish, need.side):
            buttons = []
        case "deploy" if skirmish.squads[need.side].units:
            buttons = [Button(_("Deploy"), "squad.deploy", style="primary", emoji="🪖")]
        case "deploy":
            buttons = [
                Button(_("Add a model"), "squad.form", ("model", 0, "")),
                Button(_("Import a list"), "squad.lists", (0,)),
            ]
        case "first":
            buttons = [
                Button(_("I act first"), "turn.first", (1,), "primary"),
                Button(_("They do"), "turn.first", (0,)),
            ]
        case "act":
            rows, buttons = [act_menu(skirmish, need.side)], [Button(_("No more actions"), "turn.pass")]
        case "react":
            done = _("No more reactions") if len(now.declared) > 1 else _("Let it go")
            buttons = [Button(_("React"), "turn.react", style="primary"), Button(done, "turn.let_go")]
        case "reroll" if choice := now.tests[0].choice:
            dice = (
                Button(_("Re-roll the {face}", face=face), "turn.reroll", (at,), "primary")
                for at, face in enumerate(choice.faces)
            )
            rows = [[each for at, each in enumerate(dice) if at in choice.allowed]]
            keep = Button(_("Keep the roll"), "turn.reroll", (KEEP,), "success")
            buttons = [keep, Button(_("Let the bot choose"), "turn.reroll", (LEAVE,))]
        case "morale":
            buttons = [
                Button(_("Test the squad's morale"), "turn.morale", style="danger", emoji="🚨"),
                Button(_("Who is near a leader?"), "squad.leaders", (need.side,), emoji="⭐"),
            ]
        case _:
            buttons = [Button(_("Carry on"), "turn.go", style="primary")]
    others = [Button(_("Play both sides"), "skirmish.both")] if awaits_a_player(skirmish, 1) else []
    others += scenario.own_squad_buttons(skirmish)
    others += [by_hand_button()] if now.undecided == need.side else []
    return [*rows, [*buttons, replace(orders_button(), style="success"), *more, *others]]
