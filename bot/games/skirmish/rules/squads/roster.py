"""Adding units to a squad, changing them and taking them off."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from itertools import count

from bot.errors import Refusal
from bot.games.skirmish.rules.squads.finding import key_of
from bot.games.skirmish.rules.squads.lists import ListedUnit, edited
from bot.games.skirmish.rules.squads.state import MAX_BREAK_POINT, MAX_UNITS, Skirmish, Squad
from bot.games.skirmish.rules.squads.units import MAX_NAME, Unit
from bot.games.skirmish.rules.turn.needs import is_kept
from bot.i18n import Domain
from bot.markup import plain

_ = Domain("squads")


def add(skirmish: Skirmish, side: int, entries: Iterable[ListedUnit]) -> tuple[Skirmish, list[Unit]]:
    """The skirmish with the units on that side, and the units as added. Those that share a name are numbered."""
    squad, added = skirmish.squads[side], list[Unit]()
    taken = {key_of(unit.name) for unit in squad.units}
    wanted = [listed.unit for listed in entries for _copy in range(listed.copies)]
    if len(squad.units) + len(wanted) > MAX_UNITS:
        raise Refusal(
            _.lazy(
                "That would make {total} units, and a squad has up to {limit}. A team or a vehicle counts as one.",
                total=len(squad.units) + len(wanted),
                limit=MAX_UNITS,
            )
        )
    keys = [key_of(unit.name) for unit in wanted]
    for unit, key in zip(wanted, keys, strict=True):
        name = unit.name
        if key in taken or keys.count(key) > 1:
            numbered = (f"{unit.name[: MAX_NAME - 3].rstrip()} {n}" for n in count(2 if key in taken else 1))
            name = next(each for each in numbered if key_of(each) not in taken and key_of(each) not in keys)
        taken.add(key_of(name))
        added.append(replace(unit, id=skirmish.next_id + len(added), name=name))
    grown = replace(skirmish, next_id=skirmish.next_id + len(added))
    return grown.with_squad(side, _with(squad, [*squad.units, *added])), added


def edit(skirmish: Skirmish, unit: Unit, changes: Mapping[str, object]) -> Skirmish:
    new, squad = edited(unit, changes), skirmish.squad_of(unit)
    if any(each.id != unit.id and key_of(each.name) == key_of(new.name) for each in squad.units):
        raise Refusal(_.lazy("This squad already has a {name}. Choose another name.", name=plain(new.name)))
    return skirmish.with_squad(
        skirmish.side_of(unit), _with(squad, [new if each.id == unit.id else each for each in squad.units])
    )


def remove(skirmish: Skirmish, side: int, units: Iterable[Unit]) -> Skirmish:
    squad, ids = skirmish.squads[side], {unit.id for unit in units}
    return skirmish.with_squad(side, _with(squad, [unit for unit in squad.units if unit.id not in ids]))


def require_no_morale_lost(skirmish: Skirmish, side: int, removed: Collection[Unit]) -> None:
    """An empty list forgets its losses, so in a kept turn a squad that owes a morale test cannot be emptied."""
    squad = skirmish.squads[side]
    if is_kept(skirmish) and squad.morale_due and len(removed) >= len(squad.units):
        raise Refusal(_.lazy("That squad has a morale test to take first. `/game status` has the button for it."))


def _with(squad: Squad, units: list[Unit]) -> Squad:
    """The squad with these units. Passengers whose vehicle is not among them are put on foot.

    Its losses, and a morale test that is due, last until the list is empty.
    """
    if not units:
        return Squad(squad.user, squad.name, agreed_break_point=squad.agreed_break_point, nation=squad.nation)
    listed_losses = sum(man.out for unit in units for man in unit.men)
    vehicles = {unit.id for unit in units if unit.vehicle}
    return replace(
        squad,
        units=tuple(unit if unit.aboard in vehicles else replace(unit, aboard=None) for unit in units),
        struck_off=min(max(squad.losses - listed_losses, 0), MAX_BREAK_POINT),
        held_break_point=squad.break_point if squad.morale_due else None,
    )
