"""Small fights that are played through orders, for the tests of the sheet in a kept turn. Every model has TV 3."""

from dataclasses import replace

from bot.games.skirmish.rules.map.pieces import base_of
from bot.games.skirmish.rules.referee import Position
from bot.games.skirmish.rules.turn import beats
from bot.games.skirmish.rules.turn.allowed import hindrance
from bot.games.skirmish.rules.turn.needs import with_round
from bot.games.skirmish.rules.turn.options import offers_for
from bot.games.skirmish.rules.turn.orders import Orders
from bot.games.skirmish.rules.turn.state import Numbers, Round
from bot.rules.dice.source import ScriptedDice
from tests.games.skirmish.on_map import mapped
from tests.games.skirmish.squads import skirmish_of
from tests.games.skirmish.turns import FIRST_WINS, KeptTurn

_RESERVES = [
    {"name": name, "type": "team", "crew": 9, "at": at} for name, at in (("Own", (4, 116)), ("Their", (196, 116)))
]
"""They keep the turn from ending, and either squad from breaking."""


def man(name, x, y=20, weapons="", **cells):
    return {"name": name, "at": (x, y), "weapons": weapons, **cells}


class Fight(KeptTurn):
    """At the first side's action, with no reactions unless it says."""

    def __init__(self, first, second, terrain=(), *, on_map=True, edition=3, reserves=True, reactions=0):
        sides = [[*rows, *[spare] * reserves] for rows, spare in zip((first, second), _RESERVES, strict=True)]
        listed = ([{key: value for key, value in row.items() if key != "at"} for row in rows] for rows in sides)
        skirmish = mapped(*sides, terrain) if on_map else skirmish_of(*listed)
        super().__init__(replace(skirmish, round=Round(numbers=Numbers(reactions=reactions))), *FIRST_WINS)
        self.first().set(edition=edition)

    def set(self, **changes):
        self.position = Position(with_round(self.skirmish, **changes))
        return self

    def mark(self, name, **fields):
        self.position = Position(self.skirmish.with_unit(replace(self[name], **fields)))
        return self

    def order(self, name, verb, enemy=None, faces=(), **more):
        """Send this as its side's only order, with that side to act."""
        side = self.skirmish.side_of(self[name])
        orders = Orders(self.skirmish.round.number, (self.action(name, verb, enemy, **more),))
        return self.set(side=side).decide(orders, faces, side)

    def later(self, turns=1):
        """The start of a later turn, with nothing else done."""
        return self.set(number=self.skirmish.round.number + turns, acted=(), side=0)

    def of(self, kind):
        return [each for each in self.beats if isinstance(each, kind)]

    @property
    def rolls(self):
        tests = self.of(beats.Tested)
        return [(each.test.request.test, roll.total, roll.outcome) for each in tests for roll in each.result.rolls]

    @property
    def changed(self):
        return [(each.unit.name, each.what) for each in self.of(beats.Changed)]

    def at(self, name):
        return base_of(self.skirmish, self[name]).at

    def harm(self, name):
        unit = self[name]
        return "out" if not unit.active else "wounded" if unit.wounded else "shaken" if unit.shaken else "unhurt"

    def why_not(self, *action, **more):
        return str(hindrance(self.skirmish, self.action(*action, **more)) or "")

    def offered(self, name):
        return {action.verb for offer in offers_for(self.skirmish, self[name]) for action in offer.moves}


def first_request(fight, action):
    """The first test that an action calls for, when every die shows 2."""
    _position, told = fight.rules.apply(fight.position, fight.awaited.seat, action, ScriptedDice([2] * 50))
    return next(each.test.request for each in told if isinstance(each, beats.Tested))
