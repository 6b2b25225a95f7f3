"""Whose the dice and results of a skirmish's tests are."""

from collections import Counter
from fractions import Fraction

from bot.games.skirmish.play import rolls
from bot.games.skirmish.play.rolls import AskedTest
from bot.games.skirmish.rules.catalogue import outcomes_of
from bot.games.skirmish.rules.hands import check
from bot.games.skirmish.rules.odds import odds
from bot.play.declarations import UNNAMED, Shares, divided
from bot.store.records import Event


def morale_shares(event: Event, _previous: Event | None) -> Shares:
    shares = Shares(divided(event, event.user_id))
    for test in event.data["tests"]:
        check(request := AskedTest.from_json(test).request)
        shares.results.append((event.user_id, odds(request).get("passed", Fraction(0)), test["outcome"] == "passed"))
    return shares


def _thrown(rolled: rolls.Rolled) -> Counter[tuple[int, int]]:
    """(owner, face) of all that a test's sides have thrown so far, re-rolled faces included."""
    result, owners = rolled.result, {0: rolled.owner, 1: rolled.asked_test.opponent or UNNAMED}
    return Counter(
        (owners.get(seat, UNNAMED), face)
        for roll in (*result.rolls, *([result.waiting.standing] if result.waiting else []))
        for scores in (*roll.ties, roll.scores)
        for seat, score in enumerate(scores)
        for thrown in score.thrown
        for die in thrown.dice
        for face in die
    )


def roll_shares(event: Event, previous: Event | None) -> Shares:
    rolled = rolls.replay(event)
    thrown = list((_thrown(rolled) - (_thrown(rolls.replay(previous)) if previous else Counter())).elements())
    typed, request = bool(rolled.asked_test.typed), rolled.asked_test.request
    dice = [(owner, 6, face) for owner, face in thrown] if typed else divided(event, rolled.owner, thrown)
    shares = Shares(dice, typed=typed)
    for each in rolls.fortunes(event):
        shares.results.append((rolled.owner, each.chance, each.favourable))
        if rolled.players and not request.more:
            lost = {key for key, outcome in outcomes_of(request).items() if outcome.good is False}
            chance = sum((each.chances[key] for key in lost), Fraction(0))
            shares.results.append((rolled.players[1], chance, each.outcome in lost))
    return shares
