"""The odds against worked examples, against every way that the real rolling code can go, and against icepool."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from benchmarks.odds import HEAVIEST, SHOTS, Shot, ours, theirs
from bot.games.skirmish.rules import rolling
from bot.games.skirmish.rules.hands import check
from bot.games.skirmish.rules.odds import odds, worst_of
from bot.games.skirmish.rules.reading import read_request
from bot.games.skirmish.rules.result import Roll
from bot.games.skirmish.rules.rolling import DiceTray
from bot.i18n import percent
from bot.rules.dice.source import Dice


def ask(test, **options):
    return read_request(test, options)


@pytest.mark.parametrize(
    ("request_", "chance"),
    [
        (ask("morale", tv=4), "7/12"),
        (ask("morale", tv=4, mods="experienced"), "29/36"),
        (ask("morale", tv=4, mods="bad-reputation"), "23/72"),
        (ask("morale", tv=4, mods="experienced, bad-reputation"), "251/432"),
        (ask("morale", tv=3, leader_tv=5), "193/216"),
        (ask("spot", tv=4, enemy_tv=4), "721/1296"),
        (ask("spot", tv=4, enemy_tv=4, enemy_mods="camouflage"), "247/648"),
        (ask("strategy", tv=4), "21/36"),
        (ask("strategy", tv=5), "15/36"),
        (ask("strategy", tv=5, strategy_high=True), "26/36"),
        (ask("riding", tv=4, mods="trained"), "8/9"),
    ],
)
def test_worked_chances_of_passing(request_, chance):
    assert odds(request_)["passed"] == Fraction(chance)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"cover": "1"}, "23.9% 31.7% 20.4% 23.9%"),
        ({"cover": "2", "mods": "marksman, hidden"}, "63.8% 23.0% 8.7% 4.5%"),
    ],
)
def test_worked_shots(options, expected):
    assert " ".join(map(percent, odds(ask("hit", tv=4, weapon="+2", **options)).values())) == expected


@cache
def unordered(count):
    return list(Counter(tuple(sorted(faces)) for faces in product(range(1, 7), repeat=count)).items())


class EveryWay(Dice):
    """Steps through every sequence of throws, like an odometer. With `sort`, a handful falls in one order only."""

    def __init__(self, sort):
        self.path, self.sort = [], sort
        self.rewind()

    def rewind(self):
        self.depth, self.ways, self.dice = 0, 1, 0

    def fall(self, count):
        if self.depth == len(self.path):
            self.path.append([0, len(unordered(count))])
        faces, ways = unordered(count)[self.path[self.depth][0]]
        self.depth, self.ways, self.dice = self.depth + 1, self.ways * ways, self.dice + count
        return list(faces)

    def roll(self, sides):
        return self.fall(1)[0]

    def many(self, count, sides=6):
        return self.fall(count) if self.sort else super().many(count)

    def advance(self):
        while self.path and self.path[-1][0] + 1 == self.path[-1][1]:
            self.path.pop()
        if self.path:
            self.path[-1][0] += 1
        self.rewind()
        return bool(self.path)


def every_roll(request):
    dice, ways = EveryWay(sort=request.test != "move" and "closed-up" not in request.mods), Counter()
    while True:
        outcome = rolling.roll(request, dice).rolls[0].outcome
        ways[outcome, dice.dice] += dice.ways
        if not dice.advance():
            break
    chances = Counter()
    for (outcome, count), number in ways.items():
        chances[outcome] += Fraction(number, 6**count)
    return dict(chances)


TWINS = [
    *(ask(test, tv=4, mods="wounded") for test in ("first-aid", "comms", "aim", "strategy", "courage", "tank-assault")),
    ask("strategy", tv=3, strategy_high=True),
    ask("ram", tv=3, mods="soft-target"),
    ask("riding", tv=2, mods="trained"),
    ask("tank-assault", tv=9),
    ask("nerves", tv=2, leader_tv=3, mods="experienced, bad-reputation, soft-vehicle"),
    ask("morale", tv=2, mods="political-officer, commissar, bad-reputation"),
    ask("morale", tv=9, mods="bad-reputation"),
    ask("spot", tv=3, enemy_tv=5, mods="binoculars, vehicle", enemy_mods="camouflage"),
    ask("spot", tv=5, enemy_tv=3, mods="closed-up"),
    ask("spot", tv=3, enemy_tv=4, mods="eagle-eye, vehicle", enemy_mods="camouflage"),
    ask("priority", tv=4, enemy_tv=4, mods="veteran", enemy_mods="veteran"),
    ask("priority", tv=4, enemy_tv=5, enemy_mods="veteran", more="4"),
    ask("melee", tv=3, enemy_tv=4, mods="charging", enemy_mods="obstacle"),
    ask("melee", tv=4, enemy_tv=4, enemy_mods="enemy-shaken"),
    ask("melee", tv=4, enemy_tv=4, mods="charging", ruling=1),
    ask("damage", total=11, target="light", tracked_target=True),
    ask("hit", tv=4, weapon="+3", cover="1", mods="marksman, hidden, hard-hitting"),
    ask("hit", tv=5, armour=2, target="light", mods="small-arms, same-target, extra-armour"),
    ask("hit", tv=4, weapon="1d6", target="heavy", mods="unseen, low-velocity, long-barrel"),
    ask("blast", mods="missed, wall"),
    ask("collision", drive="tracked", mods="lighter"),
    ask("damage", total=14, target="heavy"),
    ask("move", distance=10, terrain="wood, hedge", mods="wounded"),
    ask("move", distance=10, terrain="road", drive="wheeled", flat_tyres=1),
    ask("move", distance=10, terrain="wall", drive="wheeled"),
]


@pytest.mark.parametrize("request_", TWINS, ids=lambda request: request.test)
def test_rolling_and_odds_cannot_drift_apart(request_, monkeypatch):
    # The dice that a damage row calls for come after the outcome, and would only multiply the paths.
    # Writing down the working would only slow them.
    monkeypatch.setattr(rolling, "_follow_through", lambda _request, rolled, _dice: rolled)
    monkeypatch.setattr(DiceTray, "roll", lambda _table, outcome, total: Roll(outcome, total))
    assert every_roll(request_) == {key: chance for key, chance in odds(request_).items() if chance}


def test_initiative_leaves_out_ties_because_they_are_rolled_again():
    request = ask("initiative", tv=4, enemy_tv=4, enemy_mods="leaderless")
    pairs = list(product(range(1, 7), repeat=2))
    once = Counter(rolling.roll(request, None, typed).rolls[0].outcome for typed in product(pairs, pairs))
    assert odds(request) == {key: Fraction(once[key], 1296 - once["tie"]) for key in ("won", "lost")}
    assert odds(request)["won"] == Fraction(721, 1296 - 140)


@pytest.mark.parametrize("shot", [*SHOTS[:4], Shot(0, 6, 1, 3, 4, True)], ids=str)
def test_shots_agree_with_icepool(shot):
    assert ours(shot) == theirs(shot)


def test_three_veterans_agree_with_plain_recursion():
    def play(pools, unspent, ways):
        totals = [sum(pool) + tv for pool, tv in zip(pools, (4, 3, 4), strict=True)]
        leader = totals.index(max(totals))
        seat = next((seat for seat in unspent if seat != leader and pools[seat][0] <= 3), None)
        if seat is None:
            wins[leader] += ways * 6 ** len(unspent)
            return
        for face in range(1, 7):
            play([*pools[:seat], (face, pools[seat][1]), *pools[seat + 1 :]], unspent - {seat}, ways)

    wins = [0, 0, 0]
    for (one, a), (two, b), (three, c) in product(unordered(2), repeat=3):
        play([one, two, three], {0, 1, 2}, a * b * c)
    chances = odds(ask("priority", tv=4, enemy_tv=3, mods="veteran", enemy_mods="veteran", more="4 veteran"))
    assert [chance * 6**9 for chance in chances.values()] == wins


def test_a_long_melee_agrees_with_plain_recursion():
    def again(pool):
        return [tuple(sorted((*pool[1:], face))) for face in range(1, 7)]

    @cache
    def ways(own, enemy, mine, yours):
        """Of the attacker putting the defender out of action."""
        lead = sum(own) + 3 - sum(enemy) - 5
        if lead == 0 and mine and own[0] <= 3:
            return sum(ways(pool, enemy, mine - 1, yours) for pool in again(own))
        if yours and (lead > 0 or (lead == 0 and enemy[0] <= 3)):
            return sum(ways(own, pool, mine, yours - 1) for pool in again(enemy))
        if mine and (lead < 0 or (lead > 0 and own[0] == 1)):
            return sum(ways(pool, enemy, mine - 1, yours) for pool in again(own))
        return 6 ** (mine + yours) * (lead > 0 and sum(own) + 3 >= 16)

    total = sum(a * b * ways(own, enemy, 4, 3) for (own, a), (enemy, b) in product(unordered(3), repeat=2))
    mods = {"mods": "charging, expert, blade, from-behind", "enemy_mods": "expert, obstacle, in-cover"}
    assert odds(ask("melee", tv=3, enemy_tv=5, **mods))["won-out"] == Fraction(total, 6**13)


@pytest.mark.parametrize("request_", HEAVIEST, ids=lambda request: request.test)
def test_the_heaviest_questions_are_legal_and_add_up(request_):
    check(request_)
    assert sum(odds(request_).values()) == 1


def test_the_heaviest_result_of_two_blasts():
    worst = worst_of(odds(ask("blast", models=2)), 2)
    assert [chance * 36 for chance in worst.values()] == [1, 8, 16, 11]
