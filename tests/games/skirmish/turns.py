"""A kept turn played on the rules alone, with units by name and dice that are known."""

from bot.games.skirmish.rules.referee import Position, RerollAnswer, SkirmishRules
from bot.games.skirmish.rules.turn.beats import Lost
from bot.games.skirmish.rules.turn.orders import Orders, Watch
from bot.games.skirmish.rules.turn.state import Action
from bot.rules.dice.source import ScriptedDice
from tests.games.skirmish.squads import named

FIRST_WINS, SECOND_WINS = (6, 6, 1, 1), (1, 1, 6, 6)
"""Faces for an initiative or a priority test."""


class KeptTurn:
    """Each decision takes the faces that it must roll, no more and no fewer."""

    def __init__(self, skirmish, *faces, ask=False):
        self.rules, self.position = SkirmishRules(ask), Position(skirmish)
        self.decide("go", faces, 0)

    def decide(self, decision, faces=(), side=None):
        """For the side that is awaited, unless one is named."""
        dice, side = ScriptedDice(faces), self.awaited.seat if side is None else side
        self.position, self.beats = self.rules.apply(self.position, side, decision, dice)
        assert not dice.left
        return self

    @property
    def skirmish(self):
        return self.position.skirmish

    def __getitem__(self, name):
        return named(self.skirmish, name)

    @property
    def awaited(self):
        (only,) = self.rules.awaited(self.position)
        return only

    @property
    def lost(self):
        return [(each.unit.name, each.why) for each in self.beats if isinstance(each, Lost)]

    def action(self, name, verb, enemy=None, **more):
        return Action(self[name].id, verb, enemy=enemy and self[enemy].id, **more)

    def act(self, name, verb, enemy=None, faces=(), **more):
        return self.decide(self.action(name, verb, enemy, **more), faces)

    def first(self, first=True, faces=()):
        return self.decide("first" if first else "second", faces)

    def let_go(self, *faces):
        return self.decide("let-go", faces)

    def pass_turn(self, *faces):
        return self.decide("pass", faces)

    def reroll(self, answer, *faces):
        return self.decide(RerollAnswer(answer), faces)

    def test_morale(self, *faces):
        return self.decide("morale", faces)

    def send(self, side, actions=(), watches=(), faces=(), **more):
        watching = tuple(Watch(self[name].id, trigger) for name, trigger in watches)
        given = tuple(self.action(*each) for each in actions)
        return self.decide(Orders(self.skirmish.round.number, given, watching, **more), faces, side)
