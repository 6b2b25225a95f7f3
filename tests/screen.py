"""A player who types nothing: they press only what the bot's latest answer put on their screen.

    screen = Screen(talk)
    await screen.open("/play")
    await screen.tap("Solo battle")
    await screen.play(leading_button, until=screen.game_is_over)

A command counts as one tap, as does a button or a link. A menu counts two: opening it and picking.
"""

from dataclasses import dataclass

from bot.demo import internals
from bot.demo.transcript import Seen, read_message

PRIMARY, SUCCESS = 1, 3
_STYLES = {"primary": PRIMARY, "success": SUCCESS}


@dataclass(frozen=True)
class Control:
    """A button, a link or one option of a menu."""

    label: str
    seen: Seen
    custom_id: str = ""
    style: int = 0
    value: str | None = None
    url: str = ""


def _controls(seen):
    for item in (item for row in seen.source.components for item in row["components"] if not item.get("disabled")):
        if "options" in item:
            yield from (
                Control(each["label"], seen, item["custom_id"], value=each["value"]) for each in item["options"]
            )
        else:
            yield Control(
                item.get("label", ""), seen, item.get("custom_id", ""), item["style"], url=item.get("url", "")
            )


class Screen:
    def __init__(self, talk):
        self.talk = talk
        self.taps = 0
        self.shown = []
        """What the last tap brought in this channel, or the card that a link led to. A refusal hides nothing."""
        self.history = []
        """Everything that has been shown, in order."""

    @property
    def text(self):
        return "\n".join(seen.text for seen in self.shown)

    @property
    def controls(self):
        """Those of the newest message first."""
        return [each for seen in reversed(self.shown) for each in _controls(seen)]

    def find(self, *labels):
        """The first of these that is on the screen, or None."""
        return next((each for label in labels for each in self.controls if each.label == label), None)

    def styled(self, *styles):
        """The first button of the first of these styles, `success` or `primary`, that is on the screen."""
        return next((each for style in styles for each in self.controls if each.style == _STYLES[style]), None)

    def _show(self, said):
        assert all(seen.source for seen in said), f"a form asks for typing: {said}"
        here = [seen for seen in said if seen.source.channel_id == self.talk.channel.id]
        new = [seen for seen in here if internals.visible_to(seen.source, self.talk.actor.id)]
        self.history += new
        refused = len(new) == 1 and new[0].private and not (new[0].edited or new[0].source.components)
        self.shown = [*self.shown, *new] if refused else new

    async def open(self, command):
        self.taps += 1
        self._show(await self.talk(command))

    async def tap(self, wanted):
        """A `Control`, or its label."""
        control = self.find(wanted) if isinstance(wanted, str) else wanted
        assert control, f"no {wanted or 'way on'} among {[each.label for each in self.controls]} in:\n{self.text}"
        talk = self.talk
        self.taps += 1 + (control.value is not None)
        if control.url:
            talk.place = control.url.split("/")[5]
            last = [each for each in talk.everything() if each.channel_id == talk.channel.id][-1]
            self._show([read_message(talk.club.env, last)])
            return
        if control.value is None:
            talk.result = await talk.press(control.seen.source, control.custom_id)
        else:
            target = internals.clickable(talk.club.env, control.seen.source)
            talk.result = await talk.actor.select(target, [control.value], custom_id=control.custom_id)
        self._show(talk.checked(talk.news()))

    async def game_is_over(self):
        return not (await self.talk.game()).running

    async def play(self, choose, *, until, most=200):
        """Tap what `choose(screen)` returns, a control or a label, until `await until()`."""
        while not await until():
            assert self.taps < most, f"{most} taps did not get there:\n{self.text}"
            await self.tap(choose(self))


def leading_button(screen):
    """The button that stands out: the first green one, or else the first blue one."""
    return screen.styled("success", "primary")
