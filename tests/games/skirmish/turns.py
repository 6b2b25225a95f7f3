"""A kept turn played on the rules alone, with units by name and dice that are known."""

from bot.games.skirmish.rules.turn import beats
from bot.games.skirmish.rules.turn.engine import Engine
from bot.games.skirmish.rules.turn.needs import need_of
from bot.games.skirmish.rules.turn.orders import Orders, Watch
from bot.games.skirmish.rules.turn.state import Action
from bot.rules.dice.source import ScriptedDice
from tests.games.skirmish.squads import named

FIRST_WINS, SECOND_WINS = (6, 6, 1, 1), (1, 1, 6, 6)
"""Faces for an initiative or a priority test."""


class KeptTurn:
    """Each decision takes the faces that it must roll, no more and no fewer."""

    def __init__(self, skirmish, *faces, ask=False):
        self.skirmish, self.orders, self.ask = skirmish, {}, ask
        self._decide(lambda engine, side: None, faces)

    def _decide(self, decision, faces):
        engine = Engine(self.skirmish, dice := ScriptedDice(faces), self.orders, ask=self.ask)
        decision(engine, need_of(self.skirmish).side)
        engine.run()
        assert not dice.left
        self.skirmish, self.beats = engine.skirmish, engine.beats
        return self

    def __getitem__(self, name):
        return named(self.skirmish, name)

    @property
    def awaited(self):
        need = need_of(self.skirmish)
        return need.side, need.what

    @property
    def lost(self):
        return [(each.unit.name, each.why) for each in self.beats if isinstance(each, beats.Lost)]

    def action(self, name, verb, enemy=None, **more):
        return Action(self[name].id, verb, enemy=enemy and self[enemy].id, **more)

    def act(self, name, verb, enemy=None, faces=(), **more):
        return self._decide(lambda engine, side: engine.declare(self.action(name, verb, enemy, **more)), faces)

    def first(self, first=True, faces=()):
        return self._decide(lambda engine, side: engine.choose_first(side, first=first), faces)

    def let_go(self, *faces):
        return self._decide(lambda engine, side: engine.let_go(side), faces)

    def pass_turn(self, *faces):
        return self._decide(lambda engine, side: engine.pass_turn(side), faces)

    def reroll(self, answer, *faces):
        return self._decide(lambda engine, side: engine.answer(answer), faces)

    def test_morale(self, *faces):
        return self._decide(lambda engine, side: engine.test_morale(side), faces)

    def send(self, side, actions=(), watches=(), faces=(), **more):
        watching = tuple(Watch(self[name].id, trigger) for name, trigger in watches)
        given = tuple(self.action(*each) for each in actions)
        self.orders[side] = Orders(self.skirmish.round.number, given, watching, **more)
        return self._decide(lambda engine, side: None, faces)
