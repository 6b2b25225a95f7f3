"""The dice, additions and re-rolls that each side has in a request, and the requests that contradict themselves."""

from dataclasses import dataclass, fields
from functools import cached_property, lru_cache

from bot.errors import Refusal
from bot.games.skirmish.rules.catalogue import FIRES, MODIFIER_NAMES, TESTS, fire_of
from bot.games.skirmish.rules.modifiers import BLAST_BY_FIRE, CLASHES, LEADER, Modifier
from bot.games.skirmish.rules.outcomes import IMPASSABLE, STRANDED, Outcome
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.result import Term
from bot.games.skirmish.rules.terrain import BUILDING, COVERS, DRIVES, ROAD, TERRAINS, TYRES_TO_STOP, cover_dice
from bot.i18n import Domain, Listed, Text

_ = Domain("skirmish")

TV, LEADER_TV, NO_TV = _.lazy("TV"), _.lazy("leader's TV"), _.lazy("TV (wounded)")
WEAPON, ARMOUR, CM, FLAT_TYRES = _.lazy("weapon"), _.lazy("armour"), _.lazy("cm"), _.lazy("flat tyres")
FLAT_WEAPON = _.lazy("weapon (flat)")


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice thrown for one reason, and added or, with a `sign` of -1, subtracted."""

    count: int
    reason: Text | None = None
    sign: int = 1


@dataclass(frozen=True)
class Hand:
    """What one side throws. Re-rolls reach only its first `open` dice."""

    pools: tuple[Pool, ...]
    terms: tuple[Term, ...]
    open: int = 0
    rerolls: tuple[Modifier, ...] = ()
    """One entry for each re-roll that its owner has."""
    forced: tuple[Modifier, ...] = ()
    """One entry for each re-roll that the other side can force on it."""

    @cached_property
    def signs(self) -> tuple[int, ...]:
        """1 or -1 for each die."""
        return tuple(pool.sign for pool in self.pools for _die in range(pool.count))

    @cached_property
    def count(self) -> int:
        return len(self.signs)

    @cached_property
    def bonus(self) -> int:
        return sum(term.value for term in self.terms)


@dataclass(frozen=True, slots=True)
class DicePlan:
    """Each side's hand, the roller's first."""

    hands: tuple[Hand, ...]
    idle: tuple[tuple[Modifier, Text | None], ...] = ()
    """Modifiers that were given and do nothing here, each with the reason."""
    barred: Outcome | None = None
    """Why a move cannot be made at all."""
    blocking: tuple[Text, ...] = ()
    """The terrain that it cannot cross."""


def passing(request: Request) -> tuple[int, bool]:
    """The total that a check needs, and True if it passes on that or more, False if on that or less."""
    test = TESTS[request.test]
    if test.dice == 1:
        return request.tv or 0, False
    return test.needed, not test.passes_low or request.strategy_high


@lru_cache(maxsize=1024)
def plan_of(request: Request) -> DicePlan:
    test = TESTS[request.test]
    models = [(request.tv, request.mods, test.mods)]
    if test.opposed:
        models.append((request.enemy_tv, request.enemy_mods, test.enemy_mods))
        models += [(model.tv, model.mods, test.mods) for model in request.more]
    idle: list[tuple[Modifier, Text | None]] = []
    active: list[list[Modifier]] = []
    for seat, (_tv, keys, known) in enumerate(models):
        overpowered = len(models) == 2 and "strong" in models[1 - seat][1]
        active.append([])
        for modifier in (modifier for modifier in known if modifier.key in keys):
            if modifier.idle and modifier.idle(request):
                idle.append((modifier, modifier.note))
            elif overpowered and modifier.does == "reroll":
                idle.append((modifier, _.lazy("the opponent is strong")))
            else:
                active[seat].append(modifier)
    if test.gives_distance:
        return _move(request, active[0], tuple(idle))
    if test.family == "hit":
        return DicePlan(_shot(request, active[0]), tuple(idle))
    return DicePlan(
        tuple(_hand(request, model[0], mods) for model, mods in zip(models, active, strict=True)), tuple(idle)
    )


def _each(mods: list[Modifier], does: str) -> tuple[Modifier, ...]:
    return tuple(modifier for modifier in mods if modifier.does == does for _one in range(modifier.amount))


def _terms(request: Request, tv: int | None, mods: list[Modifier]) -> list[Term]:
    terms = []
    if tv is not None and TESTS[request.test].dice > 1:
        own = Term(0, NO_TV) if any(modifier.does == "no-tv" for modifier in mods) else Term(tv, TV)
        leader = request.leader_tv or 0
        terms.append(Term(leader, LEADER_TV) if leader > own.value else own)
    return terms + [Term(modifier.amount, modifier.name) for modifier in mods if modifier.does == "plus"]


def _pools(mods: list[Modifier]) -> list[Pool]:
    return [Pool(abs(mod.amount), mod.name, 1 if mod.amount > 0 else -1) for mod in mods if mod.does == "dice"]


def _hand(request: Request, tv: int | None, mods: list[Modifier]) -> Hand:
    pools = (Pool(TESTS[request.test].dice), *_pools(mods))
    rerolls = _each(mods if request.leader_tv is None else [LEADER, *mods], "reroll")
    added = sum(pool.count for pool in pools if pool.sign > 0)
    return Hand(pools, tuple(_terms(request, tv, mods)), added, rerolls, _each(mods, "forced"))


def _shot(request: Request, mods: list[Modifier]) -> tuple[Hand, Hand]:
    """The shooter's hand and the target's. The target's total is positive, and is subtracted from the shooter's."""
    pools, terms = [Pool(TESTS[request.test].dice)], _terms(request, request.tv, mods)
    if weapon := request.weapon:
        pools += [Pool(weapon.dice, WEAPON)] if weapon.dice else []
        terms += [Term(weapon.bonus, WEAPON if weapon.dice else FLAT_WEAPON)] if weapon.bonus else []
    count = sum(pool.count for pool in pools)
    shooter = Hand(tuple(pools), tuple(terms), count, _each(mods, "reroll"), _each(mods, "forced"))

    cover = 0 if "no-hiding" in request.mods else max(cover_dice(request.cover) - ("devastating" in request.mods), 0)
    shelter = TERRAINS[request.cover].name if isinstance(request.cover, str) else COVERS[request.cover or 0]
    against = ([Pool(cover, shelter)] if cover else []) + [Pool(pool.count, pool.reason) for pool in _pools(mods)]
    armour = (Term(request.armour, ARMOUR),) if request.armour else ()
    piercing = tuple(modifier for modifier in mods if modifier.key == "hard-hitting")
    return shooter, Hand(tuple(against), armour, cover, forced=piercing)


def _move(request: Request, mods: list[Modifier], idle: tuple[tuple[Modifier, Text | None], ...]) -> DicePlan:
    drive, flats, crossed = request.drive or "infantry", request.flat_tyres or 0, list(request.terrain)
    if flats and flats >= TYRES_TO_STOP[drive]:
        return DicePlan((), idle, STRANDED)
    window = "window" in request.mods
    entered = (TERRAINS[key] for key in dict.fromkeys(crossed + [BUILDING] * window))
    if blocking := tuple(terrain.name for terrain in entered if terrain.move(drive) is None):
        return DicePlan((), idle, IMPASSABLE, blocking)
    if window and BUILDING in crossed:
        crossed.remove(BUILDING)
    changes = [(TERRAINS[key].move(drive) or 0, TERRAINS[key].name) for key in crossed]
    pools = [Pool(abs(dice), name, 1 if dice > 0 else -1) for dice, name in changes] + _pools(mods)
    pools += [Pool(flats, FLAT_TYRES, -1)] if flats else []
    return DicePlan((Hand(tuple(pools), (Term(request.distance or 0, CM),)),), idle)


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
