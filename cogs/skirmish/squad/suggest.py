"""Autocomplete from the squads. A label starts with the name, so it also works if a client sends it as the value."""

from collections.abc import Iterable

from bot.games.skirmish.play import saved_lists
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.squad_rolls import enemy_side
from bot.games.skirmish.play.turn_steps import side_to_play
from bot.games.skirmish.present.squads.words import conditions, symbol_of, unit_label
from bot.games.skirmish.rules.catalogue import TESTS
from bot.games.skirmish.rules.squads.finding import ASIDE, find_unit
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import TRAIT_NAMES, TRAITS, Unit
from bot.games.skirmish.rules.turn.needs import ready, round_of
from bot.games.skirmish.rules.turn.reading import OBJECTIVE
from bot.i18n import Domain
from bot.matching import fold
from bot.store.records import Json
from bot.ui.context import Context
from cogs.map.suggest import destinations

_ = Domain("squads")

ON_FOOT = _.lazy("On foot")

Suggestions = list[tuple[str, str]]


async def _skirmish(ctx: Context) -> Skirmish:
    return (await ctx.game()).state_of(SKIRMISH)


def _subcommand(ctx: Context) -> Json:
    """From the request, since the interaction may be a click that sends a command again."""
    subcommand: Json = ctx.request["options"][0]
    return subcommand


def _test(ctx: Context) -> str:
    return str(_subcommand(ctx)["name"])


def _choice(ctx: Context, option: str) -> object:
    return next((each.get("value") for each in _subcommand(ctx).get("options", ()) if each["name"] == option), None)


def _chosen(ctx: Context, skirmish: Skirmish) -> Unit | None:
    typed = ctx.interaction.namespace.unit
    return find_unit(skirmish, typed, skirmish.side_for(ctx.actor.user_id)) if typed else None


def _offer(skirmish: Skirmish, units: Iterable[Unit], typed: str) -> Suggestions:
    wanted = fold(typed.partition(ASIDE)[0])
    return [
        (
            ASIDE.join(
                [
                    f"{symbol_of(unit)} {unit_label(skirmish, unit)}",
                    _("TV {tv}", tv=unit.tv),
                    *conditions(skirmish, unit),
                ]
            ),
            unit.ref,
        )
        for unit in units
        if wanted in fold(unit.name) or wanted == fold(unit_label(skirmish, unit)) or typed == unit.ref
    ]


def _both(skirmish: Skirmish, first: int) -> list[Unit]:
    return [*skirmish.squads[first].units, *skirmish.squads[1 - first].units]


async def suggest_unit(ctx: Context, typed: str) -> Suggestions:
    """The user's own units in action, and then the other side's."""
    skirmish = await _skirmish(ctx)
    units = [unit for unit in _both(skirmish, skirmish.side_for(ctx.actor.user_id)) if unit.active]
    if (test := TESTS.get(_test(ctx))) and test.roles.second == "patient":
        units.sort(key=lambda unit: not (unit.wounded or all(each.met_by(unit) for each in test.roles.requires)))
    return _offer(skirmish, units, typed)


async def suggest_enemy(ctx: Context, typed: str) -> Suggestions:
    skirmish = await _skirmish(ctx)
    squad = skirmish.squads[enemy_side(skirmish, ctx.actor.user_id, _test(ctx), _chosen(ctx, skirmish))]
    return _offer(skirmish, (unit for unit in squad.units if unit.active or squad.passengers(unit)), typed)


async def suggest_weapon(ctx: Context, typed: str) -> Suggestions:
    """Each weapon of the chosen unit, at each of its ranges."""
    unit = _chosen(ctx, await _skirmish(ctx))
    return [
        (label, f"#{number} {bonus}".strip())
        for number, arm in enumerate(unit.weapons if unit else (), 1)
        for bonus in arm.bonuses or ("",)
        if (label := f"{arm.name} {bonus}".strip()) and fold(typed) in fold(label)
    ]


async def suggest_listed(ctx: Context, typed: str) -> Suggestions:
    """Every unit, in action or not."""
    skirmish = await _skirmish(ctx)
    first = skirmish.side_for(ctx.actor.user_id) ^ (_choice(ctx, "side") == "other")
    return _offer(skirmish, _both(skirmish, first), typed)


async def suggest_vehicle(ctx: Context, typed: str) -> Suggestions:
    skirmish = await _skirmish(ctx)
    unit = _chosen(ctx, skirmish)
    squad = skirmish.squad_of(unit) if unit else skirmish.squads[skirmish.side_for(ctx.actor.user_id)]
    return [
        (str(ON_FOOT), "-"),
        *_offer(skirmish, (each for each in squad.units if each.vehicle and each.active), typed),
    ]


async def suggest_attributes(ctx: Context, typed: str) -> Suggestions:
    """Completes the last of a list."""
    head, comma, tail = typed.rpartition(",")
    lists = [f"{head}{comma} {TRAITS[key]}".strip() for key in TRAIT_NAMES.search(tail)]
    return [(each, each) for each in lists]


async def suggest_saved(ctx: Context, typed: str) -> Suggestions:
    names = await saved_lists.names(ctx.store, ctx.actor.user_id)
    return [(name, name) for name in names if fold(typed) in fold(name)]


async def suggest_ready(ctx: Context, typed: str) -> Suggestions:
    skirmish = await _skirmish(ctx)
    return _offer(skirmish, ready(skirmish, side_to_play(skirmish, ctx.actor.user_id)), typed)


async def suggest_target(ctx: Context, typed: str) -> Suggestions:
    skirmish = await _skirmish(ctx)
    unit = _chosen(ctx, skirmish)
    side = skirmish.side_of(unit) if unit else side_to_play(skirmish, ctx.actor.user_id)
    return _offer(skirmish, skirmish.squads[side ^ (_choice(ctx, "action") != "first-aid")].active, typed)


async def suggest_place(ctx: Context, typed: str) -> Suggestions:
    """With no map, a place is the player's own words."""
    skirmish, as_typed = await _skirmish(ctx), [(typed, typed)] * bool(typed.strip())
    if not skirmish.tabletop:
        return as_typed
    objective = [(str(OBJECTIVE), str(OBJECTIVE))] * bool(round_of(skirmish).scenario and fold(typed) in str(OBJECTIVE))
    return list(dict.fromkeys([*objective, *(await destinations(ctx, typed) or as_typed)]))
