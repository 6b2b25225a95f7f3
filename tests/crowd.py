"""Several people who press whatever they can see. Controls and commands are found, not listed, so new ones are met."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from simcord import BackendError, SetupError

from bot.demo import internals
from bot.demo.transcript import BUTTON, FILE_UPLOAD, MENU, controls
from bot.ui import ids

RECENT = 3
"""How many of the channel's last public cards people still press."""
_SUBCOMMANDS = (1, 2)


@dataclass(frozen=True)
class Press:
    what: str
    """The command, or the control's action with those arguments that are words."""
    message: object = field(default=None, repr=False)
    custom_id: str = ""
    values: tuple[str, ...] = ()


def leaf_commands(specs, path="/"):
    """Each command that can be run, with its options."""
    for spec in specs:
        options = spec.get("options") or []
        if options and options[0]["type"] in _SUBCOMMANDS:
            yield from leaf_commands(options, f"{path}{spec['name']} ")
        else:
            yield path + spec["name"], options


class Crowd:
    def __init__(self, talk, random, names, groups, only=("",)):
        """They press and send `only` what begins with one of those words."""
        self.talk, self.random, self.names, self.only = talk, random, names, only
        self.pressed = Counter()
        specs = internals.commands(talk.club.env, talk.actor.id, talk.channel.id)
        chosen = leaf_commands([each for each in specs if each["name"] in groups])
        bare = (line for line, options in chosen if not any(each.get("required") for each in options))
        self.commands = [Press(line) for line in bare if line.startswith(only)]

    def _controls(self, messages):
        for message in messages:
            for control in (*controls(message, BUTTON), *controls(message, MENU)):
                named = ids.decode(control.get("custom_id", ""))
                if named and named.action != "dismiss" and named.action.startswith(self.only):
                    what = ":".join([named.action, *(arg for arg in named.args[:1] if arg.replace("-", "").isalpha())])
                    options = [option["value"] for option in control.get("options", ())]
                    values = self.random.sample(options, max(control.get("min_values", 1), 1)) if options else ()
                    yield Press(what, message, control["custom_id"], tuple(values))

    def _least_tried(self, offered):
        def order(press):
            # What all games share can end this one, so its own controls come first.
            return self.pressed[press.what], press.what.startswith("game."), self.random.random()

        press = min(offered, key=order)
        self.pressed[press.what] += 1
        return press

    def next_press(self):
        """A control of the last public messages or, now and then, a command."""
        offered = [*self._controls(self._cards())]
        fresh = any(not self.pressed[each.what] for each in offered)
        return self._least_tried(offered if offered and (fresh or self.random.random() < 0.4) else self.commands)

    def follow_up(self, said):
        """A control of a private reply, such as a confirmation, or None."""
        offered = [*self._controls(each.source for each in said if each.source and each.private)]
        return self._least_tried(offered) if offered else None

    def in_turn(self, game):
        """Everyone, and the first name twice. The awaited come last, or they would leave the rest nothing to press."""
        names = [self.names[0], *self.names]
        return sorted(names, key=lambda name: self.talk.club.member(name).id in game.owing)

    def latest(self, press):
        """The same control on the newest card that has it."""
        same = [each for each in self._controls(self._cards()) if each.what == press.what]
        return self.random.choice([each for each in same if each.message is same[-1].message]) if same else press

    def _cards(self):
        here = [each for each in self.talk.everything() if each.channel_id == self.talk.channel.id]
        return [each for each in here if each.components and not each.is_ephemeral][-RECENT:]

    async def press(self, name, press):
        """What the press brought, with any form that it opened filled in. A control that has gone brings nothing."""
        talk = self.talk
        talk.user, talk.result = name, None
        if not press.message:
            said = [*await talk(press.what)]
        else:
            with suppress(SetupError, BackendError):
                target = internals.clickable(talk.club.env, press.message)
                if press.values:
                    talk.result = await talk.actor.select(target, list(press.values), custom_id=press.custom_id)
                else:
                    talk.result = await talk.actor.click(target, custom_id=press.custom_id)
            said = [*talk.checked(talk.news())]
        if talk.result and talk.result.modal:
            fields = [label["component"] for label in talk.result.modal["components"]]
            answers = {each["custom_id"]: answer for each in fields if (answer := self._answer(each))}
            with suppress(SetupError, BackendError):
                talk.result = await talk.actor.submit_modal(talk.result, answers)
                said += talk.checked(talk.news())
        return said

    def _answer(self, field):
        if field["type"] == MENU:
            return [self.random.choice(field["options"])["value"]]
        if field["type"] == FILE_UPLOAD:
            return None
        return field.get("value") or (self.random.choice("2348") if field.get("required") else None)
