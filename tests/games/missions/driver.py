"""Plays a mission's table by seat, with no cog. Seat 0 attacks unless a test says otherwise."""

from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.forces.typed import read_typed
from bot.games.missions.rules.table.game import RULES
from bot.games.missions.rules.table.moves import Answer, Bombard, CountForce, NameForce, SealList
from bot.games.missions.rules.table.prompt import Ask, prompt
from bot.games.missions.rules.table.reserves import ForceNumbers
from bot.games.missions.rules.table.setup import headless_table
from bot.rules.dice.source import ScriptedDice

A, D = 0, 1

_PLAINEST = {
    Ask.LISTS: ("no-list", ""),
    Ask.DIE: ("die", ""),
    Ask.NAMED: ("name", "me"),
    Ask.DONE: ("done", ""),
    Ask.FINISHED_FIRST: ("finished", "attacker"),
    Ask.NIGHT: ("night", "no"),
    Ask.REVEAL: ("reveal", ""),
    Ask.WITHDRAWAL: ("withdraw", "1"),
    Ask.TURN: ("turn", ""),
}


class Driver:
    def __init__(self, mission):
        self.table = headless_table(MISSIONS.get(mission) if isinstance(mission, str) else mission)

    def make(self, seat, move, faces=()):
        """Returns how many dice were rolled. Those after `faces` are 3, 1, 3, 1…"""
        dice = ScriptedDice([*faces, *[3, 1] * 50])
        self.table, _report = RULES.apply(self.table, seat, move, dice)
        return len(faces) + 100 - len(dice.left)

    def answer(self, seat, name, value="", faces=()):
        return self.make(seat, Answer(name, value), faces)

    def count(self, seat, said, picked=None):
        self.make(seat, CountForce(said, picked))

    def bombard(self, seat, teams):
        return self.make(seat, Bombard(teams))

    def seal(self, seat):
        self.make(seat, SealList("ab"[seat] * 64))

    def name(self, seat, typed):
        self.make(seat, NameForce(read_typed(typed)))

    def platoons_seen(self, seat, owner):
        return [each.name for each in RULES.view(self.table, [seat]).forces[owner].roster]

    @property
    def awaited(self):
        return [each.seat for each in RULES.awaited(self.table)]

    @property
    def result(self):
        """The winner's seat, and the points by seat."""
        result = RULES.result(self.table)
        return result and (result.winner, result.points)

    @property
    def ask(self):
        return prompt(self.table).ask

    def go_on(self, platoons=8):
        """The first awaited seat gives the plainest answer."""
        seat = self.awaited[0]
        if self.ask is Ask.COUNT:
            return self.count(seat, ForceNumbers(platoons))
        if self.ask is Ask.TEAMS:
            return self.bombard(seat, 0)
        if self.ask is Ask.COMPANY:
            return self.answer(seat, "company", "i0" if seat else "t0")
        return self.answer(seat, *_PLAINEST[self.ask])

    def until(self, ask, platoons=8):
        while self.ask is not ask:
            self.go_on(platoons)
        return self

    def until_turn(self, turn, seat):
        while not (battle := self.table.battle) or (battle.turn, battle.active) != (turn, seat):
            self.go_on()
        return self
