"""Someone who sends every command with every option, and presses whatever comes back. Nothing is listed here."""

from contextlib import suppress

from discord import AppCommandOptionType as Type

from bot.demo import internals
from bot.demo.chat import BadLine
from tests.crowd import Crowd, Press, leaf_commands

SUBJECTS = ("unit", "enemy", "piece", "to", "at", "platoon", "target", "shooter", "player", "winner")
"""Options without which most commands would only ask what is meant, so they are always filled in."""


class Cheat(Crowd):
    """`words` has values worth typing, by option. Any other text comes from autocomplete."""

    def __init__(self, talk, random, names, words):
        super().__init__(talk, random, names, ())
        self.words = words
        self.specs = dict(leaf_commands(internals.commands(talk.club.env, talk.actor.id, talk.channel.id)))

    def attempts(self, groups):
        """Each command once and, for these groups, once more with each option. In a random order."""
        found = []
        for name, options in self.specs.items():
            always = [each for each in options if each.get("required") or each["name"] in SUBJECTS]
            others = [each for each in options if each not in always and name[1:].partition(" ")[0] in groups]
            found += [(name, always), *((name, [*always, each]) for each in others)]
        return self.random.sample(found, len(found))

    async def line(self, name, options):
        values = {each["name"]: await self._value(name, each) for each in options}
        return " ".join([name, *(f'{key}:"{value}"' for key, value in values.items() if value is not None)])

    async def _value(self, command, option):
        kind, pick = Type(option["type"]), self.random.choice
        if choices := option.get("choices"):
            return pick(choices)["value"]
        if kind is Type.user:
            return pick(self.names)
        if kind is Type.boolean:
            return "true"
        if kind in (Type.integer, Type.number):
            return min(max(pick((-3, 0, 1, 3, 9)), option.get("min_value", -3)), option.get("max_value", 9))
        if option["name"] in self.words:
            return pick(self.words[option["name"]])
        if option.get("autocomplete"):
            return pick([*await self.talk.suggestions(command, option["name"])] or ["1"])
        return "1" if kind is Type.string else None

    async def send(self, name, line):
        """What a line of the console brought. A button that is not there brings nothing."""
        if line.startswith("/"):
            return await self.press(name, Press(line))
        with suppress(BadLine):
            return [*await self.talk(f"as {name}", line)]
        return []

    def next_control(self, said):
        """The least tried control of these replies, public or private, or None."""
        offered = [*self._controls(each.source for each in said if each.source)]
        return self._least_tried(offered) if offered else None
