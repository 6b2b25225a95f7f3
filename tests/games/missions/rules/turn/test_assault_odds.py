"""The simulated odds against an exact twin, which counts every way from the manual's tables and shares no code."""

from functools import cache
from itertools import product
from math import comb

import pytest

from bot.games.missions.rules.table.game import RULES
from bot.games.missions.rules.turn.assault import Assault, Prospect
from bot.games.missions.rules.turn.assault_odds import odds_of
from bot.games.missions.rules.turn.assault_plan import UNSAID, Said
from bot.games.missions.rules.turn.going import Going
from bot.rules.dice.source import SeededDice
from tests.games.missions.assaults import facing_off, platoon
from tests.games.missions.rules.turn.test_assault_rules import BATTLE, WOOD

SKILL = {"conscript": 2 / 6, "trained": 3 / 6, "veteran": 4 / 6}
TO_BE_HIT = {"conscript": 5 / 6, "trained": 4 / 6, "veteran": 3 / 6}
CONFIDENT = 1 / 2


def binomial(tries, chance):
    return [(n, comb(tries, n) * chance**n * (1 - chance) ** (tries - n)) for n in range(tries + 1)]


def under_fire(teams, shots, skill):
    """The chance of each number of infantry teams going in. Hits are dealt round, and each is saved on 3+."""
    for hits, chance in binomial(shots, TO_BE_HIT[skill])[:5]:
        for failed in product((True, False), repeat=hits):
            dead = {hit % teams for hit in range(hits) if failed[hit]}
            yield teams - len(dead), chance * (1 / 3) ** sum(failed) * (2 / 3) ** (hits - sum(failed))


def infantry_wins(attackers, defenders, skills, shots):
    @cache
    def wins(own, enemy, round_number):
        """For the side that strikes now."""
        total = 0
        for hits, chance in binomial(own, SKILL[skills[(round_number - 1) % 2]]):
            goes_on = 0 if hits >= enemy or round_number == 12 else CONFIDENT if hits else 1
            total += chance * (1 - (goes_on and goes_on * wins(enemy - hits, own, round_number + 1)))
        return total

    return sum(chance * wins(n, defenders, 1) for n, chance in under_fire(attackers, shots, skills[0]) if n)


def pioneers_beat_a_tank(pioneers, shots):
    """All trained. Top armour 1 against 4 holds on 4+, and a tank that is bailed out is as good as lost."""

    @cache
    def wins(teams, round_number):
        if not teams or round_number > 12:
            return 0
        goes_on = sum(chance * 0.5**hits * (CONFIDENT if hits else 1) for hits, chance in binomial(teams, 0.5))
        after_the_tank = 0.5 * wins(teams, round_number + 2) + 0.5 * CONFIDENT * wins(teams - 1, round_number + 2)
        return 1 - goes_on + goes_on * after_the_tank

    return CONFIDENT * sum(chance * wins(n, 1) for n, chance in under_fire(pioneers, shots, "trained"))


def simulated(own, enemy, said=UNSAID):
    prospect = Prospect(Assault(1, 1, said).planned(facing_off(BATTLE, [own], [enemy], gap=None), 0))
    return prospect.odds, odds_of(prospect.plan.engagement, prospect.fire, margin=0.8)


@pytest.mark.parametrize(
    ("attackers", "defenders", "skills", "pinned"),
    [
        (1, 1, ("trained", "trained"), False),
        (7, 5, ("trained", "veteran"), True),
        (7, 5, ("trained", "veteran"), False),
        (3, 6, ("veteran", "conscript"), True),
    ],
)
def test_infantry_against_infantry(attackers, defenders, skills, pinned):
    own = platoon("Able", *["rifles"] * attackers, skill=skills[0])
    enemy = platoon("Red", *["rifles-mg"] * defenders, skill=skills[1], markers=("pinned",) * pinned)
    exact = infantry_wins(attackers, defenders, skills, defenders * (1 if pinned else 2))
    shown, longer = simulated(own, enemy)
    assert shown.wins == pytest.approx(exact, abs=0.04)
    assert longer.wins == pytest.approx(exact, abs=0.015)


def test_infantry_against_a_tank():
    """Its machine gun has three shots and its gun two, or its gun two and its machine gun one."""
    shown, longer = simulated(platoon("Able", *["pioneers"] * 3), platoon("Red", "medium-tank"))
    assert shown.wins == pytest.approx(pioneers_beat_a_tank(3, 3), abs=0.04)
    assert longer.wins == pytest.approx(pioneers_beat_a_tank(3, 3), abs=0.015)
    assert longer.fails["terror"] == pytest.approx(0.5, abs=0.015)


def test_a_tank_bogs_down_one_time_in_six():
    _shown, longer = simulated(platoon("Able", "medium-tank"), platoon("Red", "rifles"), Said(going=Going.DIFFICULT))
    assert longer.fails["no-contact"] == pytest.approx(1 / 6, abs=0.015)


def test_the_odds_are_those_of_the_move_on_a_map():
    own = platoon("Able", "medium-tank", "medium-tank", "rifles", "rifles")
    enemies = [platoon("Red", "rifles", "at-team", "rifles", "rifles"), platoon("Guns", "light-at-gun")]
    table, dice = facing_off(BATTLE, [own], enemies, features=[WOOD]), SeededDice(1)
    won = sum(RULES.apply(table, 0, Assault(1, 1, advance=False), dice)[1].beats[0].won for _time in range(150))
    assert won / 150 == pytest.approx(Prospect(Assault(1, 1).planned(table, 0)).odds.wins, abs=0.1)
