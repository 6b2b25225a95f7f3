import pytest

from bot.i18n import Domain
from bot.matching import Names, UnknownName, could_be

_ = Domain("messages")

TANKS = Names({0: ["Tank"], 1: ["Light tank", "Tanque ligero"], 2: ["Heavy tank"], 3: ["Heavy gun", "Cañón"]})


def unknown(nearest):
    return _.lazy("Try {nearest}", nearest=nearest)


def read(typed, **how):
    return TANKS.read(typed, unknown, lambda fitting: could_be(typed, [f"tank {key}" for key in fitting]), **how)


@pytest.mark.parametrize(("typed", "key"), [("TANK", 0), ("canon", 3), ("light-tank", 1), ("ligero", 1), ("gun", 3)])
def test_a_whole_name_in_any_language_or_a_unique_part(typed, key):
    assert read(typed) == key


def test_a_shared_part_carries_all_that_it_could_be():
    with pytest.raises(UnknownName, match="“heavy” could be tank 2 or tank 3") as refused:
        read("heavy")
    assert (refused.value.typed, refused.value.candidates, refused.value.ambiguous) == ("heavy", (2, 3), True)


def test_the_nearest_is_only_suggested():
    with pytest.raises(UnknownName, match="Try 1") as refused:
        read("ligt tank")
    assert (refused.value.candidates[0], refused.value.ambiguous) == (1, False)
    assert refused.value.corrections[0] == ("Light tank", "light tank")


@pytest.mark.parametrize("typed", ["hedgerow", "?", "avión"])
def test_with_nothing_near_it_says_what_is_accepted(typed):
    with pytest.raises(UnknownName, match="Here I accept Tank, Light tank, Heavy tank or Heavy gun") as refused:
        read(typed, whole_words=False)
    assert refused.value.candidates == ()


@pytest.mark.parametrize(("typed", "key"), [("tanqe", 1), ("my big canon", 3), ("lige", 1)])
def test_a_slip_in_one_word_or_a_name_among_others_is_near(typed, key):
    assert key in TANKS.near(typed)


def test_part_of_a_word_counts_only_if_asked():
    assert read("lig", whole_words=False) == 1
    with pytest.raises(UnknownName, match="Try"):
        read("lig")


def test_an_exact_reading_takes_no_part():
    assert TANKS.read_exact("tank", unknown) == 0
    with pytest.raises(UnknownName, match="Try 3"):
        TANKS.read_exact("gun", unknown)


def test_a_preferred_group_settles_a_part_but_not_a_whole_name():
    assert [read(typed, first_among=[{3}, {2}]) for typed in ("heavy", "light", "tank")] == [3, 1, 0]


async def test_missions_are_found_by_a_part(talk):
    assert "Hit the Beach" in (await talk("/mission brief mission:beach")).text
    said = await talk("/mission brief mission:hold")
    assert "“hold” could be Hold the Line or Seize and Hold" in said.text
