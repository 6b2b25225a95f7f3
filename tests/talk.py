"""Tests as conversations, in the console's language."""

import re
from urllib.parse import parse_qsl, urlsplit

from bot.cli.doctor.samples import emoji_in_use
from bot.demo import internals
from bot.demo.chat import Chat
from bot.demo.transcript import BUTTON, controls


def shown_raw(seen):
    """The parts of a message in which Discord renders no mention or time."""
    parts = [seen.buttons, seen.menus]
    for embed in seen.source.embeds if seen.source else ():
        parts += [embed.get(key) for key in ("title", "author", "footer")]
        parts += [field["name"] for field in embed.get("fields", ())]
    return str(parts)


def emoji_on_controls(seen):
    items = [item for row in (seen.source.components if seen.source else ()) for item in row.get("components", ())]
    items += [option for item in items for option in item.get("options", ())]
    return {item["emoji"]["name"] for item in items if item.get("emoji")}


def published(seen):
    """The hashes in the link of a message's title, read as a player would with no help from the bot."""
    links = [embed.get("url", "") for embed in (seen.source.embeds if seen.source else ())]
    return dict(parse_qsl(urlsplit(links[0]).fragment)) if links else {}


class Said(list):
    """The messages that one line created or edited."""

    @property
    def text(self):
        return "\n".join(seen.text for seen in self)

    @property
    def last(self):
        return self[-1]

    @property
    def private(self):
        return bool(self) and all(seen.private for seen in self)

    @property
    def buttons(self):
        return [label for seen in self for label in seen.buttons]

    @property
    def hashes(self):
        return [value for seen in self for value in published(seen).values()]

    @property
    def files(self):
        return {name: data for seen in self for name, data in seen.files.items()}

    @property
    def pings(self):
        return [name for seen in self for name in seen.pings]

    def __repr__(self):
        return f"{self.text}\n{self.buttons}"


class Talk(Chat):
    """Fails a test when an interaction goes unanswered or the bot logs a warning, as it does when it cuts a reply."""

    def __init__(self, club, rigged, complaints):
        super().__init__(club)
        self._rigged = rigged
        self.complaints = complaints
        self.strict = True
        """Turn it off to test a fault, and read `complaints` yourself."""

    async def __call__(self, *lines):
        """Enter the lines in turn, and return what the last one brought."""
        for line in lines:
            said = self.checked(await self.enter(line))
        return said

    def checked(self, seen):
        if self.strict:
            assert not self.complaints, "\n".join(self.complaints)
            assert self.result is None or self.result.acknowledged, "the bot never answered"
            for each in seen:
                assert not re.search(r"\{[a-z_]+\}", each.text + str(each.buttons)), "a placeholder was not filled"
                assert not re.search(r"(?<!\\)<(@&?|#|t:)\d{9,}", shown_raw(each)), "Discord would show this tag raw"
                assert emoji_on_controls(each) <= set(emoji_in_use()), "Discord takes only real emoji on a control"
        return Said(seen)

    @property
    def now(self):
        """The time on the bot's clock. It starts at 2026-01-01 00:00 UTC, and `wait` moves it."""
        return self.club.env.now()

    def rig(self, *faces):
        """Set the next faces that the bot rolls."""
        self._rigged[:] = faces

    def button_id(self, seen, label):
        return next(button["custom_id"] for button in controls(seen.source, BUTTON) if button["label"] == label)

    async def click(self, seen, label):
        """Click a button of one particular message, however old."""
        self.result = await self.press(seen.source, self.button_id(seen, label))
        return self.checked(self.news())

    async def click_id(self, custom_id):
        """Click a button with any id: a second click on one that has since been removed, or one from elsewhere."""
        button = {"type": BUTTON, "style": 2, "label": "old", "custom_id": custom_id}
        backend = self.club.env.backend
        rows = [{"type": 1, "components": [button]}]
        message = backend.create_message(self.channel.id, backend.bot_user.id, "old", components=rows)
        self.result = None
        self.news()
        self.result = await self.press(message, custom_id)
        return self.checked(self.news())

    async def suggestions(self, line, option, typed=""):
        """What autocomplete offers, as {value: label}."""
        name, filled = self.read(line)
        where = () if self.place == "dm" else (self.channel,)
        choices = await self.actor.autocomplete(*where, name, option, typed, **filled)
        self.result = None
        self.checked([])
        return {choice["value"]: choice["name"] for choice in choices}

    async def game(self):
        """The channel's open game, or None."""
        return await self.club.bot.play.channels.current(self.channel.id)

    async def events(self):
        game = await self.game()
        return await self.club.bot.store.games.events(game.id) if game else []

    def everything(self):
        """Every stored message, private ones too."""
        return internals.all_messages(self.club.env)
