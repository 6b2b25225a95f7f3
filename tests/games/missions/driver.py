"""Plays a mission's table by seat, with no cog. Seat 0 attacks unless a test says otherwise."""

from datetime import UTC, datetime

from bot.games.missions.play.kind import MISSION, to_step
from bot.games.missions.play.moves import MOVES, bombarding, counting, make
from bot.games.missions.rules.table import forces, opening
from bot.games.missions.rules.table.force_list import read_typed
from bot.games.missions.rules.table.prompt import Ask, prompt
from bot.games.missions.rules.table.reserves import Muster
from bot.play.channels import Stale
from bot.play.game import Actor
from bot.rules.dice.source import ScriptedDice
from bot.store.records import Outcome

NotOpen = Stale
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
    def __init__(self, key):
        self.table = to_step("setup", None, opening.new_table(key, 1, 2)).state

    def _make(self, seat, name, move, value="", faces=()):
        actor = Actor(seat + 1, "", 1, 1, 1, datetime(2026, 1, 1, tzinfo=UTC))
        dice = ScriptedDice([*faces, *[3, 1] * 50])
        self.table = make(name, move, self.table, actor, dice, value).state
        return len(faces) + 100 - len(dice.left)

    def answer(self, seat, name, value="", faces=()):
        """Returns how many dice were rolled. Those after `faces` are 3, 1, 3, 1…"""
        return self._make(seat, name, MOVES[name], value, faces)

    def count(self, seat, said, picked=None):
        self._make(seat, "count", counting(said, picked))

    def bombard(self, seat, teams):
        return self._make(seat, "bombard", bombarding(teams))

    def seal(self, seat):
        self.table = to_step("seal", self.table, opening.seal(self.table, seat, "ab"[seat] * 64)).state

    def name(self, seat, typed):
        self.table = to_step("force", self.table, forces.enlist(self.table, seat, read_typed(typed))).state

    def platoons_seen(self, seat, owner):
        return [each.name for each in MISSION.seen_by(self.table, seat + 1).forces[owner].roster]

    @property
    def awaited(self):
        return [user - 1 for user in MISSION.awaited(self.table)]

    @property
    def result(self):
        """The winner's seat, and the points by seat."""
        if (result := MISSION.result(self.table)) is None:
            return None
        won = [seat for seat, each in enumerate(result.seats) if each.outcome is Outcome.of(0, 0)]
        return next(iter(won), None), tuple(each.points for each in result.seats)

    @property
    def ask(self):
        return prompt(self.table).ask

    def go_on(self, platoons=8):
        """The first awaited seat gives the plainest answer."""
        seat = self.awaited[0]
        if self.ask is Ask.COUNT:
            return self.count(seat, Muster(platoons))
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
