"""How squads, units and what happens to them are put into words."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.games.skirmish.play.list_steps import name_entry
from bot.games.skirmish.rules.squads.finding import NUMBERED_SIDE
from bot.games.skirmish.rules.squads.markers import MARKS
from bot.games.skirmish.rules.squads.state import NATIONS, Skirmish
from bot.games.skirmish.rules.squads.typed_weapons import counted
from bot.games.skirmish.rules.squads.units import MAX_NAME, Man, Unit
from bot.i18n import Domain, Text
from bot.markup import clip, mention, plain, tidy
from bot.present.card import Option
from bot.present.paging import chunks
from bot.present.rulings import ruling
from bot.store.records import Json

_ = Domain("squads")

_BREAK_POINT = ruling(_.lazy("Our ruling: the break point is half the squad's men. `/squad set` changes it."))

ROLES = {
    "man": _.lazy("man {n}"),
    "driver": _.lazy("driver"),
    "gunner": _.lazy("gunner {n}"),
    "crewman": _.lazy("crewman {n}"),
}
STOOD, REARMED = _.lazy("No longer prone"), _.lazy("All weapons ready")
_HAPPENED: dict[str, tuple[str, Text]] = {
    "shaken": ("😵", MARKS["shaken"]),
    "wounded": ("🩸", _.lazy("Wounded and shaken")),
    "second-wound": ("💀", _.lazy("Second wound: out of action")),
    "out": ("💀", MARKS["out"]),
    "last-man": ("☝️", _.lazy("One man left: swap to a 2.5 cm base")),
    "healed": ("🩹", _.lazy("No longer wounded")),
    "rallied": ("🟢", MARKS["rallied"]),
    "ready": ("🟢", MARKS["ready"]),
    "fled": ("🏳️", MARKS["fled"]),
    "returned": ("🟢", _.lazy("Back on the table")),
    "hidden": ("🌿", MARKS["hidden"]),
    "spotted": ("👁️", MARKS["spotted"]),
    "stood": ("🧍", STOOD),
    "rearmed": ("🔄", REARMED),
    "tyres": ("🛞", _.lazy("Flat tyres: {count}")),
    "no-tyres": ("🛞", _.lazy("No tyres, so no effect")),
    "tracks": ("⛓️", _.lazy("Broken tracks: {count}")),
    "immobilised": ("⛔", MARKS["immobilised"]),
    "repaired": ("🔧", MARKS["repaired"]),
    "aboard": ("🚚", _.lazy("In a vehicle")),
    "on-foot": ("🥾", _.lazy("On foot")),
    "near": ("⭐", _.lazy("Within 20 cm of a leader")),
    "far": ("⭐", _.lazy("No longer near a leader")),
}


def stored_name(data: Json) -> str:
    """A name from the log, which erasure may have blanked."""
    return plain(stored_label(data)) or _("A unit")


def stored_label(data: Json, most: int = MAX_NAME) -> str:
    """A name from the log as plain text, not escaped. If both sides have the name, its side follows."""
    name, twin = clip(tidy(str(data["label"])), most), data.get("twin")
    return f"{name} ({clip(_title(stored_title(twin), int(twin['side'])), most)})" if name and twin else name


def unit_label(skirmish: Skirmish, unit: Unit, most: int = MAX_NAME) -> str:
    """As `stored_label`, for a unit on the table."""
    return stored_label(name_entry(skirmish, unit), most)


def stored_title(entry: Json) -> str:
    """As `Squad.title`, from the log."""
    return str(entry["label"] or (NATIONS[entry["nation"]] if "nation" in entry else ""))


def stored_squad(entry: Json) -> str:
    """As `squad_called`, from the log."""
    return squad_called(stored_title(entry), int(entry["user"]))


def squad_called(name: str, user_id: int) -> str:
    """The side's name and its player, as Markdown."""
    return f"**{plain(clip(name, MAX_NAME))}** ({mention(user_id)})" if name else mention(user_id)


def side_title(skirmish: Skirmish, side: int) -> str:
    """The side's name as plain text, not escaped."""
    return _title(skirmish.squads[side].title, side)


def _title(name: str, side: int) -> str:
    return name or str(NUMBERED_SIDE.format(n=side + 1))


def role_name(role: str, man: int) -> str:
    """`man` counts from 1, and gunners by their weapon."""
    return str(ROLES[role].format(n=man - (role == "gunner")))


def change_line(change: Json) -> str:
    symbol, what = _HAPPENED[change["what"]]
    role = f" ({role_name(change['role'], int(change['man']))})" if "role" in change else ""
    return f"{symbol} **{stored_name(change)}**{role} · {what.format(count=int(change.get('count', 0)))}"


def symbol_of(unit: Unit) -> str:
    if not unit.active:
        return "🏳️" if unit.standing else "💀"
    return "⛔" if not unit.can_move else "🩸" if unit.wounded else "😵" if unit.shaken else "🟢"


def man_state(man: Man) -> str:
    if man.out:
        return _("out of action")
    return ", ".join([_("wounded")] * man.wounded + [_("shaken")] * man.shaken) or _("ready")


def _weapons_at(unit: Unit, places: Sequence[int]) -> str:
    arms = (replace(arm, name=clip(arm.name, 20)) for place, arm in enumerate(unit.weapons) if place in places)
    names = [arm.name for arm in counted(arms)]
    return " / ".join(filter(None, names)) or _("weapon")


def conditions(skirmish: Skirmish, unit: Unit) -> list[str]:
    """Everything about a unit that is not as it started. Not escaped."""
    if not unit.active:
        return [_("fled") if unit.standing else _("out of action")]
    men, found = [unit.men[place] for place in unit.standing], []
    if len(unit.men) == 1:
        found += [man_state(men[0])] if men[0] != Man() else []
    else:
        wounded, shaken = sum(man.wounded for man in men), sum(man.shaken for man in men)
        found += [_("{left}/{all} men", left=len(men), all=len(unit.men))]
        found += [_.ngettext("{n} wounded", "{n} wounded", wounded)] if wounded else []
        found += [_.ngettext("{n} shaken", "{n} shaken", shaken)] if shaken else []
    if unit.vehicle and unit.men[0].out:
        found.append(_("no driver"))
    elif unit.vehicle and unit.men[0].shaken and len(unit.men) > 1:
        found.append(_("driver shaken"))
    gunners = zip(unit.weapons, unit.men[1:] if unit.vehicle else (), strict=False)
    if silent := [clip(arm.name, 20) or str(n) for n, (arm, man) in enumerate(gunners, 1) if man.out or man.shaken]:
        found.append(_("cannot fire: {weapons}", weapons=" / ".join(silent)))
    if unit.immobile:
        found.append(_("immobilised"))
    else:
        found += [_.ngettext("{n} flat tyre", "{n} flat tyres", unit.tyres)] if unit.tyres else []
        found += [_("broken track")] if unit.tracks else []
    found += [_("hidden")] if unit.hidden else []
    found += [_("prone")] if unit.prone else []
    if unit.empty:
        found.append(_("empty: {weapons}", weapons=_weapons_at(unit, unit.empty)))
    if unit.spent:
        found.append(_("used up: {weapons}", weapons=_weapons_at(unit, unit.spent)))
    found += [_("position called in")] if skirmish.round and unit.id in skirmish.round.located else []
    found += [_("near a leader")] if unit.near_leader else []
    if unit.aboard and (carrier := skirmish.vehicle_of(unit)):
        found.append(_("in {vehicle}", vehicle=carrier.name))
    return found


def unit_option(skirmish: Skirmish, unit: Unit, *, selected: bool = False) -> Option:
    about = ", ".join([_("TV {tv}", tv=unit.tv), *conditions(skirmish, unit)])
    return Option(unit.name or unit.ref, unit.ref, clip(about, 100), selected, symbol_of(unit))


def glance_parts(skirmish: Skirmish, unit: Unit) -> tuple[str, str, str]:
    """A unit's symbol, its name, and its TV and conditions, in Markdown."""
    name = plain(unit.name) + (" ⭐" if "leader" in unit.traits else "")
    tv = [_("TV {tv}", tv=unit.tv)] if unit.active else []
    state = plain(", ".join(conditions(skirmish, unit)))
    about = "".join(f" · {each}" for each in (*tv, state) if each)
    return f"{symbol_of(unit)} ", f"**{name}**" if unit.active else f"~~{name}~~", about


def glance(skirmish: Skirmish, unit: Unit) -> str:
    return "".join(glance_parts(skirmish, unit))


def losses_line(losses: int, break_point: int) -> str:
    return _("Losses {losses} · break point {break_point}", losses=losses, break_point=break_point)


def default_break_point() -> str:
    return str(_BREAK_POINT)


def footnotes(notes: Iterable[object]) -> list[str]:
    return [f"*{note}*" for note in dict.fromkeys(map(str, notes))]


def fitted(lines: Sequence[str], limit: int) -> str:
    """As many whole lines as fit, and a count of the rest."""
    if len(text := "\n".join(lines)) <= limit:
        return text
    shown = chunks([clip(line, limit - 60) for line in lines], limit - 60)[0]
    return "\n".join([*shown, _("… and {n} more: see `/squad show`.", n=len(lines) - len(shown))])
