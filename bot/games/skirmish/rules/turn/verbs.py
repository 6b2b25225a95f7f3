"""What a unit can do with its action, and the base game's numbers for it that the players may change."""

import re
from dataclasses import dataclass
from typing import Literal

from bot.games.skirmish.rules.request import MAX_SHOTS
from bot.games.skirmish.rules.squads.units import Arm, Unit
from bot.games.skirmish.rules.turn.state import MAX_REACTIONS, MAX_STRIDE_CM, MAX_TURNS, Action, Edition, Numbers, Verb
from bot.i18n import Domain, Text

_ = Domain("turn")


@dataclass(frozen=True, slots=True)
class Doing:
    name: Text
    emoji: str
    told: Text
    """Of `{name}`, with `{enemy}` if it has one."""
    aliases: str = ""
    """Other ways to type it, in any language, with commas."""
    stride: str = ""
    """For one that moves: the field of `Numbers` that says how far."""
    second: Literal["enemy", "patient", "carrier", None] = None
    fires: bool = False
    when_shaken: bool = False
    since: Edition = 2

    @property
    def goes_to_a_place(self) -> bool:
        return bool(self.stride) and (self.fires or not self.second)


VERBS: dict[Verb, Doing] = {
    "shoot": Doing(
        _.lazy("Shoot"),
        "🎯",
        _.lazy("{name} fires at {enemy}"),
        "shoots, fire, fires, dispara, fuego, foc, tira",
        second="enemy",
        fires=True,
    ),
    "move": Doing(
        _.lazy("Move cautiously"),
        "👣",
        _.lazy("{name} moves cautiously"),
        "move, moves, moves cautiously, walk, cautious, mover, mueve, avanza, avanzar, moure, mou, avança, avançar",
        "move",
        when_shaken=True,
    ),
    "run": Doing(
        _.lazy("Run"),
        "🏃",
        _.lazy("{name} runs"),
        "runs, move fast, corre, mover rápido, moure ràpid",
        "run",
        when_shaken=True,
    ),
    "move-shoot": Doing(
        _.lazy("Move and shoot"),
        "🔫",
        _.lazy("{name} moves and fires at {enemy}"),
        "moves and shoots, move and fire, moves and fires, mueve y dispara, mou i dispara",
        "move_shoot",
        "enemy",
        fires=True,
    ),
    "assault": Doing(
        _.lazy("Assault"),
        "⚔️",
        _.lazy("{name} assaults {enemy}"),
        "assaults, charge, charges, asalta, asalto, assalta, assalt",
        "assault",
        "enemy",
    ),
    "grenade": Doing(
        _.lazy("Throw a grenade"),
        "💣",
        _.lazy("{name} throws a grenade at {enemy}"),
        "grenade, grenades, throw, throws, throws a grenade, throw grenade, granada, lanza, lanzar, lanza una granada, "
        "lanza granada, llança, llançar, llança una granada, llança granada",
        second="enemy",
        fires=True,
        since=3,
    ),
    "rally": Doing(_.lazy("Rally"), "🟢", _.lazy("{name} rallies"), "rallies, reanima, se reanima", when_shaken=True),
    "hide": Doing(_.lazy("Hide"), "🌿", _.lazy("{name} hides"), "hides, ocultar, se oculta, esconderse, amagar"),
    "spot": Doing(
        _.lazy("Spot"), "🔭", _.lazy("{name} looks for {enemy}"), "spots, localiza, localitza", second="enemy"
    ),
    "first-aid": Doing(
        _.lazy("First aid"), "🩹", _.lazy("{name} treats {enemy}"), "treat, treats, curar, cura", second="patient"
    ),
    "reload": Doing(_.lazy("Reload"), "🔄", _.lazy("{name} reloads"), "reloads, recarga, recarrega"),
    "comms": Doing(
        _.lazy("Call in a target"),
        "📻",
        _.lazy("{name} calls in the position of {enemy}"),
        "comms, radio, call in, calls in, communication, comunica, comunicar, comunicación, comunicació",
        second="enemy",
        since=3,
    ),
    "prone": Doing(
        _.lazy("Go prone"),
        "🔻",
        _.lazy("{name} goes prone"),
        "prone, goes prone, lie down, get down, cuerpo a tierra, tumbarse, se tumba, cos a terra, estirar-se",
        when_shaken=True,
        since=3,
    ),
    "ram": Doing(
        _.lazy("Ram"), "💥", _.lazy("{name} rams {enemy}"), "rams, embiste, envesteix", "assault", "enemy", since=3
    ),
    "board": Doing(
        _.lazy("Board"),
        "🚚",
        _.lazy("{name} boards {enemy}"),
        "boards, mount, get in, embark, sube, subir, embarca, monta, puja, pujar",
        "move",
        "carrier",
        since=3,
    ),
    "dismount": Doing(
        _.lazy("Dismount"),
        "🚪",
        _.lazy("{name} dismounts"),
        "dismounts, get out, disembark, baja, bajar, desembarca, baixa, baixar",
        "move",
        when_shaken=True,
        since=3,
    ),
    "stand": Doing(_.lazy("Stand up"), "🧍", _.lazy("{name} stands up"), "stands up, se levanta"),
    "other": Doing(_.lazy("Something else"), "🎲", _.lazy("{name} takes an action that is rolled by hand")),
    "wait": Doing(
        _.lazy("Wait"), "⏸️", _.lazy("{name} waits"), "waits, hold, holds, espera, nada, res", when_shaken=True
    ),
}

_FAMILIES = {
    "assault_rifle": r"stg|sturmgewehr|mp ?4[34]|(assault rifle|fus[ie]ll? d.{1,2}ass?alto?)",
    "submachine_gun": r"sten|mp ?\d\d|thompson|ppsh|pps|smg|grease gun|sub-?machine|subfus[ie]l|metralleta",
    "machine_gun": r"mg|lmg|bren|bar\b|dp\b|lewis|vickers|m1919|machine ?gun|ametralladora|metralladora",
    "semi_automatic": r"garand|svt|g ?4[13]|m1 carbine|carabina m1",
    "pistol": r"pistol|rev[oó]lver|luger|colt|walther|p-? ?38|tokarev|webley",
}
"""By their field in `Numbers`. The first that fits a weapon's name counts, and any other weapon is as a rifle."""


def shots_with(numbers: Numbers, arm: Arm | None) -> int:
    name = arm.name if arm else ""
    family = next((key for key, names in _FAMILIES.items() if re.search(rf"\b(?:{names})", name, re.I)), "rifle")
    return int(getattr(numbers, family))


def stride_cm(numbers: Numbers, verb: Verb) -> int:
    return int(getattr(numbers, field)) if (field := VERBS[verb].stride) else 0


def arm_of(unit: Unit, action: Action) -> Arm | None:
    return unit.weapons[action.arm] if action.arm < len(unit.weapons) else None


_STRIDE, _SHOTS = range(1, MAX_STRIDE_CM + 1), range(1, MAX_SHOTS + 1)

NUMBERS: dict[str, tuple[Text, range]] = {
    "move": (_.lazy("Cautious move, in cm"), _STRIDE),
    "run": (_.lazy("Run, in cm"), _STRIDE),
    "move_shoot": (_.lazy("Move and shoot, in cm"), _STRIDE),
    "assault": (_.lazy("Assault, in cm"), _STRIDE),
    "two_wheel": (_.lazy("Fast move of a motorcycle, in cm"), _STRIDE),
    "wheeled": (_.lazy("Fast move of a wheeled vehicle, in cm"), _STRIDE),
    "half_track": (_.lazy("Fast move of a half-track, in cm"), _STRIDE),
    "tracked": (_.lazy("Fast move of a tracked vehicle, in cm"), _STRIDE),
    "pistol": (_.lazy("Shots of a pistol"), _SHOTS),
    "rifle": (_.lazy("Shots of a rifle or any other weapon"), _SHOTS),
    "semi_automatic": (_.lazy("Shots of a semi-automatic rifle"), _SHOTS),
    "submachine_gun": (_.lazy("Shots of a submachine gun"), _SHOTS),
    "assault_rifle": (_.lazy("Shots of an assault rifle"), _SHOTS),
    "machine_gun": (_.lazy("Shots of a machine gun"), _SHOTS),
    "belt_fed": (_.lazy("Shots of a belt-fed machine gun"), _SHOTS),
    "tripod": (_.lazy("Shots of a machine gun on a tripod"), _SHOTS),
    "reactions": (_.lazy("Reactions to one action"), range(MAX_REACTIONS + 1)),
    "turns": (_.lazy("The scenario's last turn"), range(1, MAX_TURNS + 1)),
}
"""By the fields of `Numbers`."""
_SINCE_EDITION_3 = ("two_wheel", "wheeled", "half_track", "tracked", "belt_fed", "tripod")


def numbers_in(edition: Edition) -> list[str]:
    """The keys of `NUMBERS` that a game of this edition plays by."""
    return [key for key in NUMBERS if edition > 2 or key not in _SINCE_EDITION_3]
