"""Our table of weapons. Games under way read it, so these numbers must never change."""

import pytest

from bot.games.skirmish.rules.squads.armoury import ARMOURY, profile_of
from bot.games.skirmish.rules.squads.units import Arm
from bot.games.skirmish.rules.squads.weapons import read_weapons

TABLE = {
    "pistol": ("Luger; Revólver; Pistola", "1", 2, 0, 20, 0),
    "rifle": ("Kar98k; Lee-Enfield; Fusil; Fusell; Rifle 7.62mm", "2111", 1, 0, 160, 0),
    "sten": ("Sten Mk II", "20", 3, 0, 40, 0),
    "submachine_gun": ("MP40; Thompson; Subfusil; Subfusell; PPSh-41", "21", 3, 0, 40, 0),
    "semi_automatic": ("M1 Garand; SVT-40", "2110", 2, 0, 160, 0),
    "assault_rifle": ("StG 44; MP44; Fusil de asalto; Fusell d'assalt", "211", 3, 0, 60, 0),
    "machine_gun": ("Bren; BAR; Fusil ametrallador; Metralladora", "2111", 4, 0, 160, 0),
    "belt_fed": ("MG42; MG 34; M1919", "2111", 6, 0, 160, 0),
    "tripod": ("Vickers; MG42 en trípode; Metralladora pesant", "2111", 7, 0, 160, 0),
    "grenade": ("Grenades; Granada; Granades; Stielhandgranate", "1", 1, 0, 20, 5),
    "mortar": ("60mm mortar; Mortero; Morter de 50 mm", "1", 1, 40, 80, 10),
    "heavy_mortar": ("81mm mortar; Mortero de 81 mm; Morter de 120", "1", 1, 40, 160, 12),
    "flamethrower": ("Lanzallamas; Llançaflames", "2", 1, 0, 20, 4),
    "sawn_off": ("Escopeta recortada; Escopeta retallada", "2", 1, 0, 20, 2),
    "panzerfaust": ("Panzerfaust", "4", 1, 0, 20, 0),
    "launcher": ("Bazooka; Bazuca; PIAT", "43", 1, 0, 40, 0),
    "anti_tank_rifle": ("PTRD; Fusil antitanque", "3221", 1, 0, 160, 0),
    "light_gun": ("37mm; Cañón de 57 mm; 6 pdr; 5 cm PaK 38", "3332", 1, 0, 160, 3),
    "gun": ("75mm; 76.2 mm; 7,5 cm KwK; Canó; Thing (long barrel)", "4443", 1, 0, 160, 5),
    "heavy_gun": ("88mm; 8,8 cm; Obús de 105 mm; 17 pdr", "5554", 1, 0, 160, 8),
    "blade": ("Cuchillo; Baioneta; Katana (sharp)", "", 1, 0, 0, 0),
}
"""Names, then dice by band, shots, least and greatest reach, and blast."""


@pytest.mark.parametrize("kind", ARMOURY)
def test_a_name_in_any_language_gives_its_row(kind):
    names, *numbers = TABLE[kind]
    for arm in (*read_weapons(names), *map(Arm, ARMOURY[kind].name.everywhere())):
        got = profile_of(arm)
        dice = "".join(str(each.dice) for each in got.dice)
        assert [got.kind, dice, got.shots, got.least_cm, got.most_cm, got.blast_cm] == [kind, *numbers], arm.name


@pytest.mark.parametrize(
    ("typed", "dice", "least", "most"),
    [
        ("MP40 3d6/2d6/1d6", "3d6/2d6/1d6", 0, 60),
        ("MP40 +2", "+2", 0, 40),
        ("Mortar –/2d6/–/–", "2d6", 20, 40),
        ("Thing 1d6", "1d6", 0, None),
        ("ZB 7.92mm", "", 0, None),
    ],
)
def test_what_the_list_says_wins(typed, dice, least, most):
    got = profile_of(*read_weapons(typed))
    assert (got.written_dice, got.least_cm, got.most_cm) == (dice, least, most)
