"""A weapon is read rightly, asked about, or taken while its unused words are named."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Correctable, Refusal
from bot.games.skirmish.play.saved_lists import from_rows, to_rows
from bot.games.skirmish.rules.request import Weapon
from bot.games.skirmish.rules.squads.armoury import profile_of
from bot.games.skirmish.rules.squads.lists import SQUAD_FILE, Typed, edited, read_new_units, reopen_squad
from bot.games.skirmish.rules.squads.typed_weapons import read_typed_weapons
from bot.games.skirmish.rules.squads.units import Arm
from bot.games.skirmish.rules.squads.weapons import read_weapons, write_weapons
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS, set_up


def read(typed):
    arms, remarks = read_typed_weapons(typed)
    return write_weapons(arms), "\n".join(map(str, remarks))


SAID = {
    "Owen 3d6/1d6/–/–": "Owen 3d6/1d6/-/-;Owen 3d6 / 1d6 / No / No;Owen 3D6/1D6/—/—;Owen 3d6/1d6/x;Owen 3d6 1d6 - -;"
    "Owen (3d6/1d6/-/-);Owen: 3d6/1d6/n/a/n/a;Owen 3d6, 1d6, -, -;Owen 3d6/d6/-/-/-",
    "Nagant 1d6/–/–/–": "Nagant 1d6/-/-/-;Nagant 1d6/no;Nagant d6 - - -",
    "Morter –/–/2d6/1d6": "Morter -/-/2d6/1d6;Morter No/No/2d6/1d6;Morter - - 2d6 1d6;Morter no no 2d6 1d6;"
    "Morter −/−/2d6/1d6/−",
    "SVT 40 +3/+1/+0": "SVT 40 +3 +1 0;SVT 40 3/1/0;SVT 40 +3, +1, +0;SVT 40: +3|+1|0;SVT 40 + 3 / + 1 / 0",
    "Fusil 2d6/1d6": "Fusil 2d6 1d6;Fusil +2d6 +1d6;Fusil 2 dados/1 dado;Fusil 2 daus / 1 dau;Fusil 2D/1D;"
    "Fusil - 2d6/1d6;Fusil, 2d6/1d6;2d6/1d6 Fusil;Fusil 2 d6, 1 d6",
    "Fusell 2d6+1/1d6-1": "Fusell 2d6+1 1d6-1;Fusell 2d6 + 1 / 1d6 - 1",
    "DShK 3d6 (devastating)": "DShK 3d6 devastating;DShK 3d6, devastador;DShK (3d6, devastating);"
    "DShK 3d6 - devastating",
    "7,5 cm KwK 40 L/48 2d6": "7,5 cm KwK 40 L/48 2d6",
    "Enfield No 4 Mk 1 2d6": "Enfield No 4 Mk 1 2d6",
    "ZiS-3 2d6; PPSh-41 1d6": "ZiS-3 2d6, PPSh-41 1d6;ZiS-3 2d6 y PPSh-41 1d6",
    "Knife (sharp)": "Knife (sharp);Knife -/-/-/- (afilado)",
}


@pytest.mark.parametrize("plain", SAID)
def test_weapons_as_they_are_said(plain):
    for typed in [plain, *SAID[plain].split(";")]:
        assert read(typed) == (plain, ""), typed


def test_ranges_with_no_shot():
    one, two = Weapon(1), Weapon(2)
    assert read_typed_weapons("A 2d6/-; B -/2d6/1d6/-; C -/-/-/1d6")[0] == (
        Arm("A", (two,), ends=True),
        Arm("B", (two, one), first_band=1, ends=True),
        Arm("C", (one,), first_band=3),
    )


@pytest.mark.parametrize(
    ("typed", "plain", "remark"),
    [
        ("Lewis 2d6 x4", "Lewis 2d6", "did not use “x4”"),
        ("Lewis 2d6 - 4 disparos", "Lewis 4 disparos 2d6", "Lewis 4 disparos fires 4 shots"),
        ("Owen 1d6; 2 Granadas", "Owen 1d6; Granadas; Granadas", "those of our table: `1d6`"),
        ("Grenade x2 2d6", "Grenade 2d6; Grenade 2d6", ""),
        ("Grenade x7", "Grenade x7", "“x7” only as part of the name"),
        ("Lewis 2d6 no bipod", "Lewis 2d6", "did not use “no bipod”"),
        ("Lewis 2d6 fins a 60 cm", "Lewis 2d6", "did not use “fins a 60 cm”"),
        ("2x Lewis 4 trets 2d6", "2x Lewis 4 trets 2d6", "“2x” only as part of the name"),
        ("Lewis 2", "Lewis 2", "“2” only as part of the name"),
        ("Lewis devastating 2d6", "Lewis devastating 2d6", "An attribute goes in brackets"),
        ("Lewis", "Lewis", "Lewis has no dice"),
        ("mp 40", "mp 40 2d6/1d6", "those of our table: `2d6/1d6`"),
    ],
)
def test_what_is_unused_or_assumed_is_named(typed, plain, remark):
    found, remarks = read(typed)
    assert found == plain and remark in remarks


def test_each_weapon_of_the_scenarios_has_their_dice_by_its_name_alone():
    squads = [squad for each in SCENARIOS.values() for squad in set_up(each).squads]
    arms = {arm for squad in squads for unit in squad.units for arm in unit.weapons}
    assert len(arms) > 5 and all(profile_of(*read_typed_weapons(arm.name)[0]) == profile_of(arm) for arm in arms)


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("SVT 40 2 1 1", ["SVT 40 +2/+1/+1"]),
        ("Owen 2-1-1", ["Owen +2/+1/+1"]),
        ("Owen //1d6", []),
        ("Owen +2+1", ["Owen +2/+1"]),
        ("Owen 2d6-1d6", ["Owen 2d6/1d6"]),
        ("Owen - 2/1", ["Owen +2/+1"]),
        ("Owen 2d6 +1 +1", ["Owen 2d6/+1/+1"]),
        ("Owen 2d6 Nagant 1d6", ["Owen 2d6; Nagant 1d6"]),
        ("Owen 2d8", []),
        ("Owen 12d6", []),
        ("Owen +2.5", []),
        ("Owen +2,5", []),
    ],
)
def test_each_reading_is_offered(typed, readings):
    with pytest.raises(Correctable) as asked:
        read(typed)
    assert [read(offer.value)[0] for offer in asked.value.corrections] == readings


@pytest.mark.parametrize(
    ("typed", "why"),
    [("Owen 2d6/-/1d6", "no shot between"), ("Owen -/-/1d6/1d6/1d6", "up to 4 ranges"), ("+1 " * 400, "over 1000")],
    ids=lambda text: text[:30],
)
def test_refusals(typed, why):
    with pytest.raises(Refusal, match=why):
        read(typed)


CELLS = [typed for plain in SAID for typed in SAID[plain].split(";")]
FOREIGN = ["barn", "cerro", "turó", "mg42", "37", "x3", "5d6", "+7", "d8", "60cm"]


@settings(max_examples=500)
@given(st.sampled_from(CELLS), st.sampled_from(FOREIGN), st.integers(0, 9))
def test_a_foreign_word_or_number_is_refused_shown_or_named_and_no_dice_end_in_a_name(typed, foreign, place):
    words = typed.split()
    words.insert(place, foreign)
    try:
        arms, remarks = read_typed_weapons(" ".join(words))
    except Refusal as refused:
        assert all(refused.text.everywhere())
        return
    names, bonuses = " ".join(arm.name for arm in arms), " ".join(str(each) for arm in arms for each in arm.bonuses)
    assert foreign in " ".join([names, bonuses, *map(str, remarks)])
    assert not any(dice in names.lower() for dice in ("d6", "d8", "+"))
    assert all(
        arm.bonuses or arm.traits or f"{arm.name} has no dice" in str([*map(str, remarks)]).replace("\\", "")
        for arm in arms
    )


WORDS = ["MG", "Sten", "+2", "-1", "2d6", "0", "2", "no", "gun", "sharp", "7,5", " y ", *"/-–—(),;:| "]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=2), max_size=8), st.sampled_from(["", " "]))
def test_any_text_is_refused_or_can_be_saved_as_it_was_read(words, gap):
    try:
        arms, _remarks = read_typed_weapons(gap.join(words))
    except Refusal as refused:
        assert all(refused.text.everywhere())
    else:
        assert read_weapons(write_weapons(arms)) == arms


def test_the_bonus_column_takes_the_same_forms_and_wins_over_our_dice():
    listed = read_new_units(Typed({"name": "A", "tv": 3, "weapons": "Sten", "bonus": "No/+3/No"}))
    assert (write_weapons(listed.unit.weapons), listed.remarks) == ("Sten –/+3/–/–", ())
    assert from_rows(to_rows([listed])) == [listed]


def test_a_stored_list_opens_as_it_was_read_when_it_was_stored():
    cell, kept = "Sten; Owen 2d8; Nagant 1d6/-", (Arm("Sten"), Arm("Owen 2d8"), Arm("Nagant 1d6/-"))
    (saved,) = from_rows([{"name": "A", "tv": 3, "weapons": cell}])
    (handed_in,) = reopen_squad("squad.csv", f"name,tv,weapons\nPeña,3,{cell}".encode("mac_roman"))
    assert saved.unit.weapons == handed_in.unit.weapons == edited(saved.unit, {"tv": 4}).weapons == kept
    assert reopen_squad(f"{SQUAD_FILE}.csv", b"name,tv,weapons\nA,3,Sten")[0].unit.weapons[0].bonuses
