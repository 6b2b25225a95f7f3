"""A player's orders, which only they see."""

from collections.abc import Mapping, Sequence

from bot.games.skirmish.play.secret_orders import OrdersDraft
from bot.games.skirmish.present.squads.words import side_title, symbol_of
from bot.games.skirmish.present.turn.waiting import action_words, planned_picture
from bot.games.skirmish.rules.turn.needs import ready
from bot.games.skirmish.rules.turn.orders import ASKS, TRIGGERS, unordered
from bot.games.skirmish.rules.turn.reading import MAX_TEXT
from bot.games.skirmish.rules.turn.verbs import VERBS
from bot.i18n import Domain, Text
from bot.markup import clip, plain, quote
from bot.present.card import FIELD_SIZE, Button, Card, Field, Form, Input, Menu, Option, Row, Tone
from bot.present.paging import chunks

_ = Domain("turn")


def _fitted(lines: Sequence[str], room: int) -> str:
    shown = chunks(lines, room - 80)[0] if lines else []
    more = _("… and {n} more: **Type them** shows all.", n=len(lines) - len(shown))
    return "\n".join([*shown, *[more] * (len(shown) < len(lines))])


def _sent() -> str:
    return "✅ " + _("Sent. They are secret, and you can change them until they are carried out.")


def receipt_card() -> Card:
    return Card(content=_sent())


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
