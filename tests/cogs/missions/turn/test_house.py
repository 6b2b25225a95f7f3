"""A table's house rules."""

from dataclasses import fields
from pathlib import Path

import pytest

from bot.games.missions.present.turn.house import SETTINGS, TOPICS
from bot.games.missions.rules.turn.house import HouseRules
from bot.i18n import speaking
from tests.cogs.missions.tables import table
from tests.cogs.missions.turn.test_bombardment import FIRE, scene

MANUAL = Path(__file__).parents[4] / "docs/commands.md"


async def propose(talk, topic, answers):
    return await talk("/mission status", "click House rules", f"click {topic}", f"fill {answers}")


def test_every_rule_can_be_changed_and_is_in_the_manual():
    assert set(SETTINGS) == {each.name for each in fields(HouseRules)}
    assert [key for key, each in SETTINGS.items() if f"| {each.name} |" not in MANUAL.read_text("utf-8")] == []


async def test_a_change_waits_for_the_opponent_and_then_rules_the_dice(talk):
    await scene(talk)
    said = await propose(
        talk, "Bombardment", 'bombardment_hits="3/2/2" later_try_to_hit=0 bombardment_top_armour="Side armour"'
    )
    assert "5+ 4+ 3+ → **3+ 2+ 2+**" in said.text and said.pings == ["ben"]
    assert "your opponent must answer" in (await talk("click Agree")).text
    assert (await talk("as guest", "click Agree")).private
    assert (await table(talk)).house == HouseRules()
    await talk("as ben", "click Agree")
    assert (await table(talk)).house == HouseRules(
        bombardment_hits=(3, 2, 2), later_try_to_hit=0, bombardment_top_armour=False
    )
    said = await talk("as ana", FIRE + "at:Panzers odds:true")
    assert "2+ / 2+ / 2+" in said.text and "Side armour" in said.text
    assert "Tanks save with: Top armour → **Side armour**" in (await talk("/game log")).text
    await talk("as ben", "/game undo")
    assert (await table(talk)).house != HouseRules()


async def test_a_host_sets_them_alone_and_whoever_joins_sees_them(talk):
    await talk("/mission setup mission:4")
    said = await propose(talk, "The charge", "charge=6")
    assert "Length of a charge: **6″" in said.text and "Join" in said.buttons
    await talk("as ben", "click Join", "click House rules", "click Back to our rulings")
    assert (await table(talk)).house.charge == 6
    await talk("as ana", "click Agree")
    assert (await table(talk)).house == HouseRules()


@pytest.mark.parametrize(
    ("topic", "answers", "why"),
    [
        ("Movement", "double_move=0", "from 1 to 3"),
        ("Bombardment", 'bombardment_hits="4 3"', "three scores"),
        ("Bombardment", 'bombardment_hits="7 4 3"', "not a score"),
        ("Shooting", "long_range_to_hit=+1", "already plays"),
    ],
)
async def test_a_bad_answer_changes_nothing_and_can_be_corrected(talk, topic, answers, why):
    await talk("/mission setup mission:4 opponent:ben")
    said = await propose(talk, topic, answers)
    assert said.private and why in said.text and said.buttons == ["Correct it"]
    assert not (await talk.game()).request


async def test_an_onlooker_only_reads_them(talk):
    said = await talk("/mission setup mission:4 opponent:ben", "as guest", "click House rules")
    assert said.private and "Hits that pin: **1**" in said.text and not said.buttons


@pytest.mark.parametrize("language", ["es", "ca"])
def test_each_name_fits_a_form(language):
    with speaking(language):
        assert max(len(str(each.name)) for each in SETTINGS.values()) <= 45
    assert max(len(settings) for _name, settings in TOPICS.values()) <= 5
