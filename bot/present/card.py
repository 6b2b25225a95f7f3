"""A reply, described without Discord's classes. The reply path turns it into a message that fits Discord's limits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Literal

Args = tuple[str | int, ...]
"""What a control hands to its action. Short keys and numbers only: with the action's name they fit in 65 characters."""

FIELD_SIZE = 1024
MENU_SIZE = 25
FORM_SIZE = 5
DESCRIPTION_SIZE = 100
"""Of an `Option` or an `Input`."""


class Tone(Enum):
    """The colour of a card's edge. The title says the same in words or a symbol."""

    NEUTRAL = 0x6B7A4F
    GOOD = 0x2E9E6B
    WARNING = 0xE69F00
    BAD = 0xC8452D
    INFO = 0x3A7CB8


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    action: str
    args: Args = ()
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    emoji: str | None = None
    disabled: bool = False


@dataclass(frozen=True, slots=True)
class Link(Button):
    """A button that opens an address, such as a thread's. It does not reach the bot."""

    action: str = field(default="", init=False)
    args: Args = field(default=(), init=False)
    style: Literal["secondary"] = field(default="secondary", init=False)
    emoji: str | None = field(default=None, kw_only=True)
    disabled: bool = field(default=False, init=False)
    url: str = ""


@dataclass(frozen=True, slots=True)
class Location:
    """A channel or thread, or a message in it."""

    guild_id: int | None
    channel_id: int
    name: str = ""
    """Empty where the bot cannot read it, as in a private chat."""
    message_id: int = 0

    @property
    def url(self) -> str:
        channel = f"https://discord.com/channels/{self.guild_id or '@me'}/{self.channel_id}"
        return f"{channel}/{self.message_id}" if self.message_id else channel


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    value: str
    description: str | None = None
    selected: bool = False
    emoji: str | None = None


@dataclass(frozen=True, slots=True)
class Menu:
    """A select menu of at most 25 options. It takes a row of its own."""

    placeholder: str
    action: str
    options: Sequence[Option]
    args: Args = ()
    fewest: int = 1
    most: int = 1


Row = Sequence[Button] | Menu
"""More than five buttons wrap onto further rows, and an empty row is left out. A message has five rows."""


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    text: str
    inline: bool = False


@dataclass(frozen=True, slots=True)
class Picture:
    """An image shown inside the card. `draw` runs off the event loop, in the reply's language."""

    name: str
    alt: str
    draw: Callable[[], bytes]
    on_photo: "OnPhoto | None" = None


@dataclass(frozen=True, slots=True)
class OnPhoto:
    """How to draw a picture on a photo that is stored for the reply's channel. Once that is gone, it goes without."""

    key: str
    draw: Callable[[bytes], bytes]
    server: int | None = None
    """Set for a picture that a server keeps, and not the channel's game."""


@dataclass(frozen=True, slots=True)
class File:
    name: str
    data: bytes
    alt: str | None = None


@dataclass(frozen=True, slots=True)
class Hint:
    """Something to tell a newcomer once."""

    key: str
    """`area.topic`. It is stored with the user's settings once they have been told."""
    text: str


@dataclass(frozen=True, slots=True)
class Card:
    title: str = ""
    text: str = ""
    tone: Tone = Tone.NEUTRAL
    fields: Sequence[Field] = ()
    author: str = ""
    """A small line above the title. Like the footer, it is not Markdown."""
    footer: str = ""
    picture: Picture | None = None
    files: Sequence[File] = ()
    rows: Sequence[Row] = ()
    content: str = ""
    """Text above the card: the only place where a mention can ping."""
    ping: Sequence[int] = ()
    """Users to notify. Any that `content` does not mention is put in front of it."""
    ping_roles: Sequence[int] = ()
    hints: Sequence[Hint] = ()
    """Those that apply, the most pressing first. A reply to a player shows the first that they have not been given."""
    in_full: bool = False
    """Whether it spells out our rulings even if the game has had them: see `bot.present.rulings`."""
    url: str = ""
    """Makes the title a link."""


@dataclass(frozen=True, slots=True)
class Input:
    """One field of a form: a line of text, a paragraph, a file, or a choice among its options.

    A short `menu` with no placeholder is laid out as radio buttons or checkboxes, which saves a tap. A `member` is
    Discord's own list of people, and answers as a menu does, with a user's id.
    """

    key: str
    label: str
    kind: Literal["line", "paragraph", "file", "menu", "member"] = "line"
    required: bool = True
    value: str = ""
    placeholder: str = ""
    description: str = ""
    max_length: int | None = None
    options: Sequence[Option] = ()
    most: int = 1


@dataclass(frozen=True, slots=True)
class Form:
    """A modal of at most five inputs. Its answers go to `action`, even after a restart."""

    title: str
    action: str
    inputs: Sequence[Input]
    args: Args = ()


@dataclass(frozen=True, slots=True)
class Question:
    """How a request is put to the opponent."""

    title: str
    """It names the action, and is also the text of the ping."""
    text: str
    yes: str
    no: str
