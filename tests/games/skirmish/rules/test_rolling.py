import pytest

from bot.games.skirmish.rules.hands import plan_of
from bot.games.skirmish.rules.reading import read_request
from bot.games.skirmish.rules.rolling import KEEP, LEAVE, ranking, roll
from bot.games.skirmish.rules.terrain import TERRAINS
from bot.rules.dice.source import ScriptedDice


def rolled(test, faces, answers=None, **options):
    """Every face must be used."""
    dice = ScriptedDice(map(int, faces.replace(" ", "")))
    result = roll(read_request(test, options), dice, answers=answers)
    assert not dice.left
    return result.waiting or result.rolls[0]


def effects(one):
    return " ".join(f"{effect.kind}:{effect.count}" for effect in one.effects)


@pytest.mark.parametrize(
    ("test", "options", "faces", "outcome", "total"),
    [
        ("morale", {}, "34", "passed", 11),
        ("morale", {}, "33", "failed", 10),
        ("morale", {"mods": "soft-vehicle"}, "33", "passed", 11),
        ("nerves", {"mods": "armoured-vehicle"}, "32", "passed", 11),
        ("morale", {"mods": "wounded"}, "55", "failed", 10),
        ("morale", {"mods": "wounded", "leader_tv": 3}, "44", "passed", 11),
        ("morale", {"leader_tv": 2}, "24 3", "passed", 11),
        ("morale", {"mods": "experienced"}, "34", "passed", 11),
        ("morale", {"mods": "commissar"}, "14 2", "failed", 10),
        ("morale", {"mods": "political-officer"}, "14 2 3", "passed", 11),
        ("morale", {"mods": "bad-reputation"}, "11", "failed", 6),
        ("nerves", {"mods": "bad-reputation, experienced"}, "36 1 5", "passed", 12),
        ("first-aid", {"mods": "wounded"}, "55", "failed", 10),
        ("comms", {"mods": "wounded"}, "34", "passed", 11),
        ("courage", {"mods": "wounded"}, "34", "passed", 11),
        ("ram", {"mods": "soft-target"}, "15 2", "passed", 11),
        ("strategy", {"mods": "wounded"}, "34", "passed", 11),
        ("strategy", {}, "44", "failed", 12),
        ("strategy", {"strategy_high": True}, "44", "passed", 12),
        ("aim", {"mods": "wounded"}, "4", "passed", 4),
        ("aim", {}, "5", "failed", 5),
        ("riding", {"mods": "trained"}, "6 4", "passed", 4),
        ("tank-assault", {}, "11", "attacker-out", 6),
        ("tank-assault", {}, "22", "attacker-out", 8),
        ("tank-assault", {}, "33", "miss", 10),
        ("tank-assault", {}, "66", "occupant-out", 16),
        ("tank-assault", {"mods": "wounded"}, "55", "miss", 10),
        ("initiative", {"enemy_tv": 4, "mods": "leaderless"}, "44 43 11 11", "lost", 6),
        ("initiative", {"enemy_tv": 9, "enemy_mods": "wounded"}, "11 23", "won", 6),
        ("priority", {"enemy_tv": 4}, "33 24", "first-1", 10),
        ("priority", {"enemy_tv": 4, "enemy_mods": "veteran"}, "33 24 3", "first-2", 11),
        ("spot", {"enemy_tv": 4}, "33 33", "passed", 10),
        ("spot", {"enemy_tv": 4, "enemy_mods": "camouflage"}, "33 33 4", "failed", 11),
        ("spot", {"enemy_tv": 4, "mods": "eagle-eye", "enemy_mods": "camouflage"}, "33 33", "passed", 10),
        ("spot", {"enemy_tv": 4, "mods": "binoculars, closed-up, vehicle"}, "223 1 44 5", "passed", 13),
        ("melee", {"enemy_tv": 4}, "444 335", "won-out", 16),
        ("melee", {"enemy_tv": 4, "mods": "wounded"}, "444 333", "lost-shaken", 13),
        ("melee", {"enemy_tv": 4, "mods": "charging", "ruling": 1}, "333 333", "tie", 13),
        ("melee", {"enemy_tv": 4, "mods": "charging", "enemy_mods": "expert"}, "333 333 6 1", "won-out", 16),
        ("melee", {"enemy_tv": 4, "mods": "charging", "enemy_mods": "expert"}, "444 345 4 4", "lost-out", 17),
        ("melee", {"enemy_tv": 4, "mods": "charging", "enemy_mods": "expert"}, "444 444", "tie", 16),
        ("melee", {"enemy_tv": 4, "mods": "charging"}, "333 333 3", "tie", 13),
        ("melee", {"enemy_tv": 4, "enemy_mods": "enemy-shaken"}, "333 133 4", "lost-wounded", 14),
        ("melee", {"enemy_tv": 4, "mods": "charging, blade"}, "145 222 1 2", "won-wounded", 15),
        ("melee", {"enemy_tv": 4, "mods": "charging", "enemy_mods": "strong"}, "111 222", "lost-miss", 10),
        ("melee", {"enemy_tv": 4, "mods": "strong", "enemy_mods": "in-cover"}, "333 222", "won-shaken", 13),
        ("hit", {}, "222", "miss", 10),
        ("hit", {}, "223", "shaken", 11),
        ("hit", {}, "333", "shaken", 13),
        ("hit", {}, "334", "wounded", 14),
        ("hit", {}, "344", "wounded", 15),
        ("hit", {}, "444", "out", 16),
        ("hit", {"mods": "wounded", "weapon": "+2", "armour": 1}, "444", "shaken", 13),
        ("hit", {"cover": "bunker", "mods": "devastating"}, "12 444", "shaken", 13),
        ("hit", {"cover": "3", "mods": "no-hiding, hard-hitting"}, "444", "out", 16),
        ("hit", {"cover": "1", "mods": "hard-hitting, target-ran"}, "36 666", "shaken", 13),
        ("hit", {"cover": "2", "mods": "hard-hitting"}, "26 444 1", "shaken", 13),
        ("hit", {"mods": "target-ran moved-far unseen two-pistols move-and-fire"}, "11111 444", "shaken", 11),
        ("hit", {"mods": "move-and-fire, assault-weapon"}, "444", "out", 16),
        ("hit", {"mods": "move-and-fire, stabiliser"}, "444", "out", 16),
        ("hit", {"mods": "marksman", "weapon": "1d6"}, "2221 5", "wounded", 15),
        ("hit", {"mods": "marksman"}, "166", "out", 17),
        ("hit", {"mods": "hidden"}, "114", "miss", 10),
        ("hit", {"mods": "hidden"}, "333", "shaken", 13),
        ("hit", {"mods": "marksman, low-velocity"}, "144 6 2", "wounded", 14),
        ("hit", {"mods": "long-barrel", "target": "heavy"}, "122", "miss", 10),
        ("hit", {"mods": "extra-long-barrel", "target": "heavy"}, "112", "miss", 10),
        ("hit", {"mods": "long-barrel schurzen extra-armour small-arms", "target": "infantry"}, "126", "shaken", 13),
        ("hit", {"mods": "schurzen, extra-armour", "target": "heavy"}, "166 1 1", "miss", 7),
    ],
)
def test_tests_with_tv_4(test, options, faces, outcome, total):
    one = rolled(test, faces, tv=4, **options)
    assert (one.outcome, one.total) == (outcome, total)


def test_a_veteran_among_three_rerolls_a_low_die_once_it_is_behind():
    one = rolled("priority", "35 16 44 6 6", tv=4, enemy_tv=4, mods="veteran", enemy_mods="veteran", more="4 veteran")
    assert [score.total for score in one.scores] == [15, 16, 12]
    assert ranking(one.scores) == [1, 0, 2]


@pytest.mark.parametrize(
    ("target", "totals", "faces", "expected"),
    [
        ("light", (10,), "", ""),
        ("light", (11, 12), "34", "tyres:1 out-of-control:7"),
        ("light", (13, 14), "11", "occupant-shaken:1 out-of-control:2"),
        ("light", (15, 16), "", "occupant-out:1"),
        ("light", (17, 30), "66", "immobilised:1 driver-out:1 out-of-control:12"),
        ("heavy", (-3, 10), "", ""),
        ("heavy", (11, 12), "3", "crew-shaken:3"),
        ("heavy", (13, 14), "25", "track-or-axle:1 out-of-control:7"),
        ("heavy", (15, 16), "2", "crew-out:1 crew-shaken:2"),
        ("heavy", (17, 30), "563", "crew-out:5 passengers-out:6 passengers-wounded:3"),
    ],
)
def test_vehicle_damage(target, totals, faces, expected):
    assert {effects(rolled("damage", faces, total=total, target=target)) for total in totals} == {expected}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "safe shaken shaken wounded wounded out"),
        ({"mods": "missed, wall, sheltered, team, armoured-vehicle"}, "safe safe safe safe safe safe"),
        ({"mods": "wall, sheltered, heavy-shell"}, "safe safe shaken shaken wounded wounded"),
        ({"mods": "wall, sheltered, heavy-mortar"}, "safe shaken shaken wounded wounded out"),
        ({"mods": "missed, sawn-off"}, "safe safe safe shaken shaken wounded"),
    ],
)
def test_blast(options, expected):
    result = roll(read_request("blast", {"models": 6, **options}), ScriptedDice(range(1, 7)))
    assert " ".join(one.outcome for one in result.rolls) == expected


@pytest.mark.parametrize(
    ("drive", "mods", "face", "expected"),
    [
        ("wheeled", "heavier", "3", ""),
        ("wheeled", "", "3", "tyres:1"),
        ("tracked", "", "4", ""),
        ("wheeled", "", "5", "tyres:2"),
        ("two-wheel", "", "6", "tyres:2"),
        ("tracked", "", "6", "track:1"),
        ("mixed", "", "4", "tyres:1"),
        ("mixed", "", "5", "track:1"),
        ("tracked", "lighter", "6", "immobilised:1 all-shaken:1"),
    ],
)
def test_collision(drive, mods, face, expected):
    assert effects(rolled("collision", face, drive=drive, mods=mods)) == expected


SHEET = """
barricade -1 X -2 -2 -2 1 linear
wood -1 -1 -3 -2 -2 2
bunker -1 X X X X 3
crops -1 -1 -1 -1 -1 1
vegetation -1 -2 -2 -2 -2 1
building -1 X X X X 2
wall -1 X X X -2 2 linear
ruins -1 X X X -2 2
sandbags -1 X -3 -2 -2 2 linear
hedge -1 X -2 -1 -1 1 linear
road 1 2 2 1 1 0
rough -1 -1 -3 -2 -2 1
rocky -1 -2 X -2 -2 2
motorcycle -1 X -2 -1 -1 1
armoured-vehicle -1 X X X X 3
soft-vehicle -1 X X X -1 2
"""


@pytest.mark.parametrize("row", SHEET.strip().splitlines())
def test_the_terrain_table(row):
    key, *cells = row.split()
    for drive, cell in zip(("infantry", "two-wheel", "wheeled", "mixed", "tracked"), cells, strict=False):
        dice = 0 if cell == "X" else int(cell)
        one = rolled("move", "2" * abs(dice), distance=20, drive=drive, terrain=key)
        assert one.outcome == (str(20 + 2 * dice) if dice else "impassable")
    assert plan_of(read_request("hit", {"tv": 4, "cover": key})).hands[1].count == int(cells[5])
    assert TERRAINS[key].linear == ("linear" in cells)


@pytest.mark.parametrize(
    ("options", "faces", "outcome"),
    [
        ({"terrain": "building", "mods": "window"}, "12", "7"),
        ({"mods": "window"}, "12", "7"),
        ({"mods": "window", "drive": "tracked"}, "", "impassable"),
        ({"mods": "wounded, embark", "terrain": "hedge, hedge"}, "1111", "6"),
        ({"mods": "wounded", "drive": "wheeled"}, "", "10"),
        ({"terrain": "wood, wall"}, "66", "0"),
        ({"drive": "mixed", "flat_tyres": 2}, "23", "5"),
        ({"drive": "wheeled", "flat_tyres": 3}, "", "immobilised"),
        ({"drive": "two-wheel", "flat_tyres": 2}, "", "immobilised"),
    ],
)
def test_moves_of_10_cm(options, faces, outcome):
    assert rolled("move", faces, distance=10, **options).outcome == outcome


def test_a_player_may_reroll_any_die_or_none():
    options = {"tv": 4, "mods": "experienced"}
    choice = rolled("morale", "15", [], **options)
    assert (choice.seat, choice.faces, choice.allowed, choice.standing.outcome) == (0, (1, 5), (0, 1), "failed")
    assert rolled("morale", "15 6", [1], **options).total == 11
    assert rolled("morale", "15", [KEEP], **options).total == 10
    assert rolled("morale", "15 4", [LEAVE], **options).total == 13


def test_starred_rerolls_allow_only_the_named_die():
    options = {"tv": 4, "target": "heavy", "mods": "small-arms, hidden"}
    assert rolled("hit", "252", [], **options).allowed == (0, 2)
    forced = rolled("hit", "252 3", [2], **options)
    assert (forced.seat, forced.of_seat, forced.allowed) == (1, 0, (1,))
    with pytest.raises(ValueError, match="cannot be re-rolled"):
        rolled("hit", "252", [1], **options)


def test_a_starred_reroll_is_spent_first_so_that_the_free_one_is_left():
    options = {"tv": 0, "target": "heavy", "mods": "small-arms, marksman"}
    assert rolled("hit", "123 1", [0], **options).allowed == (0, 1, 2)
    assert rolled("hit", "123 3", [2], **options).allowed == (0,)


def test_hard_hitting_is_the_shooters_choice_among_the_cover_dice_only():
    choice = rolled("hit", "236 444", [], tv=4, cover="2", mods="hard-hitting, unseen")
    assert (choice.seat, choice.of_seat, choice.faces) == (0, 1, (2, 3))


def test_in_melee_a_player_who_kept_is_asked_again_when_the_lead_changes():
    options = {"tv": 4, "enemy_tv": 4, "mods": "charging, blade", "enemy_mods": "expert"}
    assert rolled("melee", "333 223", [], **options).seat == 1
    assert rolled("melee", "333 223", [KEEP], **options).seat == 0
    assert rolled("melee", "333 223 1", [KEEP, 0], **options).standing.outcome == "tie"
    assert rolled("melee", "333 223 1", [KEEP, 0, KEEP], **options).seat == 1
