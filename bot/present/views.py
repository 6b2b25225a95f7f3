"""How any game shows itself and its log. A game's own part comes from its declaration."""

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.i18n import Domain
from bot.play.declarations import for_action, load_games
from bot.play.game import Game
from bot.play.kinds import FREE, KINDS, Kind
from bot.present.card import Button, Card, Field, Tone
from bot.present.record.lines import LOG_LINES
from bot.store.records import Event

_ = Domain("messages")
log = logging.getLogger(__name__)

Status = Callable[[Game], Card]
Describer = Callable[[Event], str]

_STATUS: dict[str, Status] = {}
_DESCRIBERS: dict[str, Describer] = dict(LOG_LINES)


def status_of(kind: Kind[Any]) -> Callable[[Status], Status]:
    """For a game that lives in a cog and has no declaration: register its public status card."""

    def register(status: Status) -> Status:
        _STATUS[kind.key] = status
        return status

    return register


def describes(action: str) -> Callable[[Describer], Describer]:
    """For a game that has no declaration: register the log's Markdown for an action (`race.run`) or area (`race`)."""

    def register(describer: Describer) -> Describer:
        _DESCRIBERS[action] = describer
        return describer

    return register


def status(game: Game) -> Card:
    if game.kind != FREE:
        return (_STATUS.get(game.kind) or load_games().kinds[KINDS[game.kind]])(game)
    return Card(
        _("No game is running here"),
        _("You can roll without one. To start one: `/game new` for a skirmish, `/solo new` or `/mission setup`."),
        fields=[fingerprint_field(game)] if game.stored else [],
    )


def describe_or_raise(event: Event) -> str:
    if describer := for_action({**load_games().log_lines, **_DESCRIBERS}, event.action):
        return describer(event)
    raise KeyError(event.action)


def describe(event: Event) -> str:
    """What an event did, in the current language."""
    try:
        return describe_or_raise(event)
    except Exception as error:  # An imported file can hold any data, and one odd entry must not hide the log.
        log.warning("Cannot describe event %d (%.40r): %s", event.seq, event.action, type(error).__name__)
        return _("An entry that this version cannot read.")


def with_notice(card: Card, notice: str) -> Card:
    """The card with a line above it, and without its pings."""
    return replace(card, content=notice, ping=(), ping_roles=())


def fingerprint_field(game: Game) -> Field:
    return Field(_("Dice fingerprint"), f"`{game.fingerprint}`")


def closing_card(closed: Game, opened: Game) -> Card:
    """Publishes a closed game's seed and digest, and the fingerprint of the seed that follows it."""
    digest = [Field(_("Digest of the log"), f"`{closed.digest}`")] if closed.digest else []
    return Card(
        "🏁 " + _("Game closed"),
        _.ngettext(
            "It rolled {n} die. Its seed is now public: export the game and check it with `sitrep verify`.",
            "It rolled {n} dice. Its seed is now public: export the game and check them with `sitrep verify`.",
            closed.counter,
        ),
        Tone.INFO,
        [
            Field(_("Seed"), f"`{closed.seed.hex()}`"),
            fingerprint_field(closed),
            *digest,
            Field(_("Fingerprint of this channel's new dice"), f"`{opened.fingerprint}`"),
        ],
        rows=[
            [Button(_("Export"), "game.export", (closed.id,), "primary"), Button(_("Luck"), "game.luck", (closed.id,))]
        ],
    )
