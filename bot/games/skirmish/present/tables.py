"""The sheet's tables, laid out for a phone and drawn from the declarations that the rolls use."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import pairwise

from bot.games.skirmish.present.working import effect_text
from bot.games.skirmish.rules import outcomes
from bot.games.skirmish.rules.catalogue import TESTS, bands_of, outcomes_of
from bot.games.skirmish.rules.declaration import Test
from bot.games.skirmish.rules.modifiers import LEADER, Modifier
from bot.games.skirmish.rules.outcomes import Bands
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.terrain import COVERS, DRIVES, TERRAINS
from bot.i18n import Domain, Listed, Text
from bot.present import paging
from bot.present.card import Button, Card, Field, Menu, Option, Tone
from bot.present.wording import capital, signed

_ = Domain("skirmish")

_DRIVE_SYMBOLS = ("🚶", "🏍️", "🚙", "🚛", "🚜")


def effect_of(modifier: Modifier) -> str:
    """What a modifier does, in a few words."""
    match modifier.does:
        case "special":
            return capital(modifier.note)
        case "plus":
            does = signed(modifier.amount)
        case "dice":
            does = f"{signed(modifier.amount)}d6"
        case "no-tv":
            does = _("No TV")
        case "reroll" if modifier.starred:
            does = _("Re-roll the lowest die")
        case "reroll":
            does = _.ngettext("{n} re-roll", "{n} re-rolls", modifier.amount)
        case "forced":
            does = (
                _("The opponent re-rolls the highest die") if modifier.starred else _("The opponent forces a re-roll")
            )
    return f"{does}, {modifier.note}" if modifier.note else does


def _fields(name: str, lines: Iterable[str]) -> list[Field]:
    return [field for field in paging.fields(name, lines, "…") if field.text]


def _modifiers(name: str, modifiers: Iterable[Modifier]) -> list[Field]:
    keyed = ((one, "leader_tv" if one is LEADER else one.key) for one in modifiers)
    return _fields(name, (f"**{capital(one.name)}** `{key}`: {effect_of(one)}" for one, key in keyed))


def _rows(bands: Bands) -> list[Field]:
    starts, fields = bands.starts, []
    spans = [f"≤ {starts[0] - 1}", *(f"{low}–{high - 1}" for low, high in pairwise(starts))]
    for span, row in zip([*spans, f"{starts[-1]}+"], bands.rows, strict=True):
        dice = [effect_text(one.kind, row.key, f"{one.count}d{one.sides}") for one in row.causes if one.sides]
        fields.append(Field(f"{span} · {row.symbol} {row.name}", "\n".join([str(row.meaning), *dice])))
    return fields


def _test(test: Test) -> Card:
    request = Request(test.key)
    if test.enemy_mods and test.enemy_mods != test.mods:
        both = [one for one in test.mods if one in test.enemy_mods]
        fields = _modifiers(_("Both sides"), both)
        for side, known in zip(test.sides, (test.mods, test.enemy_mods), strict=True):
            fields += _modifiers(str(side), (one for one in known if one not in both))
    else:
        fields = _modifiers(_("Modifiers"), [LEADER] * ("leader_tv" in test.options) + list(test.mods))
    if test.family == "check":
        fields += [Field(f"{row.symbol} {row.name}", str(row.meaning)) for row in outcomes_of(request).values()]
    elif bands_of(request) not in outcomes.DAMAGE.values():  # The damage tables have pages of their own.
        fields += _rows(bands_of(request))
    text = f"{test.rule}\n*{test.ruling}*" if test.ruling else str(test.rule)
    return Card(
        text=text, fields=fields, rows=[[Button(_("Open the roll"), "roll.open", (test.key, "", ""), "primary")]]
    )


def _terrain() -> Card:
    key = " · ".join(f"{symbol} {name}" for symbol, name in zip(_DRIVE_SYMBOLS, DRIVES.values(), strict=True))
    lines = [_("Centimetres lost or gained by crossing it, even in part. ⛔ is impassable."), key, ""]
    for terrain in TERRAINS.values():
        moves = ("⛔" if dice is None else f"{signed(dice)}d6" for dice in terrain.moves)
        cover = _("cover {dice}d6", dice=terrain.cover) if terrain.cover else str(COVERS[0]).lower()
        lines.append(f"**{terrain.name}** · {cover}")
        lines.append(" ".join(symbol + move for symbol, move in zip(_DRIVE_SYMBOLS, moves, strict=True)))
    more = _modifiers(_("Modifiers"), TESTS["move"].mods)
    tyres = Field(_("Flat tyres"), _("Each takes 1d6 cm off the move."))
    return Card(text="\n".join(lines), fields=[*more, tyres])


def _cover() -> Card:
    fields = []
    for dice in range(1, len(COVERS)):
        lines = [
            f"{kind}: {Listed(names)}"
            for linear, kind in ((True, _("Linear obstacle")), (False, _("Area of cover")))
            if (names := [one.name for one in TERRAINS.values() if (one.cover, one.linear) == (dice, linear)])
        ]
        fields.append(Field(f"{COVERS[dice]} · {dice}d6", "\n".join(lines)))
    special = (
        _("A vehicle covers both its exposed riders and the models behind it."),
        _("A roof is not an area of cover, though its parapet can be an obstacle."),
        _("Agree before the game whether crops block sight beyond 10 cm. Rocky ground does not."),
    )
    return Card(
        text=_("The target rolls these dice against a shot."), fields=[*fields, *_fields(_("Special cases"), special)]
    )


def _states() -> Card:
    shaken = _(
        "On reaching cover it may go prone, and then blocks no line of sight. In melee its enemy gets a re-roll."
    )
    wounded = _("No TV in shots, melee, tank assaults, initiative, priority, morale or first aid.")
    teams = (
        _("With anyone shaken it cannot go prone; it may move towards its deployment zone or the nearest cover."),
        _("With anyone wounded it loses its TV and moves 1d6 cm less."),
        _("Down to one model it goes on a 2.5 cm base, and it leaves the table with the last."),
    )
    rows = ((outcomes.SHAKEN, shaken), (outcomes.WOUNDED, wounded), (outcomes.OUT, ""))
    fields = [Field(f"{row.symbol} {row.name}", f"{row.meaning} {more}".strip()) for row, more in rows]
    return Card(fields=[*fields, *_fields(_("A team"), teams)])


def _rerolls() -> Card:
    kinds = (
        _("**Re-roll +**: re-roll one of your own dice. With a star, only your lowest."),
        _("**Re-roll −**: make your opponent re-roll one die. With a star, only their highest."),
    )
    spending = (
        _("Whoever is losing spends a re-roll: their own lowest die, or the roller's highest."),
        _("In a shot the shooter re-rolls a 1–3 until the top result; then the target forces a 4–6 until a miss."),
        _("The winner of a melee spends what is left on 1s."),
        _("To choose each die yourselves, use `/settings rerolls`."),
    )
    return Card(text="\n".join(kinds), fields=_fields(_("How the bot spends them (our ruling)"), spending))


def _damage(bands: Bands) -> Card:
    return Card(fields=_rows(bands))


PAGES: dict[str, tuple[Text, Callable[[], Card]]] = {
    "terrain": (_.lazy("Terrain"), _terrain),
    "cover": (_.lazy("Cover"), _cover),
    "infantry": (_.lazy("Infantry damage"), partial(_damage, outcomes.INFANTRY)),
    "light": (_.lazy("Light vehicle damage"), partial(_damage, outcomes.LIGHT)),
    "heavy": (_.lazy("Heavy vehicle damage"), partial(_damage, outcomes.HEAVY)),
    "states": (_.lazy("States of models and teams"), _states),
    "rerolls": (_.lazy("Re-rolls"), _rerolls),
    **{key: (test.name, partial(_test, test)) for key, test in TESTS.items() if not test.shown_on},
}


def table_card(key: str, *, private: bool) -> Card:
    name, draw = PAGES[key]
    card = draw()
    buttons = [button for row in card.rows if not isinstance(row, Menu) for button in row]
    if private:
        buttons.append(Button(_("Show to the channel"), "table.share", (key,)))
    menu = Menu(_("Another table"), "table.pick", [Option(str(title), page) for page, (title, _draw) in PAGES.items()])
    return replace(card, title=f"📋 {name}", tone=Tone.INFO, rows=[menu, buttons])
