"""A volley's odds against two twins: one that follows every face of every die by the rulings, and the real roll."""

import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from bot.games.missions.rules.procedure import Light
from bot.games.missions.rules.table.platoons import Role
from bot.games.missions.rules.turn import volley_dice
from bot.games.missions.rules.turn.fire_plan import FireOrder, cases_of
from bot.games.missions.rules.turn.volley_odds import chances_of_losses, odds_of
from bot.rules.dice.source import ScriptedDice
from tests.games.missions.firefights import area, firefight, row

D6 = range(1, 7)


def result(defence, save, firepower):
    passed = firepower >= (defence.firepower or 1)
    if defence.save:
        return "dead" if save < defence.save and passed else None
    total = save + defence.armour + defence.bonus
    if total < defence.anti_tank:
        return "dead" if passed else "bail"
    return "bail" if total == defence.anti_tank and passed else None


def after_a_hit(state, defence, nerve):
    for (what, holds), ways in Counter(
        (result(defence, *faces[:2]), max(faces[2:]) >= 4) for faces in product(D6, repeat=2 + nerve)
    ).items():
        bails = "dead" if state == "dead" or (state == "out" and not holds) else "out"
        yield {None: state, "dead": "dead", "bail": bails}[what], Fraction(ways, 6 ** (2 + nerve))


def twin(volley, nerve):
    """The chance of each (hits, state of every team), a shot at a time. `nerve` is the dice for a second bail-out."""
    start = tuple("out" if "bailed-out" in team.markers else "fine" for team in volley.targets)
    worlds, known = Counter({(0, 0, start): Fraction(1)}), {}
    for burst in (each for each in volley.bursts for _shot in range(each.shots)):
        before, worlds, hit = worlds, Counter(), Fraction(sum(face >= burst.hit for face in D6), 6)
        for (hits, turn, teams), chance in before.items():
            worlds[hits, turn, teams] += chance * (1 - hit)
            while burst.defences[turn] is None:
                turn = (turn + 1) % len(teams)
            key = teams[turn], burst.defences[turn]
            for state, share in known.get(key) or known.setdefault(key, list(after_a_hit(*key, nerve))):
                now = (*teams[:turn], state, *teams[turn + 1 :])
                worlds[hits + 1, (turn + 1) % len(teams), now] += chance * hit * share
    return start, worlds


def random_fight(seed):
    luck = random.Random(seed)
    arms = luck.choices(["rifles-mg", "at-gun", "medium-tank", "light-tank", "at-team"], k=luck.randint(2, 3))
    victims = luck.choices(["rifles", "hmg", "light-tank", "medium-tank", "half-track", "truck"], k=luck.randint(1, 4))
    target, spots = row(
        "B", " ".join(victims), 20, skill=luck.choice(["conscript", "trained"]), facing=luck.randrange(360)
    )
    marks = {"tank": "bailed-out", "infantry": "dug-in", "gun": "gone-to-ground", "transport": "bogged"}
    target = replace(
        target, teams=tuple(each.marked(marks[each.kind], on=luck.random() < 0.3) for each in target.teams)
    )
    leading = luck.random() < 0.3 and "bailed-out" not in target.teams[0].markers
    target = replace(target, hits=luck.randrange(5), role=Role.WARRIOR if leading else Role.PLATOON)
    x = luck.uniform(29, 36)
    table = firefight(
        [row("A", " ".join(arms), luck.choice([28, 37]))], [(target, spots)], area("building", x, 22, x + 1, 23)
    )
    return replace(table, light=Light.DARKNESS if seed % 5 == 0 else Light.DAY), 1 + leading


@pytest.mark.parametrize("seed", range(40))
def test_the_odds_match_a_brute_force_twin(seed):
    table, nerve = random_fight(seed)
    cases, target = cases_of(table, 0, FireOrder(1, 1)), table.platoon(1, 1)
    soft = any(target.profile_of(team).armour is None for team in target.teams)
    sums = Counter()
    for case in cases:
        start, worlds = twin(case, nerve)
        for (hits, _turn, teams), chance in worlds.items():
            seen = {
                "hits": hits,
                "destroyed": teams.count("dead"),
                "bailed": sum(pair == ("fine", "out") for pair in zip(start, teams, strict=True)),
                "any_loss": teams != start,
                "pinned": soft and hits > 0 and hits + target.hits >= 5,
                **dict.fromkeys(range(1, teams.count("dead") + 1), 1),
            }
            sums.update({key: chance * value / len(cases) for key, value in seen.items()})
    odds, losses = odds_of(table, cases), chances_of_losses(table, cases)
    for key in ("hits", "destroyed", "bailed", "any_loss", "pinned"):
        assert getattr(odds, key) == pytest.approx(float(sums[key]), abs=1e-12), key
    assert losses == pytest.approx([float(sums[n]) for n in range(1, len(losses) + 1)], abs=1e-12)
    assert sum(losses) == pytest.approx(odds.destroyed, abs=1e-12)


def test_two_guns_at_a_tank_by_hand():
    """Anti-tank 11 against armour 6, on 4+ with firepower 3+: a shot destroys on 2/9, and bails out on 1/6."""
    table = firefight([row("A", "at-gun", 30)], [row("B", "medium-tank", 20, facing=180)])
    odds, kill, bail = odds_of(table, cases_of(table, 0, FireOrder(1, 1))), 2 / 9, 1 / 6
    assert odds.destroyed == pytest.approx(1 - (1 - kill) ** 2 + bail**2 / 2)
    assert odds.any_loss == pytest.approx(1 - (1 - kill - bail) ** 2)


class _Branching(ScriptedDice):
    def many(self, count, *sides):
        if count > len(self.left):
            raise LookupError
        return super().many(count, *sides)


def test_the_odds_are_those_of_the_real_roll_over_all_its_dice():
    table = firefight([row("A", "field-gun", 30)], [row("B", "light-tank", 20, markers=("bailed-out",))], mapped=False)
    (volley,) = cases_of(table, 0, FireOrder(1, 1))
    waiting, destroyed = [()], Fraction(0)
    while waiting:
        faces = waiting.pop()
        try:
            after, _beats = volley_dice.fire(table, volley, _Branching(faces))
        except LookupError:
            waiting += [(*faces, face) for face in D6]
        else:
            destroyed += Fraction(not after.platoon(1, 1).alive, 6 ** len(faces))
    assert 0 < odds_of(table, [volley]).destroyed == pytest.approx(float(destroyed))
