"""`/help`: a first page, and a page for each topic with its commands."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.i18n import LANGUAGE_NAMES, Domain, Text, language
from bot.present import lobby
from bot.present.card import Button, Card, Field, Menu, Option, Row

_ = Domain("messages")

Listing = Sequence[tuple[str, Text]]
"""Commands by their full English name, with their descriptions."""


@dataclass(frozen=True)
class Topic:
    emoji: str
    name: Text
    summary: Text
    guide: Text
    groups: tuple[str, ...]
    """The top-level commands that its page lists."""


TOPICS = {
    "play": Topic("▶️", lobby.TOPIC, lobby.TOPIC_SUMMARY, lobby.TOPIC_GUIDE, ("play",)),
    "tests": Topic(
        "🎲",
        _.lazy("Skirmish tests"),
        _.lazy("Operation Squad. `/roll morale` opens a panel: pick the TV and modifiers, then roll."),
        _.lazy(
            "Give a test no options and it opens a private panel that shows the odds as you choose. "
            "Or type it all:\n"
            "`/roll morale tv:4 mods:experienced`\n"
            "`/roll hit tv:4 weapon:2d6 cover:1`\n`/roll dice expression:6d6 4+`\n\n"
            "Rolled on a real table? Add `dice:3 4` and I only read the result. "
            "`/odds` takes the same options and gives the exact chances without rolling."
        ),
        ("roll", "table"),
    ),
    "squads": Topic(
        "🪖",
        _.lazy("Squads"),
        _.lazy("`/game new` starts a skirmish by post, and `/squad` remembers every wound."),
        _.lazy(
            "`/game new scenario:` is ready to play. Or start with `/game new` alone, and add or import your models.\n"
            "`/squad orders` plays a whole turn in one visit, and `/squad act` one action.\n"
            "To keep the turn yourselves, use `/roll hit unit:… enemy:…` and `/game pass`."
        ),
        ("squad",),
    ),
    "solo": Topic(
        "🤖",
        _.lazy("Solo play"),
        _.lazy("2GM Tactics. `/solo new` runs the AI for your table, or a whole battle on a board here."),
        _.lazy(
            "With the game on your table, `/solo new` builds the AI's deck and `/solo turn` gives you its orders.\n"
            "With no box at hand, `/solo new mode:board` plays the whole battle in this channel.\n"
            "Add `scenario:` to fight for an objective. `/solo record` keeps your wins and losses."
        ),
        ("solo",),
    ),
    "missions": Topic(
        "🗺️",
        _.lazy("Missions"),
        _.lazy(
            "Flames of War, 3rd edition. `/mission brief` shows a mission, and `/mission setup` leads you through it."
        ),
        _.lazy(
            "Organisers post a round with `/mission post`. Two players then go from `/mission setup` to the score, "
            "one card at a time. I roll what is due and ping whoever must act."
        ),
        ("mission",),
    ),
    "league": Topic(
        "🏆",
        _.lazy("Leagues"),
        _.lazy("`/league new` opens the sign-up, and `/league round` pairs a round and opens its tables."),
        _.lazy(
            "Players join and hand in a sealed list. Each table gets a thread, and its result counts by itself. "
            "For a game played at the club, use `/league report`."
        ),
        ("league",),
    ),
    "map": Topic(
        "📐",
        _.lazy("Shared table"),
        _.lazy("`/map new` lays out a measured table in the channel, so you need no other program."),
        _.lazy(
            "A point is a square (`H5`), a ninth of one numbered as on a phone (`H5.7`), an exact spot (`30/18`) or a "
            "name. A move can also be `12 NE`, `15 toward Hans` or a path: `H5 > H8 > K8`.\n"
            "`/map move` alone moves by taps, and lets you try it all in private first."
        ),
        ("map",),
    ),
    "game": Topic(
        "📜",
        _.lazy("Log, undo and proof"),
        _.lazy("`/game status` shows where you were. Every roll is logged, and can be proved afterwards."),
        _.lazy(
            "Each channel or thread holds one game, saved after every action. Its dice come from a secret seed whose "
            "fingerprint is public. `/game end` reveals the seed, so that anyone can check every die.\n"
            "`/game concede` gives the game up, and `/game result` records who won."
        ),
        ("game",),
    ),
    "settings": Topic(
        "⚙️",
        _.lazy("Settings and privacy"),
        _.lazy("`/settings show` has the language, re-rolls and reminders. `/privacy` says what I store."),
        _.lazy("A thread follows its channel, and a channel its server, unless it has a setting of its own."),
        ("settings", "privacy"),
    ),
}


def _controls(current: str, *, alone: bool) -> list[Row]:
    topics = [Option(str(topic.name), key, emoji=topic.emoji, selected=key == current) for key, topic in TOPICS.items()]
    others = [
        Button(name, "help.language", (code, current)) for code, name in LANGUAGE_NAMES.items() if code != language()
    ]
    starts = lobby.start_rows(alone=alone) if current in ("", "play") else []
    return [*starts, Menu(_("Read more about…"), "help.topic", topics), others]


def first_page(*, alone: bool = False) -> Card:
    """`alone` is in a direct message."""
    return Card(
        "Sitrep",
        _("I know the rules, roll the dice and remember the game."),
        fields=[Field(f"{topic.emoji} {topic.name}", str(topic.summary)) for topic in TOPICS.values()],
        footer=_(
            "Unofficial. Operation Squad is by Massimo Torriani and Valentino Del Castello, "
            "2GM Tactics by Draco Ideas, and Flames of War by Battlefront."
        ),
        rows=_controls("", alone=alone),
    )


def topic_page(key: str, listing: Listing, *, alone: bool = False) -> Card:
    topic = TOPICS[key]
    lines = [f"`/{name}` {description}" for name, description in listing if name.split()[0] in topic.groups]
    return Card(
        f"{topic.emoji} {topic.name}", "\n".join([str(topic.guide), "", *lines]), rows=_controls(key, alone=alone)
    )
