"""The private panels of a turn: picking an action or a reaction, and a player's orders."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from bot.games.skirmish.ai.reasons import worded
from bot.games.skirmish.play.secret_orders import OrdersDraft
from bot.games.skirmish.present.squads.words import glance, side_title, symbol_of, unit_option
from bot.games.skirmish.present.turn.hints import orders_hints
from bot.games.skirmish.present.turn.pictures import orders_picture
from bot.games.skirmish.present.turn.the_bot import suggest_buttons
from bot.games.skirmish.present.turn.waiting import act_menu, action_words, orders_button
from bot.games.skirmish.rules.map.pieces import piece_id
from bot.games.skirmish.rules.squads.armoury import profile_of
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.terrain import COVERS
from bot.games.skirmish.rules.turn import reading
from bot.games.skirmish.rules.turn.allowed import can_lie, planned_path, stride_of
from bot.games.skirmish.rules.turn.arms import bonuses_in
from bot.games.skirmish.rules.turn.cautions import Caution
from bot.games.skirmish.rules.turn.defaults import HABITS
from bot.games.skirmish.rules.turn.needs import edition_of, present, ready, round_of
from bot.games.skirmish.rules.turn.options import Options, may_head_for, verbs_for
from bot.games.skirmish.rules.turn.orders import (
    ASKS,
    TRIGGERS,
    Orders,
    awaited_units,
    is_over,
    still_to_tell,
    unordered,
)
from bot.games.skirmish.rules.turn.places import Places
from bot.games.skirmish.rules.turn.reading import MAX_TEXT, OBJECTIVE
from bot.games.skirmish.rules.turn.state import MAX_PLACE, Action, Verb
from bot.games.skirmish.rules.turn.verbs import VERBS, arm_of
from bot.i18n import Domain, Text, percent
from bot.markup import clip, plain, quote
from bot.present.card import FIELD_SIZE, MENU_SIZE, Button, Card, Field, Form, Input, Menu, Option, Picture, Row, Tone
from bot.present.paging import chunks
from bot.tabletop.present.panels import nearest_cover, nearest_options
from bot.tabletop.present.words import distance
from bot.tabletop.rules.grid import COMPASS, square_name
from bot.tabletop.rules.measures import toward
from bot.tabletop.rules.model import Piece, Tabletop

_ = Domain("orders")

When = Literal["now", "order"]
TYPED, BACK, THEN_PRONE, THROUGH, REMOVE = "typed", "back", "then-prone", "through", "remove"
"""Values in a unit's last menu. Its others are `verb.target` or a standing reaction's key."""
REST = "rest"
"""In the menu of units: all that have no orders."""

_MOVES: tuple[Verb, ...] = ("run", "move", "move-shoot")
_FOR_ALL: tuple[Verb, ...] = ("shoot", "hide", "prone", "stand", "board", "dismount", "wait")


def units_card(skirmish: Skirmish, side: int) -> Card:
    text = _("Pick a unit to act now, or give them all orders and save the waiting.")
    return Card("🎯 " + _("Your action"), text, Tone.INFO, rows=[act_menu(skirmish, side), [orders_button()]])


def reactions_card(skirmish: Skirmish, units: Sequence[Unit], shooters: Sequence[Unit]) -> Card:
    """`units` may react, and `shooters` are those of them that the map gives a shot."""
    now = round_of(skirmish)
    room = min(len(shooters), 1 + now.numbers.reactions - len(now.declared))
    lines = [action_words(skirmish, each) for each in now.declared]
    lines.append("*" + _("A unit that reacts uses up its action for this turn.") + "*")
    rows = [
        Menu(_("Open fire with…"), "turn.fire", [unit_option(skirmish, each) for each in shooters], most=room),
        Menu(_("Choose a reaction for…"), "turn.unit", [unit_option(skirmish, each) for each in units]),
    ]
    return Card("↪️ " + _("React"), "\n".join(lines), Tone.INFO, rows=rows)


def _common_places(skirmish: Skirmish) -> list[Option]:
    """Those that mean something for any unit."""
    options = [Option(str(OBJECTIVE).capitalize(), str(OBJECTIVE), emoji="🎯")] * bool(round_of(skirmish).scenario)
    options += [Option(_("The nearest cover"), str(reading.COVER), emoji="🌿")] * bool(
        skirmish.tabletop and skirmish.tabletop.features
    )
    return [*options, Option(_("Away from the enemy"), str(reading.BACK), emoji="◀️")]


def _places(skirmish: Skirmish, table: Tabletop, piece: Piece, stride: int) -> list[Option]:
    """Each value is the place as a player would type it."""
    enemies = [each for each in table.pieces if each.seat not in (None, piece.seat)]
    named = [*nearest_cover(table, piece)[:9], *nearest_options(table, piece, enemies, 5)]
    options = _common_places(skirmish)
    options += {each.label: Option(each.label, each.label, each.description) for each in named}.values()
    for way in COMPASS.values():
        if table.holds(toward(piece.at, (piece.at[0] + way.across, piece.at[1] + way.down), table.from_cm(stride))):
            options.append(Option(str(way.name), f"{stride} cm {way.name}", emoji=way.arrow))
    return options


def _move_menu(ways: Places, unit: Unit, piece: Piece, verb: Verb, when: When) -> Menu:
    """A shaken man is offered only the places that he may make for."""
    stride = stride_of(ways.skirmish, unit, verb)
    places = _places(ways.skirmish, ways.table, piece, stride)
    if unit.shaken and not unit.vehicle:
        places = [each for each in places if may_head_for(ways, unit, verb, each.value)]
    name = _("{action}, {distance} toward…", action=VERBS[verb].name, distance=distance(stride, "cm"))
    return Menu(name, "turn.go_to", places, (when, unit.id, verb))


def move_menus(skirmish: Skirmish, table: Tabletop | None, unit: Unit, when: When) -> list[Menu]:
    """One for each way that it can move on the map. It tries a shaken man's routes, so call it off the event loop."""
    if not (table and (piece := table.piece(piece_id(unit)))):
        return []
    ways, verbs = Places(skirmish, table), verbs_for(skirmish, unit)
    return [_move_menu(ways, unit, piece, verb, when) for verb in _MOVES if verb in verbs]


def _triggers() -> list[Option]:
    return [Option(str(name), key, str(meaning), emoji="👁️") for key, (name, meaning) in TRIGGERS.items()]


def _amendments(skirmish: Skirmish, unit: Unit, orders: Orders) -> list[Option]:
    """What can be added to the orders that it has, or done with them."""
    (action, watch), options = orders.of(unit.id), []
    if edition_of(skirmish) > 2:
        if action and action.verb in ("move", "run") and not action.prone and can_lie(unit):
            options.append(Option(_("Go prone after that move"), THEN_PRONE, emoji="🔻"))
        if skirmish.tabletop and orders.through_friends([unit.id]) != orders:
            options.append(Option(_("Fire even through friends"), THROUGH, emoji="⚠️"))
    return [*options, *[Option(_("Remove its orders"), REMOVE, emoji="🗑️")] * bool(action or watch)]


def _last_menu(skirmish: Skirmish, unit: Unit, actions: Sequence[Action], orders: Orders | None) -> list[Option]:
    def option(action: Action) -> Option:
        doing, second = VERBS[action.verb], skirmish.unit(action.enemy)
        label = f"{doing.name}: {second.name}" if second else str(doing.name)
        return Option(label, f"{action.verb}.{action.enemy or 0}", emoji=doing.emoji)

    first, last = [], [Option(_("Type it…"), TYPED, _("Any action, place, weapon or cover"), emoji="📝")]
    if orders:
        first = [*_triggers() * (not unit.shaken or unit.vehicle), *_amendments(skirmish, unit, orders)]
        last.append(Option(_("Back to my orders"), BACK, emoji="◀️"))
    return [*first, *map(option, actions[: MENU_SIZE - len(first) - len(last)]), *last]


def unit_panel(
    skirmish: Skirmish,
    table: Tabletop | None,
    unit: Unit,
    options: Options,
    moves: Sequence[Menu],
    orders: Orders | None,
    picture: Picture | None,
) -> Card:
    """For an order to add to these `orders` or, with none, for an action to take now."""
    when: When = "order" if orders else "now"
    piece, args = table.piece(piece_id(unit)) if table else None, (when, unit.id)
    shots = [
        Option(
            enemy.name or enemy.ref, f"shoot.{enemy.id}", percent(chance) if chance else None, emoji=symbol_of(enemy)
        )
        for enemy, chance in options.shots
    ]
    verbs = verbs_for(skirmish, unit)
    if piece and when == "order" and "shoot" in verbs:
        shots.insert(0, Option(_("The nearest enemy then in sight"), "shoot.0", emoji="🎯"))
    rows: list[Row] = [Menu(_("Shoot at…"), "turn.do", shots[:MENU_SIZE], (*args, 0)), *moves]
    if not piece and "move-shoot" in verbs:
        moving = [Option(each.label, f"move-{each.value}", emoji=each.emoji) for each in shots]
        rows.append(Menu(_("Move and shoot at…"), "turn.do", moving, (*args, 1)))
    more = _("Standing reaction, or more…") if when == "order" else _("More…")
    rows.append(Menu(more, "turn.do", _last_menu(skirmish, unit, options.others, orders), (*args, 2)))
    lines = [glance(skirmish, unit)]
    if any(chance for _enemy, chance in options.shots):
        lines.append("*" + _("A chance is that of its whole burst having an effect.") + "*")
    title = _("Order for {name}", name=plain(unit.name)) if when == "order" else plain(unit.name)
    return Card(title, "\n".join(lines), Tone.INFO, picture=picture, rows=rows)


def action_form(
    skirmish: Skirmish, unit: Unit, when: When, verb: Verb | None = None, enemy: Unit | None = None
) -> Form:
    """With a verb and an enemy, it asks only for what a map would have said of that shot."""
    left = {place: arm for place, arm in enumerate(unit.weapons) if place not in unit.spent}
    at_hand = [place for place, arm in left.items() if not (profile_of(arm).one_use and left.get(place - 1) == arm)]
    weapons = [
        Option(f"{arm.name} {bonus}".strip(), f"#{number} {bonus}".strip())
        for number, arm in enumerate(unit.weapons, 1)
        for bonus in dict.fromkeys(("",) if skirmish.tabletop else bonuses_in(skirmish, arm) or ("",))
        if (arm.name or bonus) and number - 1 in at_hand
    ]
    covers = [Option(str(name), str(dice)) for dice, name in enumerate(COVERS)]
    place = Input("to", _("Where to"), required=False, placeholder="H5" * bool(skirmish.tabletop), max_length=MAX_PLACE)
    inputs = [place] * (verb != "shoot")
    if not enemy:
        verbs = [Option(str(VERBS[key].name), key, emoji=VERBS[key].emoji) for key in verbs_for(skirmish, unit)]
        inputs = [
            Input("action", _("Action"), "menu", options=verbs),
            place,
            Input("enemy", _("Target"), required=False),
        ]
    inputs += [Input("weapon", _("Weapon"), "menu", required=False, options=weapons[:MENU_SIZE])] * bool(weapons)
    inputs.append(Input("cover", _("The target's cover"), "menu", required=bool(enemy), options=covers))
    if enemy and edition_of(skirmish) > 2:
        friends = (each for each in present(skirmish, skirmish.side_of(unit)) if each.id != unit.id)
        others = [Option(_("Another enemy is nearer"), str(reading.NOT_NEAREST))]
        others += [
            Option(_("{friend} is in the line of fire", friend=each.name or each.ref), f"past {each.ref}")
            for each in friends
        ]
        inputs.append(Input("clause", _("Anyone in the way?"), "menu", required=False, options=others))
    return Form(unit.name or unit.ref, "turn.typed", inputs, (when, unit.id, verb or "wait", enemy.id if enemy else 0))


def _fitted(lines: Sequence[str], room: int) -> str:
    shown = chunks(lines, room - 80)[0] if lines else []
    more = _("… and {n} more: **Type them** shows all.", n=len(lines) - len(shown))
    return "\n".join([*shown, *[more] * (len(shown) < len(lines))])


def _sent() -> str:
    return "✅ " + _("Sent. They are secret, and you can change them until they are carried out.")


def _as_read(loose: Sequence[tuple[str, Verb]]) -> list[str]:
    return [
        "💬 " + _("I took “{typed}” as: **{action}**.", typed=quote(typed), action=VERBS[verb].name)
        for typed, verb in dict.fromkeys(loose)
    ]


def receipt_card(
    skirmish: Skirmish, draft: OrdersDraft, setbacks: Mapping[int, Text], loose: Sequence[tuple[str, Verb]] = ()
) -> Card:
    """`skirmish` is as sending the draft left it. `loose` are the typed orders whose pace was left to the bot."""
    notes, idle = _as_read(loose), awaited_units(skirmish, draft.side, draft.orders)
    if idle:
        notes.append(
            "✋ "
            + _(
                "The turn will stop for those without orders: {names}. `rest: watch` saves that visit.",
                names=", ".join(plain(unit.name) for unit in idle),
            )
        )
    if not (lines := [f"- {why}" for why in still_to_tell(skirmish, draft.side, draft.orders, setbacks)]):
        said = "✅ " + _("Sent.") if is_over(skirmish, draft.orders) else _sent()
        return Card(content=clip("\n".join([said, *notes]), 1900))
    said = "⚠️ " + _("Sent, but as things stand not all of them will run. `/squad orders` changes them.")
    return Card(text="\n".join([said, clip("\n".join([*lines, *notes]), 3800)]), tone=Tone.WARNING)


def _status(draft: OrdersDraft, *, held: bool) -> str:
    if held:
        return "⚠️ " + _("**Not sent yet.** Mend the marked orders, or press **Send** to send them as they are.")
    if draft.standing == draft.orders:
        return _sent()
    if draft.standing:
        return "✏️ " + _("Changed. Your earlier orders stand until you press **Send**.")
    return "✏️ " + _("Nothing happens until you press **Send**. Only you see this.")


def _order_words(skirmish: Skirmish, action: Action) -> str:
    parts, unit = [action_words(skirmish, action)], skirmish.unit(action.unit)
    if unit and skirmish.tabletop and not action.place and action.to and (path := planned_path(skirmish, unit, action)):
        parts.append(f"📍 {square_name(skirmish.tabletop, path[-1])}")
    if unit and (action.arm or action.arm_named) and (arm := arm_of(unit, action)) and action.verb != "grenade":
        parts.append(plain(arm.name))
    if friend := skirmish.unit(action.past):
        parts.append(_("past {friend}", friend=plain(friend.name)))
    clauses = (
        (reading.PRONE, action.prone),
        (reading.THROUGH_FRIENDS, action.through_friends),
        (reading.NOT_NEAREST, action.not_nearest),
    )
    return " · ".join([*parts, *(str(name) for name, holds in clauses if holds)])


def _reason(draft: OrdersDraft, unit_id: int) -> str:
    return f"\n💡 *{worded(draft.skirmish, reason)}*" if (reason := draft.reasons.get(unit_id)) else ""


def _actions(draft: OrdersDraft, cautions: Mapping[int, Caution]) -> list[str]:
    lines = []
    for number, each in enumerate(draft.orders.actions, 1):
        line = f"{number}. {_order_words(draft.skirmish, each)}{_reason(draft, each.unit)}"
        caution = cautions.get(each.unit)
        lines.append(f"{line}\n{'⚠️' if caution.grave else '↳'} {caution.text}" if caution else line)
    return lines


def _watches(draft: OrdersDraft) -> str:
    """Units with the same reaction share a line, unless the reason for it is theirs alone."""
    names = {unit.id: plain(unit.name) for unit in draft.skirmish.squads[draft.side].units}
    acting, alike = {each.unit for each in draft.orders.actions}, dict[str, list[str]]()
    for each in draft.orders.watches:
        said = f"{TRIGGERS[each.trigger][1]}" + f" · {reading.THROUGH_FRIENDS}" * each.through_friends
        alike.setdefault(said + _reason(draft, each.unit) * (each.unit not in acting), []).append(names[each.unit])
    lines = [f"**{', '.join(watching)}** · {said}" for said, watching in alike.items()]
    return clip("\n".join(lines), FIELD_SIZE) or _("None this turn.")


def warned_of(draft: OrdersDraft, cautions: Mapping[int, Caution]) -> int:
    """A bit for each unit of the squad that has a grave caution, so that **Send** knows which its player saw."""
    units = draft.skirmish.squads[draft.side].units
    return sum(1 << place for place, unit in enumerate(units) if unit.id in cautions and cautions[unit.id].grave)


def _rows(draft: OrdersDraft, cautions: Mapping[int, Caution], seeing: Unit | None) -> list[Row]:
    skirmish, orders, args = draft.skirmish, draft.orders, (draft.side, draft.orders.turn)
    given = {each.unit: str(VERBS[each.verb].name) for each in orders.actions}
    watching = {each.unit: str(TRIGGERS[each.trigger][0]) for each in orders.watches}
    units = {
        unit.id: Option(
            unit.name or unit.ref,
            unit.ref,
            " · ".join(filter(None, (given.get(unit.id), watching.get(unit.id)))) or None,
            emoji=symbol_of(unit),
        )
        for unit in ready(skirmish, draft.side)
    }
    idle = unordered(skirmish, draft.side, orders)
    rest = [Option(_("All without orders"), REST, emoji="🪖")] * (len(idle) > 1)
    viewers = [
        Option(
            _("What {name} sees", name=unit.name or unit.ref),
            f"sight.{unit.id}",
            selected=unit == seeing,
            emoji=symbol_of(unit),
        )
        for unit in (present(skirmish, draft.side) if skirmish.tabletop else ())
    ]
    send, warned = Button(_("Send"), "orders.send", args, "success"), warned_of(draft, cautions)
    buttons = [
        replace(send, action="orders.send_warned", args=(*args, warned)) if warned else send,
        *suggest_buttons(skirmish, *args),
        Button(_("Type them"), "orders.form", args, emoji="📝"),
    ]
    if any(each.friend and each.grave for each in cautions.values()):
        buttons.append(Button(_("Fire anyway"), "orders.through", args, "danger"))
    more = [Button(_("The rest watch"), "orders.watch", args, emoji="👁️", disabled=not idle)]
    if draft.latest and not (draft.standing or given or watching):
        more.append(Button(_("As last turn"), "orders.again", args, emoji="🔁"))
    else:
        more.append(Button(_("Clear"), "orders.clear", args, disabled=not (given or watching)))
    return [
        Menu(_("Give an order to…"), "orders.unit", [*units.values(), *rest][:MENU_SIZE], args),
        Menu(_("Put first…"), "orders.first", [units[each.unit] for each in orders.actions[1:]], args),
        Menu(_("Show what a unit sees…"), "orders.sight", viewers, args, fewest=0),
        buttons,
        [*more, Button(_("Defaults"), "orders.defaults", args, emoji="⚙️")],
    ]


def _changed_settings(skirmish: Skirmish, orders: Orders) -> list[Field]:
    """Only where they are not the usual ones."""
    off = [str(name) for key, name in HABITS.items() if key not in orders.habits and edition_of(skirmish) > 2]
    fields = [Field(_("Turned off"), "\n".join(off))] * bool(off)
    if orders.asks != Orders(orders.turn).asks:
        fields.append(Field(_("Stop and ask me when"), "\n".join(str(ASKS[key]) for key in orders.asks) or _("Never")))
    return fields


def orders_card(
    draft: OrdersDraft,
    cautions: Mapping[int, Caution],
    *,
    held: bool = False,
    seeing: Unit | None = None,
    loose: Sequence[tuple[str, Verb]] = (),
) -> Card:
    """`cautions` are by unit. `held` says that they have just kept the orders from being sent."""
    skirmish, orders = draft.skirmish, draft.orders
    fields = [Field(_("Standing reactions"), _watches(draft))]
    if idle := unordered(skirmish, draft.side, orders):
        fields.append(Field(_("Without orders"), clip(", ".join(plain(unit.name) for unit in idle), FIELD_SIZE)))
    lines = [_status(draft, held=held), clip("\n".join(_as_read(loose)), 400), _fitted(_actions(draft, cautions), 2800)]
    return Card(
        "📜 " + _("Orders for turn {n}", n=orders.turn),
        "\n".join(filter(None, lines)),
        Tone.WARNING if held else Tone.INFO,
        [*fields, *_changed_settings(skirmish, orders)],
        author=side_title(skirmish, draft.side),
        picture=orders_picture(draft.game, orders.actions, seeing),
        rows=_rows(draft, cautions, seeing),
        hints=orders_hints(draft, cautions),
    )


def _back_button(draft: OrdersDraft) -> Button:
    return Button(_("Back to my orders"), "orders.back", (draft.side, draft.orders.turn), "primary", "◀️")


def defaults_card(draft: OrdersDraft) -> Card:
    """What the units do unbidden, and when the turn stops for their player."""
    orders, args = draft.orders, (draft.side, draft.orders.turn)
    habits = [Option(str(name), key, selected=key in orders.habits) for key, name in HABITS.items()]
    habits *= edition_of(draft.skirmish) > 2
    asks = [Option(str(name), key, selected=key in orders.asks) for key, name in ASKS.items()]
    fields = [
        Field(title, "\n".join(f"{'✅' if each.selected else '❌'} {each.label}" for each in options))
        for title, options in ((_("Without asking me"), habits), (_("Stop and ask me when"), asks))
        if options
    ]
    rows: list[Row] = [
        Menu(_("No defaults"), "orders.habits", habits, args, fewest=0, most=len(HABITS)),
        Menu(_("Never stop to ask me"), "orders.asks", asks, args, fewest=0, most=len(asks)),
        [_back_button(draft)],
    ]
    text = _("These go with your orders when you press **Send**, and stay from turn to turn.")
    return Card("⚙️ " + _("Defaults"), text, Tone.INFO, fields, rows=rows)


def rest_card(draft: OrdersDraft) -> Card:
    """One order for all the units that have none."""
    skirmish, args = draft.skirmish, (draft.side, draft.orders.turn)
    places = [
        *_common_places(skirmish),
        *(Option(str(way.name), str(way.name), emoji=way.arrow) for way in COMPASS.values()),
    ]
    rows: list[Row] = [
        Menu(_("{action} toward…", action=VERBS[verb].name), "orders.rest_to", places, (*args, verb))
        for verb in _MOVES[: None if skirmish.tabletop else 2]
    ]
    verbs = (
        key for key in _FOR_ALL if VERBS[key].since <= edition_of(skirmish) and (skirmish.tabletop or key != "shoot")
    )
    others = [*_triggers(), *(Option(str(VERBS[key].name), key, emoji=VERBS[key].emoji) for key in verbs)]
    rows += [Menu(_("Standing reaction, or more…"), "orders.rest", others, args), [_back_button(draft)]]
    names = ", ".join(plain(unit.name) for unit in unordered(skirmish, draft.side, draft.orders))
    return Card(_("All without orders"), names, Tone.INFO, rows=rows)


def orders_form(draft: OrdersDraft, text: str) -> Form:
    lines = Input(
        "lines",
        _("One order on each line, in order"),
        "paragraph",
        required=False,
        value=text[:MAX_TEXT],
        placeholder=_("Hans: run to H5\nOtto: shoot Cole\nrest: watch"),
        description=_("Such as: go to H5 and shoot Cole · grenade E8 · take cover · all: run objective"),
        max_length=MAX_TEXT,
    )
    sending = [Option(_("Send them now"), "send", selected=True), Option(_("Let me check them first"), "check")]
    inputs = [lines, Input("then", _("And then"), "menu", options=sending)]
    return Form(_("Orders for turn {n}", n=draft.orders.turn), "orders.typed", inputs, (draft.side, draft.orders.turn))


def faults_card(faults: Sequence[tuple[str, Text]]) -> Card:
    lines = [f"⚠️ “{quote(line)}”: {why}" for line, why in faults]
    return Card(_("Your orders have not changed"), "\n".join(chunks(lines, 4000)[0]), Tone.WARNING)
