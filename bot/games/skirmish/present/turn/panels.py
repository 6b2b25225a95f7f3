"""The private panels of a turn: picking an action or a reaction, and a player's orders."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from bot.games.skirmish.play.secret_orders import OrdersDraft
from bot.games.skirmish.present.squads.words import glance, side_title, symbol_of, unit_option
from bot.games.skirmish.present.turn.waiting import act_menu, action_words, orders_button, planned_picture
from bot.games.skirmish.rules.map.pieces import piece_id
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.terrain import COVERS
from bot.games.skirmish.rules.turn.needs import ready, round_of
from bot.games.skirmish.rules.turn.options import Options
from bot.games.skirmish.rules.turn.orders import ASKS, TRIGGERS, unordered
from bot.games.skirmish.rules.turn.reading import MAX_TEXT, OBJECTIVE
from bot.games.skirmish.rules.turn.state import MAX_PLACE, Action, Verb
from bot.games.skirmish.rules.turn.verbs import VERBS, stride_cm
from bot.i18n import Domain, Text, percent
from bot.markup import clip, plain, quote
from bot.present.card import FIELD_SIZE, MENU_SIZE, Button, Card, Field, Form, Input, Menu, Option, Picture, Row, Tone
from bot.present.paging import chunks
from bot.tabletop.present.panels import nearest_cover, nearest_options
from bot.tabletop.present.words import distance
from bot.tabletop.rules.grid import COMPASS
from bot.tabletop.rules.measures import toward
from bot.tabletop.rules.model import Piece, Tabletop

_ = Domain("orders")

When = Literal["now", "order"]
TYPED, BACK = "typed", "back"
"""Values in a unit's last menu. Its others are `verb.target` or a standing reaction's key."""

_MOVES: tuple[Verb, ...] = ("run", "move", "move-shoot")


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


def _places(skirmish: Skirmish, table: Tabletop, piece: Piece, stride: int) -> list[Option]:
    """Each value is the place as a player would type it."""
    enemies = [each for each in table.pieces if each.seat not in (None, piece.seat)]
    named = [*nearest_cover(table, piece)[:10], *nearest_options(table, piece, enemies, 6)]
    options = [Option(str(OBJECTIVE).capitalize(), str(OBJECTIVE), emoji="🎯")] * bool(round_of(skirmish).scenario)
    options += {each.label: Option(each.label, each.label, each.description) for each in named}.values()
    for way in COMPASS.values():
        if table.holds(toward(piece.at, (piece.at[0] + way.across, piece.at[1] + way.down), table.from_cm(stride))):
            options.append(Option(str(way.name), f"{stride} cm {way.name}", emoji=way.arrow))
    return options


def _last_menu(skirmish: Skirmish, actions: Sequence[Action], when: When) -> list[Option]:
    def option(action: Action) -> Option:
        doing, second = VERBS[action.verb], skirmish.unit(action.enemy)
        label = f"{doing.name}: {second.name}" if second else str(doing.name)
        return Option(label, f"{action.verb}.{action.enemy or 0}", emoji=doing.emoji)

    first, last = [], [Option(_("Type it…"), TYPED, _("Any action, place, weapon or cover"), emoji="📝")]
    if when == "order":
        first = [Option(str(name), key, str(meaning), emoji="👁️") for key, (name, meaning) in TRIGGERS.items()]
        last.append(Option(_("Back to my orders"), BACK, emoji="◀️"))
    return [*first, *map(option, actions[: MENU_SIZE - len(first) - len(last)]), *last]


def unit_panel(
    skirmish: Skirmish, table: Tabletop | None, unit: Unit, options: Options, when: When, picture: Picture | None
) -> Card:
    piece, args = table.piece(piece_id(unit)) if table else None, (when, unit.id)
    shots = [
        Option(
            enemy.name or enemy.ref, f"shoot.{enemy.id}", percent(chance) if chance else None, emoji=symbol_of(enemy)
        )
        for enemy, chance in options.shots
    ]
    if piece and when == "order" and not unit.shaken:
        shots.insert(0, Option(_("The nearest enemy then in sight"), "shoot.0", emoji="🎯"))
    rows: list[Row] = [Menu(_("Shoot at…"), "turn.do", shots[:MENU_SIZE], (*args, 0))]
    if table and piece:
        for verb in _MOVES[: 2 if unit.shaken else None]:
            stride = stride_cm(round_of(skirmish).numbers, verb)
            name = _("{action}, {distance} toward…", action=VERBS[verb].name, distance=distance(stride, "cm"))
            rows.append(Menu(name, "turn.go_to", _places(skirmish, table, piece, stride), (*args, verb)))
    else:
        moving = [Option(each.label, f"move-{each.value}", emoji=each.emoji) for each in shots]
        rows.append(Menu(_("Move and shoot at…"), "turn.do", moving, (*args, 1)))
    more = _("Standing reaction, or more…") if when == "order" else _("More…")
    rows.append(Menu(more, "turn.do", _last_menu(skirmish, options.others, when), (*args, 2)))
    lines = [glance(skirmish, unit)]
    if any(chance for _enemy, chance in options.shots):
        lines.append("*" + _("A chance is that of its whole burst having an effect.") + "*")
    title = _("Order for {name}", name=plain(unit.name)) if when == "order" else plain(unit.name)
    return Card(title, "\n".join(lines), Tone.INFO, picture=picture, rows=rows)


def action_form(
    skirmish: Skirmish, unit: Unit, when: When, verb: Verb | None = None, enemy: Unit | None = None
) -> Form:
    """With a verb and an enemy, it asks only for what a map would have said of that shot."""
    weapons = [
        Option(f"{arm.name} {bonus}".strip(), f"#{number} {bonus}".strip())
        for number, arm in enumerate(unit.weapons, 1)
        for bonus in dict.fromkeys(("",) if skirmish.tabletop else arm.bonuses or ("",))
        if arm.name or bonus
    ]
    covers = [Option(str(name), str(dice)) for dice, name in enumerate(COVERS)]
    place = Input("to", _("Where to"), required=False, placeholder="H5" * bool(skirmish.tabletop), max_length=MAX_PLACE)
    inputs = [place] * (verb != "shoot")
    if not enemy:
        verbs = [Option(str(each.name), key, emoji=each.emoji) for key, each in VERBS.items()]
        inputs = [
            Input("action", _("Action"), "menu", options=verbs),
            place,
            Input("enemy", _("Target"), required=False),
        ]
    inputs += [Input("weapon", _("Weapon"), "menu", required=False, options=weapons[:MENU_SIZE])] * bool(weapons)
    inputs.append(Input("cover", _("The target's cover"), "menu", required=bool(enemy), options=covers))
    return Form(unit.name or unit.ref, "turn.typed", inputs, (when, unit.id, verb or "wait", enemy.id if enemy else 0))


def _fitted(lines: Sequence[str], room: int) -> str:
    shown = chunks(lines, room - 80)[0] if lines else []
    more = _("… and {n} more: **Type them** shows all.", n=len(lines) - len(shown))
    return "\n".join([*shown, *[more] * (len(shown) < len(lines))])


def _sent() -> str:
    return "✅ " + _("Sent. They are secret, and you can change them until they are carried out.")


def receipt_card(setbacks: Iterable[Text]) -> Card:
    if not (lines := [f"- {why}" for why in setbacks]):
        return Card(content=_sent())
    said = "⚠️ " + _("Sent, but as things stand not all of them will run. `/squad orders` changes them.")
    return Card(text="\n".join([said, clip("\n".join(lines), 3800)]), tone=Tone.WARNING)


def _status(draft: OrdersDraft) -> str:
    if draft.standing == draft.orders:
        return _sent()
    if draft.standing:
        return "✏️ " + _("Changed. Your earlier orders stand until you press **Send**.")
    return "✏️ " + _("Nothing happens until you press **Send**. Only you see this.")


def _actions(draft: OrdersDraft, hindrances: Mapping[int, Text]) -> list[str]:
    return [
        f"{number}. {action_words(draft.skirmish, each)}" + (f"\n⚠️ {why}" if (why := hindrances.get(each.unit)) else "")
        for number, each in enumerate(draft.orders.actions, 1)
    ]


def _watches(draft: OrdersDraft) -> str:
    names = {unit.id: plain(unit.name) for unit in draft.skirmish.squads[draft.side].units}
    lines = [
        f"**{', '.join(watching)}** · {meaning}"
        for key, (_name, meaning) in TRIGGERS.items()
        if (watching := [names[each.unit] for each in draft.orders.watches if each.trigger == key])
    ]
    return clip("\n".join(lines), FIELD_SIZE) or _("None this turn.")


def _rows(draft: OrdersDraft) -> list[Row]:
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
    asks = [Option(str(name), key, selected=key in orders.asks) for key, name in ASKS.items()]
    buttons = [
        Button(_("Send"), "orders.send", args, "success"),
        Button(_("Type them"), "orders.form", args, emoji="📝"),
        Button(
            _("The rest watch"), "orders.watch", args, emoji="👁️", disabled=not unordered(skirmish, draft.side, orders)
        ),
        Button(_("Clear"), "orders.clear", args, disabled=not (given or watching)),
    ]
    if draft.latest and not (draft.standing or given or watching):
        buttons[-1] = Button(_("As last turn"), "orders.again", args, emoji="🔁")
    return [
        Menu(_("Give an order to…"), "orders.unit", list(units.values()), args),
        Menu(_("Put first…"), "orders.first", [units[each.unit] for each in orders.actions[1:]], args),
        Menu(_("Never stop to ask me"), "orders.asks", asks, args, fewest=0, most=len(asks)),
        buttons,
    ]


def orders_card(draft: OrdersDraft, hindrances: Mapping[int, Text]) -> Card:
    """`hindrances` say, by unit, why its order could not be carried out as things stand."""
    skirmish, orders = draft.skirmish, draft.orders
    fields = [Field(_("Standing reactions"), _watches(draft))]
    if idle := unordered(skirmish, draft.side, orders):
        fields.append(Field(_("Without orders"), clip(", ".join(plain(unit.name) for unit in idle), FIELD_SIZE)))
    fields.append(Field(_("Stop and ask me when"), "\n".join(str(ASKS[key]) for key in orders.asks) or _("Never")))
    return Card(
        "📜 " + _("Orders for turn {n}", n=orders.turn),
        "\n".join(filter(None, [_status(draft), _fitted(_actions(draft, hindrances), 3000)])),
        Tone.INFO,
        fields,
        author=side_title(skirmish, draft.side),
        picture=planned_picture(draft.game, draft.side, orders.actions, news=False),
        rows=_rows(draft),
    )


def orders_form(draft: OrdersDraft, text: str) -> Form:
    lines = Input(
        "lines",
        _("One order on each line, in order"),
        "paragraph",
        required=False,
        value=text[:MAX_TEXT],
        placeholder=_("Hans: run H5\nOtto: shoot Cole\nKarl: watch"),
        description=_("Such as: run H5 · shoot Cole · move and shoot 15 N, Cole · watch · rally"),
        max_length=MAX_TEXT,
    )
    sending = [Option(_("Send them now"), "send", selected=True), Option(_("Let me check them first"), "check")]
    inputs = [lines, Input("then", _("And then"), "menu", options=sending)]
    return Form(_("Orders for turn {n}", n=draft.orders.turn), "orders.typed", inputs, (draft.side, draft.orders.turn))


def faults_card(faults: Sequence[tuple[str, Text]]) -> Card:
    lines = [f"⚠️ “{quote(line)}”: {why}" for line, why in faults]
    return Card(_("Your orders have not changed"), "\n".join(chunks(lines, 4000)[0]), Tone.WARNING)
