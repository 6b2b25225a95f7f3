"""The steps that add units, which starts or joins the skirmish if need be, and that change a squad by hand.

Either player may move a marker, but only its owner edits a list. In a kept turn these are corrections.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bot.engine.rules import SEATS
from bot.errors import Refusal
from bot.games.skirmish.play.bot_seat import bot_side
from bot.games.skirmish.play.kind import SEATING, SKIRMISH, begin, free_seat, join
from bot.games.skirmish.rules.map.pieces import set_down
from bot.games.skirmish.rules.squads import markers, roster
from bot.games.skirmish.rules.squads.finding import find_unit, has_twin
from bot.games.skirmish.rules.squads.harm import Change
from bot.games.skirmish.rules.squads.lists import ListedUnit
from bot.games.skirmish.rules.squads.state import Skirmish, Squad
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.needs import awaits_a_player, is_kept
from bot.games.skirmish.rules.turn.scenarios import TOO_LATE, takes_own_squads, with_own_squad
from bot.i18n import Domain
from bot.markup import plain
from bot.play.actions import require_player
from bot.play.channels import Stale
from bot.play.game import Actor, Game, Step
from bot.play.kinds import KINDS
from bot.store.records import Json

_ = Domain("lists")


def require_owner(skirmish: Skirmish, side: int, user_id: int) -> None:
    SEATING.require_own(skirmish, side, user_id)
    if awaits_a_player(skirmish, side):
        raise free_seat()


def side_named(skirmish: Skirmish, user_id: int, *, other: bool) -> int:
    """The user's side, or the other one."""
    return skirmish.side_for(user_id) ^ other


def own_side(skirmish: Skirmish, user_id: int, *, other: bool) -> int:
    """The side that a command names, if this user runs it."""
    side = side_named(skirmish, user_id, other=other)
    require_owner(skirmish, side, user_id)
    return side


def require_units(units: Sequence[Unit]) -> None:
    if not units:
        raise Refusal(_.lazy("That squad has no units yet. Add them with `/squad add` or `/squad import`."))


def squad_entry(squad: Squad) -> Json:
    """A squad's name for the log. A scenario's is stored by its key, so that each reader has it in their language."""
    return {"label": squad.name} | ({"nation": squad.nation} if squad.nation else {})


def profile_entry(unit: Unit) -> Json:
    """What a list says of a unit, for the opponent who is asked to allow it."""
    weapons = [
        {"label": arm.name, "bonuses": [str(bonus) for bonus in arm.bonuses], "traits": list(arm.traits)}
        for arm in unit.weapons
    ]
    values = {"tv": unit.tv, "type": unit.type, "crew": len(unit.men), "armour": unit.armour, "drive": unit.drive}
    return {"label": unit.name, **values, "traits": list(unit.traits), "weapons": weapons}


def name_entry(skirmish: Skirmish, unit: Unit) -> Json:
    """A unit's name for the log, with its side if the other side has that name too."""
    if not has_twin(skirmish, unit):
        return {"label": unit.name}
    side = skirmish.side_of(unit)
    own, other = squad_entry(skirmish.squads[side]), squad_entry(skirmish.squads[1 - side])
    return {"label": unit.name, "twin": {"side": side, **({"label": ""} if own == other else own)}}


def logged(change: Change) -> Json:
    data = {"unit": change.unit.id, "label": change.unit.name, "what": change.what}
    if change.role != "model":
        data |= {"role": change.role, "man": change.place + 1}
    return {**data, "count": change.count} if change.what in ("tyres", "tracks") else data


def story(before: Skirmish, after: Skirmish, changes: Sequence[Change]) -> dict[str, Any]:
    """What happened to the squads, for the reply and the log: the changes, and what follows from them."""
    data: dict[str, Any] = {"changes": [{**logged(change), **name_entry(after, change.unit)} for change in changes]}
    due, beaten = [], []
    for side in SEATS:
        was, squad = before.squads[side], after.squads[side]
        named = {"side": side, **squad_entry(squad), "user": after.player(side)}
        if squad.morale_due and (squad.losses > was.losses or not was.morale_due):
            due.append(
                {
                    **named,
                    "losses": squad.losses,
                    "break_point": squad.break_point,
                    "ours": not squad.agreed_break_point,
                }
            )
        if squad.beaten and not was.beaten:
            beaten.append(named)
    touched = filter(None, map(after.unit, dict.fromkeys(change.unit.id for change in changes)))
    units = [
        {
            "unit": unit.id,
            **name_entry(after, unit),
            "shaken": unit.active and unit.shaken,
            "medic": _medic(after, unit),
        }
        for unit in touched
    ]
    return data | {key: value for key, value in (("due", due), ("beaten", beaten), ("units", units)) if value}


def _medic(skirmish: Skirmish, unit: Unit) -> int:
    """The id of a medic who could treat the unit, or 0."""
    medics = skirmish.squad_of(unit).having("medic") if unit.active and unit.wounded else []
    return min(medics, key=lambda medic: medic.wounded).id if medics else 0


def add(
    skirmish: Skirmish, user_id: int, side: int, entries: Sequence[ListedUnit], *, anew: bool = False
) -> Step[list[Unit]]:
    """`anew` first takes off every unit that the squad has. At a scenario's start, the new ones take their place."""
    if not (anew and _may_equip_the_bot(skirmish, side, user_id)):
        require_owner(skirmish, side, user_id)
    replaced = skirmish.squads[side].units if anew else ()
    roster.require_no_morale_lost(skirmish, side, replaced)
    after, added = roster.add(roster.remove(skirmish, side, replaced) if anew else skirmish, side, entries)
    after = with_own_squad(skirmish, after, side) if anew else after
    data = {"side": side, "anew": anew, "units": [{"label": unit.name} for unit in added]}
    return Step("squad.add", added, data | _profiles(skirmish, added) | _wiped(skirmish.squads[side], replaced), after)


def _may_equip_the_bot(skirmish: Skirmish, side: int, user_id: int) -> bool:
    """Its opponent may give it a squad at a scenario's start."""
    return side == bot_side(skirmish) and user_id in skirmish.players and takes_own_squads(skirmish)


def _profiles(skirmish: Skirmish, units: Sequence[Unit]) -> dict[str, Any]:
    return {"profiles": list(map(profile_entry, units))} if is_kept(skirmish) and units else {}


def _wiped(squad: Squad, removed: Sequence[Unit]) -> dict[str, Any]:
    """The damage that is forgotten if these are all of the squad's units."""
    if len(removed) < len(squad.units) or not removed or not (squad.harmed or squad.losses):
        return {}
    return {"wiped": {"units": len(squad.harmed), "losses": squad.losses}}


def remove(skirmish: Skirmish, user_id: int, side: int, units: Sequence[Unit]) -> Step[None]:
    require_owner(skirmish, side, user_id)
    require_units(units)
    roster.require_no_morale_lost(skirmish, side, units)
    data = {"side": side, "units": [{"label": unit.name} for unit in units], **_wiped(skirmish.squads[side], units)}
    return Step("squad.remove", None, data, roster.remove(skirmish, side, units))


def remove_named(skirmish: Skirmish, user_id: int, typed: str, *, other: bool) -> Step[None]:
    """Remove the unit with this name or, with no name, the whole squad."""
    side = side_named(skirmish, user_id, other=other)
    if not typed:
        return remove(skirmish, user_id, side, skirmish.squads[side].units)
    unit = find_unit(skirmish, typed, side)
    return remove(skirmish, user_id, skirmish.side_of(unit), [unit])


@dataclass(frozen=True, slots=True)
class Setting:
    """What to change about one unit. None leaves a thing as it is."""

    cells: Mapping[str, object] = field(default_factory=dict)
    mark: str | None = None
    man: int = 0
    tyres: int | None = None
    tracks: int | None = None
    aboard: str | None = None
    """A vehicle's name, or nothing to get off."""
    near_leader: bool | None = None


def set_unit(skirmish: Skirmish, user_id: int, typed: str, setting: Setting, *, other: bool = False) -> Step[int]:
    """The result is the unit's id."""
    unit = was = find_unit(skirmish, typed, side_named(skirmish, user_id, other=other))
    side, after, changes = skirmish.side_of(unit), skirmish, []
    if setting.cells:
        require_owner(skirmish, side, user_id)
        after = roster.edit(after, unit, setting.cells)
        unit = after.unit(unit.id) or unit
    edits = _edits(was, unit)
    if setting.mark:
        unit = markers.marked(unit, setting.mark, setting.man)
        one = setting.man and markers.on_one_man(setting.mark)
        changes.append(Change(unit, setting.mark, unit.role(setting.man - 1) if one else "model", setting.man - 1))
    if setting.tyres is not None:
        unit = markers.with_tyres(unit, setting.tyres)
        changes.append(Change(unit, "tyres", count=unit.tyres))
    if setting.tracks is not None:
        unit = markers.with_tracks(unit, setting.tracks)
        changes.append(Change(unit, "tracks", count=unit.tracks))
    if setting.aboard is not None:
        after = after if setting.aboard else set_down(after, unit)
        unit = markers.boarded(after, unit, find_unit(after, setting.aboard, side) if setting.aboard else None)
        changes.append(Change(unit, "aboard" if unit.aboard else "on-foot"))
    if setting.near_leader is not None:
        unit = replace(unit, near_leader=setting.near_leader)
        changes.append(Change(unit, "near" if unit.near_leader else "far"))
    if unit == was:
        raise Refusal(_.lazy("{name} is already like that, so nothing has changed.", name=plain(unit.name)))
    after = after.with_unit(unit)
    data = story(skirmish, after, changes) | _profiles(skirmish, [unit] if edits else [])
    return Step("squad.set", unit.id, {**data, **name_entry(after, unit), "edits": edits}, after)


def _edits(old: Unit, new: Unit) -> list[Json]:
    """Which cells changed, by column. Numbers go in the log with their old values."""
    numbers = {"tv": (old.tv, new.tv), "armour": (old.armour, new.armour), "crew": (len(old.men), len(new.men))}
    others = {
        "name": old.name != new.name,
        "type": old.type != new.type,
        "drive": old.drive != new.drive,
        "attributes": (old.traits, old.notes) != (new.traits, new.notes),
        "weapons": old.weapons != new.weapons,
    }
    return [
        *({"key": key, "old": was, "new": now} for key, (was, now) in numbers.items() if was != now),
        *({"key": key} for key, changed in others.items() if changed),
    ]


def set_squad(skirmish: Skirmish, user_id: int, side: int, name: str | None, break_point: int | None) -> Step[None]:
    """A break point of 0 goes back to the default."""
    require_owner(skirmish, side, user_id)
    squad = skirmish.squads[side]
    if name is not None:
        squad = replace(squad, name=name)
    if break_point is not None:
        squad = replace(squad, agreed_break_point=break_point or None)
    after = skirmish.with_squad(side, squad)
    data = {"side": side, **squad_entry(squad), "user": after.player(side), "break_point": squad.break_point}
    return Step(
        "squad.squad", None, {**story(skirmish, after, []), **data, "ours": not squad.agreed_break_point}, after
    )


def set_near(skirmish: Skirmish, user_id: int, side: int, refs: Sequence[str]) -> Step[None]:
    """Mark just these units as within 20 cm of a leader. With no map, a morale test that is due takes their word."""
    require_owner(skirmish, side, user_id)
    squad = skirmish.squads[side]
    units = tuple(replace(unit, near_leader=unit.ref in refs) for unit in squad.units)
    data = {"side": side, "units": [{"label": unit.name} for unit in units if unit.near_leader]}
    after = skirmish.with_squad(side, replace(squad, units=units))
    return Step("squad.near", None, data, after, move=squad.morale_due and not skirmish.tabletop)


Cells = Mapping[str, object]
"""One unit's values, by the columns of a list."""


@dataclass(frozen=True, slots=True)
class Enlistment:
    entries: Sequence[ListedUnit]
    other: bool
    """For the other side, and not the user's own."""
    anew: bool = False
    """In place of the units that the squad has."""
    name: str = ""
    break_point: int | None = None
    """Like the name, it is taken only by a squad that is empty or replaced."""
    asked_about: Json | None = None
    """The squad's `outline` when the player was asked whether to add to it or replace it."""


def outline(squad: Squad) -> Json:
    """What the question of adding or replacing rests on."""
    return {"units": [unit.id for unit in squad.units], "harmed": [unit.id for unit in squad.harmed]}


def seated(game: Game, actor: Actor) -> Skirmish:
    """The skirmish with this user in it: a new one, or one joined because its second side is untouched."""
    user_id = actor.user_id
    if game.kind != SKIRMISH.key:
        if game.running and not SKIRMISH.carries_on(game):
            raise Refusal(
                _.lazy(
                    "This channel is playing {game}. "
                    "For a skirmish, use another channel, or `/game new` to replace it.",
                    game=KINDS[game.kind].name,
                )
            )
        new: Skirmish = begin(user_id).state
        return new
    skirmish = game.state_of(SKIRMISH)
    if user_id not in skirmish.players and not skirmish.squads[1].user and not skirmish.squads[1].units:
        joined: Skirmish = join(skirmish, user_id).state
        return joined
    require_player(game, actor)
    return skirmish


def enlist(game: Game, actor: Actor, new: Enlistment) -> Step[list[Unit]]:
    """The step that adds the units. In a channel with no skirmish, it is the first step of one."""
    skirmish = seated(game, actor)
    side = side_named(skirmish, actor.user_id, other=new.other)
    squad = skirmish.squads[side]
    relevant = ("units", "harmed") if new.anew else ("units",)
    if new.asked_about and any(new.asked_about[key] != outline(squad)[key] for key in relevant):
        raise Stale
    if new.anew or not squad.units:
        break_point = new.break_point or squad.agreed_break_point
        squad = replace(squad, name=new.name or squad.name, agreed_break_point=break_point)
    return add(skirmish.with_squad(side, squad), actor.user_id, side, new.entries, anew=new.anew)


def require_own_squad_in_time(skirmish: Skirmish, user_id: int, *, other: bool) -> int:
    """The side that this user would bring a squad for. Its opponent must be there to allow it."""
    if not takes_own_squads(skirmish):
        raise Refusal(TOO_LATE)
    side = side_named(skirmish, user_id, other=other)
    if not _may_equip_the_bot(skirmish, side, user_id):
        require_owner(skirmish, side, user_id)
    if awaits_a_player(skirmish, 1):
        raise free_seat()
    return side


def bring_own_squad(game: Game, actor: Actor, new: Enlistment) -> Step[list[Unit]]:
    """In place of a scenario's ready one. It is a correction, so it waits for the opponent's yes."""
    require_own_squad_in_time(game.state_of(SKIRMISH), actor.user_id, other=new.other)
    return enlist(game, actor, replace(new, anew=True))
