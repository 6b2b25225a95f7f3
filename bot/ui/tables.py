"""Opening a table in a thread of its own, exactly once, for a league's round or from a post's button.

A try that follows one that was cut short looks for the thread, the game and the messages that it left, and goes on
from there. The caller records the table once it is wholly open.
"""

import contextlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

import discord

from bot.i18n import Language
from bot.play.game import Actor, Game
from bot.play.kinds import FREE
from bot.store.records import Timer
from bot.ui.base import BaseBot
from bot.ui.message import Message
from bot.ui.places import Place, home_of
from bot.ui.post import post, settings_in
from bot.ui.reply import SEND_ERRORS
from bot.ui.threads import bare_thread, forum_post, inherited_tags, keep_open, made_before


@dataclass(frozen=True, slots=True, kw_only=True)
class TableOpening:
    place: Place
    """Threads do not nest, so the table of a thread or a forum post is its sibling."""
    name: str
    language: Language | None
    """The thread's own, or None to follow its channel's."""
    players: Sequence[int]
    first_message: Callable[[], Awaitable[Message]]
    opener: Callable[[discord.Thread], Actor]
    """Who starts the game in the thread. Their interaction's id is the same on every try, and so finds the game."""
    start: Callable[[Actor], Awaitable[Game]]
    call: Callable[[discord.Thread, Game], Awaitable[Message]]
    """The message that shows the players their game."""
    name_is_unique: bool
    """If not, a thread of this name with another game in it is another table's."""


async def open_table(
    bot: BaseBot, opening: TableOpening, tries: Timer, thread: discord.Thread | None = None
) -> tuple[discord.Thread, Game]:
    """`tries` holds the number of this try and the time of the first. `thread` is an earlier try's, if it is known."""
    thread = await _with_first_message(bot, opening, tries, thread or await _left_by_a_try(bot, opening, tries))
    await keep_open(bot, thread)
    if opening.language not in (None, (await settings_in(bot, thread)).here("language")):
        await bot.store.preferences.set(("channel", thread.id), "language", opening.language, thread.guild.id)
    opener = opening.opener(thread)
    game = await game_started_by(bot, opener.interaction_id) or await opening.start(opener)
    for player in opening.players:
        await add_player(thread, player)
    await post(bot, thread, await opening.call(thread, game), tries.for_step(f"{thread.id}/call"))
    return thread, game


async def game_started_by(bot: BaseBot, interaction_id: int) -> Game | None:
    applied = await bot.store.games.applied(str(interaction_id))
    row = await bot.store.games.by_id(applied[0]) if applied else None
    return Game.from_row(row) if row else None


async def add_player(thread: discord.Thread, user_id: int) -> None:
    with contextlib.suppress(*SEND_ERRORS):
        await thread.add_user(discord.Object(user_id))


async def _left_by_a_try(bot: BaseBot, opening: TableOpening, tries: Timer) -> discord.Thread | None:
    found = await made_before(home_of(opening.place), opening.name, tries)
    for thread in sorted(found, key=lambda each: each.id, reverse=True):
        game = await bot.play.channels.current(thread.id)
        if opening.name_is_unique or game is None or game.kind == FREE:
            return thread
    return None


async def _with_first_message(
    bot: BaseBot, opening: TableOpening, tries: Timer, thread: discord.Thread | None
) -> discord.Thread:
    home, first = home_of(opening.place), await opening.first_message()
    if thread is None:
        if isinstance(home, discord.ForumChannel):
            return await forum_post(bot, home, opening.name, first, inherited_tags(home, opening.place))
        thread = await bare_thread(home, opening.name)
    await post(bot, thread, first, tries.for_step(f"{thread.id}/first"))
    return thread
