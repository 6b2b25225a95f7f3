"""How a unit's weapons fire in a kept turn, with what our table adds to its list."""

from bot.games.skirmish.present.squads.words import footnotes
from bot.games.skirmish.rules.squads.armoury import profile_of
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.typed_weapons import counted
from bot.games.skirmish.rules.squads.units import TRAITS, Arm, Unit
from bot.games.skirmish.rules.turn.arms import shots_in
from bot.i18n import Domain
from bot.markup import plain
from bot.present.rulings import ruling

_ = Domain("squads")

_OUR_TABLE = ruling(_.lazy("Our ruling: what the list does not say of a weapon comes from our table."))


def _line(skirmish: Skirmish, arm: Arm) -> str:
    profile = profile_of(arm)
    parts = [f"**{plain(arm.name) or _('weapon').capitalize()}**"]
    if not profile.fires:
        return f"🗡️ {parts[0]} · {TRAITS['blade']}"
    parts.append(profile.written_dice or _("no dice"))
    parts.append(_("one use") if profile.one_use else _.ngettext("{n} shot", "{n} shots", shots_in(skirmish, arm)))
    if profile.least_cm:
        parts.append(_("{near} to {far} cm", near=profile.least_cm, far=profile.most_cm))
    else:
        parts.append(_("up to {far} cm", far=profile.most_cm) if profile.most_cm else _("any range"))
    if radius := profile.blast_cm:
        parts.append(
            _("indirect blast of {cm} cm", cm=radius) if profile.indirect else _("blast of {cm} cm", cm=radius)
        )
    parts += [", ".join(str(TRAITS[each]) for each in profile.traits)] if profile.traits else []
    return f"{'💣' if profile.indirect else '🎯'} {' · '.join(parts)}"


def weapon_lines(skirmish: Skirmish, unit: Unit) -> list[str]:
    """A line for each weapon, as Markdown."""
    return [*(_line(skirmish, arm) for arm in counted(unit.weapons)), *footnotes([_OUR_TABLE] if unit.weapons else [])]
