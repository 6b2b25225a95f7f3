"""A test that is only declared can be rolled, asked about and taken by a listed unit."""

from fractions import Fraction

import pytest

from bot.games.skirmish.rules import modifiers as m
from bot.games.skirmish.rules.catalogue import TESTS
from bot.games.skirmish.rules.declaration import Fumble, Roles, Test
from bot.games.skirmish.rules.odds import odds
from bot.games.skirmish.rules.outcomes import BLAST, INITIATIVE, REPULSED, Causes, failed, passed
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.rolling import roll
from bot.i18n import Domain
from bot.rules.dice.source import ScriptedDice
from tests.games.skirmish.squads import muster, unit_of

_ = Domain("skirmish")


def declared(key, family, *args, **fields):
    return Test(
        _.slash(key), _.lazy(key.title()), _.lazy("What it is for"), _.lazy("Its rule."), family, *args, **fields
    )


MINES = declared(
    "mines",
    "check",
    mods=(m.WOUNDED, m.VETERAN),
    needed=10,
    outcomes=(passed(_.lazy("The mine is lifted.")), failed(_.lazy("It goes off."), Causes("wounded", on="unit"))),
    roles=Roles(is_action=True),
)


@pytest.fixture
def translated_once(monkeypatch):
    """Replaces the fixture that `talk` starts from: these commands differ from the ones that it remembers."""
    monkeypatch.setitem(TESTS, MINES.key, MINES)


async def test_a_declared_test_has_commands_a_panel_and_a_part_in_the_squads(talk, tmp_path):
    assert "72.2%" in (await talk("/odds mines tv:4")).text  # 6 or more on 2d6 is 26 in 36.
    assert (await talk("/roll mines")).buttons == ["Roll", "Type…"]
    talk.rig(3, 3)
    assert (await talk("/roll mines tv:4")).text.splitlines()[:3] == [
        "✅ Mines · Passed",
        "The mine is lifted.",
        "[3] [3] + 4 TV = **10**, needed 10",
    ]
    await muster(talk, tmp_path)
    talk.rig(1, 3, 2)
    said = await talk("/roll mines unit:Puig")
    assert "It goes off." in said.text and "Re-rolled the 1: veteran" in said.text
    assert (await unit_of(talk, "Sgt. Puig")).wounded
    assert "This unit is shaken" in (await talk("/roll mines unit:Puig")).text


def test_a_declared_table_has_its_own_fumble(monkeypatch):
    test = declared("trap", "table", (), dice=1, table=BLAST, fumble=Fumble(((6,),), REPULSED))
    monkeypatch.setitem(TESTS, test.key, test)
    sixths = {key: chance * 6 for key, chance in odds(Request("trap")).items()}
    assert sixths == {"attacker-out": 1, "safe": 1, "shaken": 2, "wounded": 2, "out": 0}
    assert roll(Request("trap"), ScriptedDice([6])).rolls[0].outcome == "attacker-out"


def test_a_declared_contest_repeats_a_tie_that_a_reroll_made(monkeypatch):
    test = declared("race", "opposed", ("tv", "enemy_tv"), (m.VETERAN,), outcomes=INITIATIVE, repeats_ties=True)
    monkeypatch.setitem(TESTS, test.key, test)
    dice = ScriptedDice([1, 3, 3, 3, 3, 6, 6, 1, 1])
    (rolled,) = roll(Request("race", 4, frozenset({"veteran"}), 4), dice).rolls
    assert (rolled.outcome, rolled.total, len(rolled.ties)) == ("won", 16, 1)
    assert odds(Request("race", 4, enemy_tv=4)) == {"won": Fraction(1, 2), "lost": Fraction(1, 2)}


def test_a_declaration_by_position_rolls(monkeypatch):
    test = declared("grenade", "table", ("tv",), (m.WOUNDED,), (), 3, (_.lazy("Us"), _.lazy("Them")))
    monkeypatch.setitem(TESTS, test.key, test)
    assert roll(Request("grenade", 4), ScriptedDice([4, 3, 3])).rolls[0].outcome == "wounded"
