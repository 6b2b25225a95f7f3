"""Requests that contradict themselves."""

from dataclasses import fields

from bot.errors import Refusal
from bot.games.skirmish.rules.catalogue import FIRES, MODIFIER_NAMES, TESTS, fire_of
from bot.games.skirmish.rules.modifiers import BLAST_BY_FIRE, CLASHES
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.terrain import DRIVES, ROAD, TERRAINS, TYRES_TO_STOP
from bot.i18n import Domain, Listed

_ = Domain("skirmish")

_NOT_OPTIONS = ("test", "mods", "enemy_mods", "strategy_high", "tracked_target", "ruling")
_OPTIONS = [field.name for field in fields(Request) if field.name not in _NOT_OPTIONS]


def check(request: Request) -> None:
    """Refuse a request whose parts cannot all be true."""
    test = TESTS[request.test]
    for one, other in CLASHES:
        if one in request.mods and other in request.mods:
            raise Refusal(
                _.lazy(
                    "“{one}” and “{other}” contradict each other. Keep one of them.",
                    one=MODIFIER_NAMES[one],
                    other=MODIFIER_NAMES[other],
                )
            )
    if request.target is None and (keys := request.mods & test.anti_vehicle_keys):
        raise Refusal(
            _.lazy(
                "“{name}” counts only against a vehicle. Add `target`: `light` or `heavy`.",
                name=MODIFIER_NAMES[min(keys)],
            )
        )
    if "fire" in test.options and (keys := request.mods - BLAST_BY_FIRE[fire_of(request)]):
        raise Refusal(
            _.lazy(
                "{fire} does not take “{name}”. Remove it, or change `fire`. That kind of fire takes {known}.",
                fire=FIRES[fire_of(request)],
                name=MODIFIER_NAMES[min(keys)],
                known=Listed(MODIFIER_NAMES[key] for key in sorted(BLAST_BY_FIRE[fire_of(request)])),
            )
        )
    if test.vehicles_only and request.drive == "infantry":
        raise Refusal(test.vehicles_only)
    if test.gives_distance:
        _check_move(request)


def _check_move(request: Request) -> None:
    if ROAD in request.terrain and (len(request.terrain) > 1 or "window" in request.mods):
        raise Refusal(
            _.lazy("The road's bonus needs the whole move on the road. Keep `road` alone, or only the other terrain.")
        )
    if request.flat_tyres and request.drive not in TYRES_TO_STOP:
        raise Refusal(
            _.lazy(
                "That unit has no tyres ({drive}). Remove `flat_tyres`, or set `drive` to `wheeled`, `mixed` or "
                "`two-wheel`.",
                drive=DRIVES[request.drive or "infantry"],
            )
        )


def check_stored(request: Request) -> None:
    """Raise `ValueError` or `KeyError` for a stored request that no command could have made."""
    test = TESTS[request.test]
    stated = {option for option in _OPTIONS if getattr(request, option) not in (None, ())}
    terrains = {*request.terrain, *([request.cover] if isinstance(request.cover, str) else [])}
    mods = request.mods.union(*(model.mods for model in request.more))
    if (
        stated - set(test.options)
        or mods - test.keys
        or request.enemy_mods - test.enemy_keys
        or terrains - set(TERRAINS)
    ):
        raise ValueError("the request holds something that its test does not take")
