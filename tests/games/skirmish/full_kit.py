"""Squads that between them can take every action, for the random-play test, on a map and off one."""

from dataclasses import replace

from bot.games.skirmish.rules.referee import Position, SkirmishRules
from bot.games.skirmish.rules.squads.units import Man
from bot.games.skirmish.rules.turn.state import Objective, Round
from tests.engine.subjects import Subject
from tests.games.skirmish.fights import man
from tests.games.skirmish.on_map import box, mapped
from tests.games.skirmish.squads import named, skirmish_of
from tests.games.skirmish.subject import with_other_secrets

FIRST = [
    man("Sarge", 40, 30, "Sten; Grenade", leader="yes"),
    man("Doc", 40, 33, "Bren", attributes="medic"),
    man("Tube", 5, 40, "Mortar", type="team", crew=2),
    man("Tank", 38, 45, "75mm; MG42", type="tank", armour=6, crew=3),
]
SECOND = [
    man("Chef", 56, 39, "MP40; Grenade", leader="yes"),
    man("Faust", 56, 30, "Kar98k; Panzerfaust"),
    man("Werfer", 95, 30, "Mortar"),
    man("Rider", 70, 46),
    man("Truck", 58, 46, type="truck", crew=1),
]
MARKED = {
    "Sarge": {"men": (Man(wounded=True),)},
    "Chef": {"hidden": True, "empty": (0,)},
    "Werfer": {"prone": True, "men": (Man(shaken=True),)},
    "Tube": {"empty": (0,)},
    "Rider": {"aboard": 9},
    "Faust": {"prone": True},
}
TERRAIN = [("wall", ((43, 24), (43, 36))), ("wood", box(53, 24, 62, 39))]


def start(seed):
    if seed % 2:
        skirmish = mapped(FIRST, SECOND, TERRAIN)
    else:
        listed = (
            [{key: value for key, value in row.items() if key != "at"} for row in rows] for rows in (FIRST, SECOND)
        )
        skirmish = skirmish_of(*listed)
    for name, markers in MARKED.items():
        skirmish = skirmish.with_unit(replace(named(skirmish, name), **markers))
    now = Round(objective=Objective("hold", (50, 35), 10))
    now = replace(now, numbers=replace(now.numbers, turns=4))
    return Position(replace(skirmish, squads=tuple(replace(each, user=None) for each in skirmish.squads), round=now))


SUBJECT = Subject(SkirmishRules(ask=True), start, 4, with_other_secrets)
