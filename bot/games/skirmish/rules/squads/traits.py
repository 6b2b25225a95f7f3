"""The attributes that the bot acts on. One that is a test's modifier has the same key."""

from bot.games.skirmish.rules.catalogue import MODIFIER_NAMES
from bot.i18n import Domain, Text
from bot.matching import Names

_ = Domain("squads")

_DECLARED: dict[str, tuple[Text, tuple[str, ...]]] = {
    "leader": (_.lazy("leader"), ("squad leader", "líder de pelotón", "jefe", "cap", "líder d'escamot")),
    "medic": (_.lazy("medic"), ("sanitario", "sanitari", "enfermero", "infermer")),
    "radio": (_.lazy("radio operator"), ("radioman", "radioperador", "radiooperador")),
    "veteran": (_.lazy("veteran"), ()),
    "experienced": (_.lazy("experienced"), ()),
    "marksman": (_.lazy("marksman"), ("sniper", "sharpshooter", "francotirador", "franctirador")),
    "expert": (_.lazy("melee expert"), ("close combat expert", "experto", "experto cuerpo a cuerpo")),
    "strong": (_.lazy("strong"), ()),
    "eagle-eye": (_.lazy("eagle eye"), ("ull d'àguila",)),
    "camouflage": (_.lazy("camouflage"), ("camouflaged", "camuflado", "camuflat")),
    "binoculars": (_.lazy("binoculars"), ("binoculares", "binocles")),
    "trained": (_.lazy("trained rider"), ("entrenado", "entrenat")),
    "commissar": (_.lazy("commissar"), ("political commissar", "comisario político", "comissari polític")),
    "political-officer": (_.lazy("political officer"), ()),
    "bad-reputation": (_.lazy("bad reputation"), ("mala fama",)),
    "schurzen": (_.lazy("schürzen"), ("shurtzen", "schuerzen", "side skirts", "faldones", "faldons")),
    "extra-armour": (_.lazy("extra armour"), ("extra armor",)),
    "stabiliser": (_.lazy("gyrostabiliser"), ("stabilizer", "gyrostabilizer", "estabilizador", "estabilitzador")),
    "closed-up": (_.lazy("closed up"), ("buttoned up", "cerrado", "tancat")),
    "soft-vehicle": (
        _.lazy("unarmoured"),
        ("unarmored", "soft-skinned", "vehículo no blindado", "vehicle no blindat", "unarmoured vehicle"),
    ),
    "gun": (_.lazy("gun"), ("cannon",)),
    "anti-tank": (_.lazy("anti-tank"), ("antitank", "at", "anticarro", "contracarro")),
    "long-barrel": (_.lazy("long barrel"), ()),
    "extra-long-barrel": (_.lazy("extra-long barrel"), ("cañón extra largo",)),
    "low-velocity": (_.lazy("low muzzle velocity"), ()),
    "hard-hitting": (_.lazy("hard-hitting"), ()),
    "no-hiding": (_.lazy("nowhere to hide"), ("no place to hide", "sin escondite")),
    "devastating": (_.lazy("devastating"), ()),
    "assault-weapon": (_.lazy("assault weapon"), ("assault", "asalto", "assalt")),
    "two-pistols": (_.lazy("two pistols"), ()),
    "blade": (_.lazy("sharp"), ("blade", "afilada", "esmolada")),
    "close-weapon": (_.lazy("close combat"), ("melee",)),
    "heavy-shell": (_.lazy("heavy shell"), ()),
    "heavy-mortar": (_.lazy("heavy mortar"), ()),
    "sawn-off": (_.lazy("sawn-off"), ("escopeta recortada", "escopeta retallada")),
}

TRAITS = {key: title for key, (title, _aliases) in _DECLARED.items()}
TRAIT_NAMES = Names(
    {key: (key, title, MODIFIER_NAMES.get(key, key), *aliases) for key, (title, aliases) in _DECLARED.items()}
)
GUNS = frozenset({"gun", "long-barrel", "extra-long-barrel", "low-velocity"})
"""A weapon with any of these is not an infantry weapon, whoever fires it."""
