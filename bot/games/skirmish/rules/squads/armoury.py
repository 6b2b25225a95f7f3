"""Our table of common weapons, for what a list does not say about one. The sheet prints no weapons.

Games under way read it, so a row's numbers never change: new ones need a new edition of the turn's rulings.
"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from bot.games.skirmish.rules.request import Weapon
from bot.games.skirmish.rules.squads.units import GUNS, Arm
from bot.i18n import Domain, Text

_ = Domain("squads")

BANDS_CM = (20, 40, 60, 160)
"""Ours: where each range band ends. The weapons that have a fourth are rifles and machine guns, which keep it."""


def band_of(distance_cm: float) -> int:
    """From 0. Beyond the last band it is still the last."""
    return sum(distance_cm > limit for limit in BANDS_CM[:-1])


@dataclass(frozen=True, slots=True)
class Profile:
    """How a weapon fires."""

    kind: str = ""
    """Its row of `ARMOURY`, if it has one."""
    dice: tuple[Weapon, ...] = ()
    """By range band, from the first in which it has a shot. The last holds as far as it reaches."""
    shots: int = 1
    least_cm: int = 0
    """It has no shot at this distance or less."""
    most_cm: int | None = None
    blast_cm: int = 0
    """The radius. A direct blast is for infantry: at a vehicle, the weapon fires an ordinary shot."""
    indirect: bool = False
    one_use: bool = False
    traits: tuple[str, ...] = ()

    @property
    def thrown(self) -> bool:
        return self.kind == "grenade"

    @property
    def fires(self) -> bool:
        return self.most_cm != 0

    def reaches(self, distance_cm: float) -> bool:
        near = self.least_cm and distance_cm <= self.least_cm
        return not near and (self.most_cm is None or distance_cm <= self.most_cm)

    @property
    def written_dice(self) -> str:
        return "/".join(map(str, self.dice))

    def dice_at(self, distance_cm: float | None) -> Weapon | None:
        """With no distance, those of its first band."""
        first = band_of(self.least_cm + 1)
        so_far = self.dice[: max(band_of(distance_cm or 0) - first, 0) + 1]
        return so_far[-1] if so_far else None


@dataclass(frozen=True, slots=True)
class Row:
    name: Text
    names: str
    """A pattern for the start of a word in a weapon's name, in any of our languages."""
    profile: Profile


def _d(*dice: int) -> tuple[Weapon, ...]:
    return tuple(map(Weapon, dice))


_CALIBRE = r"(?:mort\w+\D*(?:{0})(?!\d)|(?:{0})(?!\d)\D*mort)"
_BORE = r"(?<![.,])(?:{0})(?:\d(?:[.,]\d)? ?mm|(?:[.,]\d\d?)? ?cm)"
"""For a gun's whole centimetres: `75mm`, `76.2 mm` or `7,5 cm`, but not `7.62mm`."""

ARMOURY: dict[str, Row] = {
    "flamethrower": Row(
        _.lazy("Flamethrower"),
        r"flame|flammenw|lanzallamas|llan[çc]aflames",
        Profile(dice=_d(2), most_cm=20, blast_cm=4, traits=("no-hiding",)),
    ),
    "sawn_off": Row(
        _.lazy("Sawn-off shotgun"),
        r"saw(?:n|ed)|recortada|retallada",
        Profile(dice=_d(2), most_cm=20, blast_cm=2, traits=("sawn-off",)),
    ),
    "heavy_mortar": Row(
        _.lazy("Heavy mortar"),
        _CALIBRE.format(r"8[12]|8 ?cm|1[02]\d|3[ -]?in") + r"|heavy mortar|morter(?:o pesado| pesant)",
        Profile(
            dice=_d(1), least_cm=40, most_cm=160, blast_cm=12, indirect=True, traits=("heavy-mortar", "heavy-shell")
        ),
    ),
    "mortar": Row(
        _.lazy("Mortar"),
        r"mort(?:ar|er)|granatwerfer|grw",
        Profile(dice=_d(1), least_cm=40, most_cm=80, blast_cm=10, indirect=True),
    ),
    "grenade": Row(
        _.lazy("Grenade"),
        r"grenade|granad(?:a|es)|stielhand|handgranate|mills|bombas? de mano|bomb(?:a|es) de m[àa]",
        Profile(dice=_d(1), most_cm=20, blast_cm=5, indirect=True, one_use=True, traits=("devastating",)),
    ),
    "panzerfaust": Row(
        _.lazy("Panzerfaust"), r"panzerfaust", Profile(dice=_d(4), most_cm=20, one_use=True, traits=("anti-tank",))
    ),
    "launcher": Row(
        _.lazy("Bazooka, PIAT or Panzerschreck"),
        r"panzerschreck|bazooka|bazuca|piat|lanzacohetes|llan[çc]acoets",
        Profile(dice=_d(4, 3), most_cm=40, traits=("anti-tank",)),
    ),
    "anti_tank_rifle": Row(
        _.lazy("Anti-tank rifle"),
        r"ptr[ds]|boys|pzb|anti-?tank rifle|fus[ie]ll? (?:antitan|anticarro|contracarro)",
        Profile(dice=_d(3, 2, 2, 1), most_cm=160, traits=("anti-tank",)),
    ),
    "assault_rifle": Row(
        _.lazy("Assault rifle"),
        r"stg|sturmgewehr|mp ?4[34]|assault rifle|fus[ie]ll? d.{1,2}ass?alto?",
        Profile(dice=_d(2, 1, 1), shots=3, most_cm=60),
    ),
    "sten": Row(_.lazy("Sten"), r"sten", Profile(dice=_d(2, 0), shots=3, most_cm=40)),
    "submachine_gun": Row(
        _.lazy("Submachine gun"),
        r"mp ?-?\d\d|thompson|pps|smg|grease gun|sub-?machine|subfus[ie]l|metralleta|machine pistol|pistola a?metr",
        Profile(dice=_d(2, 1), shots=3, most_cm=40),
    ),
    "tripod": Row(
        _.lazy("Machine gun on a tripod"),
        r"vickers|maxim|hmg|mmg|m1917|lafette|tr[ií]pod|heavy machine|a?metralladora pesa",
        Profile(dice=_d(2, 1, 1, 1), shots=7, most_cm=160),
    ),
    "belt_fed": Row(
        _.lazy("Belt-fed machine gun"),
        r"mg ?-?(?:34|42)|m1919|besa\b|belt|de cinta",
        Profile(dice=_d(2, 1, 1, 1), shots=6, most_cm=160),
    ),
    "machine_gun": Row(
        _.lazy("Light machine gun"),
        r"mg|lmg|bren|bar\b|d[pt]\b|dp-?2|lewis|machine ?gun|a?metrallador",
        Profile(dice=_d(2, 1, 1, 1), shots=4, most_cm=160),
    ),
    "semi_automatic": Row(
        _.lazy("Semi-automatic rifle"),
        r"garand|svt|g(?:ewehr)? ?4[13]|m1 carbine|carabina m1|semi-?autom",
        Profile(dice=_d(2, 1, 1, 0), shots=2, most_cm=160),
    ),
    "pistol": Row(
        _.lazy("Pistol"),
        r"pistol|rev[oóò]lver|luger|colt|walther|p-? ?38|tokarev|webley",
        Profile(dice=_d(1), shots=2, most_cm=20),
    ),
    "rifle": Row(
        _.lazy("Rifle"),
        r"rifle|fus[ie]l|kar ?98|k98|mauser|m[áà]user|enfield|smle|springfield|mosin|carcano|arisaka|carbine|carabina",
        Profile(dice=_d(2, 1, 1, 1), most_cm=160),
    ),
    "light_gun": Row(
        _.lazy("Gun of up to 57 mm"),
        _BORE.format("[2-5]") + r"|[26][ -]?(?:pdr|pounder)|pak ?3[68]",
        Profile(dice=_d(3, 3, 3, 2), most_cm=160, blast_cm=3, traits=("gun",)),
    ),
    "heavy_gun": Row(
        _.lazy("Gun of 80 mm or more"),
        _BORE.format(r"[89]|1\d") + r"|(?:17|25)[ -]?(?:pdr|pounder)|pak ?43",
        Profile(dice=_d(5, 5, 5, 4), most_cm=160, blast_cm=8, traits=("gun", "heavy-shell")),
    ),
    "gun": Row(
        _.lazy("Gun of 75 mm"),
        _BORE.format("[67]") + r"|pak|kwk|cannon|howitzer|ca[ñn][oó]n|can[oó]\b|ob[uú]s",
        Profile(dice=_d(4, 4, 4, 3), most_cm=160, blast_cm=5, traits=("gun",)),
    ),
    "blade": Row(
        _.lazy("Knife or bayonet"),
        r"knife|bayonet|baionet|cuchillo|ganivet|dagger|daga\b|machete|matxet|sword|sab(?:le|re)|spade|pala\b|kukri",
        Profile(most_cm=0, traits=("blade",)),
    ),
}
"""The first row that fits a weapon's name counts."""

_BY_TRAIT = {"sawn-off": "sawn_off", "heavy-mortar": "heavy_mortar", "heavy-shell": "heavy_gun"}
_BY_TRAIT |= dict.fromkeys(sorted(GUNS), "gun")


TYPED_SHOTS = re.compile(
    r"(?<!\S)(?:([1-9]|10) ?(?:shots?|disparos?|tiros?|trets?)|(?:rof|cad[eè]ncia) ?([1-9]|10))(?!\S)", re.I
)


def typed_shots(arm: Arm | None) -> int | None:
    """Those that its name gives, as in `Lewis 5 shots`. A blast has always one."""
    found = TYPED_SHOTS.search(arm.name) if arm else None
    return int(found[1] or found[2]) if found and not _ours(arm).blast_cm else None


def _ours(arm: Arm | None) -> Profile:
    return replace(ARMOURY[kind].profile, kind=kind) if arm and (kind := _kind(arm)) else Profile()


def _kind(arm: Arm) -> str:
    named = (key for key, row in ARMOURY.items() if re.search(rf"\b(?:{row.names})", arm.name, re.I))
    by_trait = (kind for trait, kind in _BY_TRAIT.items() if trait in arm.traits)
    return next(named, "") or next(by_trait, "blade" if "blade" in arm.traits and not arm.bonuses else "")


@lru_cache(1024)
def profile_of(arm: Arm | None) -> Profile:
    """What its list says, and our table for the rest. A lone typed bonus holds as far as the table's weapon reaches."""
    if arm is None:
        return Profile()
    ours = _ours(arm)
    ours = replace(ours, shots=typed_shots(arm) or ours.shots, traits=tuple(dict.fromkeys((*arm.traits, *ours.traits))))
    if not arm.bonuses:
        return ours
    if len(arm.bonuses) == 1 and not (arm.ends or arm.first_band):
        return replace(ours, dice=arm.bonuses)
    limits = (0, *BANDS_CM)
    last = min(arm.first_band + len(arm.bonuses), len(BANDS_CM))
    return replace(ours, dice=arm.bonuses, least_cm=limits[arm.first_band], most_cm=limits[last])
