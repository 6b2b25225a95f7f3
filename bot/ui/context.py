"""What a command or control is handed: who asks, the channel's game, and the ways to answer."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cache
from typing import Any, ParamSpec, TypeVar

import discord
from pydantic import TypeAdapter

from bot.errors import UNREADABLE, Refusal, UnknownControl
from bot.i18n import Domain, language_of, number, speaking
from bot.markup import quote
from bot.play.actions import Unfinished, require_player
from bot.play.corrections import CORRECTED
from bot.play.game import Actor, Done, Game, Stamp, Step
from bot.play.kinds import KINDS, Kind
from bot.play.reminders import away_until
from bot.play.settings import Settings, remember_client_language
from bot.present.card import Args, Button, Card, Form, Tone
from bot.present.hashes import hashes_in, with_fingerprint
from bot.present.rulings import rulings_on
from bot.present.views import announcement, closing_card, final_card, status, with_correction_notice
from bot.present.waiting import absence_line
from bot.rules.dice.source import Dice
from bot.store import Store
from bot.store.database import Unavailable
from bot.store.documents import DRAFT, DraftGroup
from bot.ui.base import BaseBot
from bot.ui.heavy import QUEUE, QueueFull
from bot.ui.hints import with_hint
from bot.ui.languages import language_for_calling, with_translation
from bot.ui.links import with_links
from bot.ui.message import Message, build_message, build_modal
from bot.ui.names import display_name
from bot.ui.reply import SEND_ERRORS, Replier, answers_turn_private
from bot.ui.rulings import with_rulings_once

_ = Domain("messages")
R = TypeVar("R")
S = TypeVar("S")


P = ParamSpec("P")
Render = Callable[[], Card]
"""Makes a card. It is called in the reply's language, and again if that turns out to be another player's."""

DOWNLOAD_SECONDS = 30
"""A download holds a turn at heavy work, so one that stalls is given up."""

FOLLOW_UPS: list[Callable[["Context"], Awaitable[None]]] = []
"""Each is called after a handler that has changed the game. A game's cog adds one so that the bot can play in reply."""

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def organises(permissions: discord.Permissions) -> bool:
    return permissions.manage_events or permissions.manage_guild or permissions.administrator


class Answered(Exception):
    """The user has had their answer, and the handler need not go on."""


async def absences(store: Store, users: Iterable[int], now: datetime) -> dict[int, datetime]:
    """Those of these users who are away, and until when. A failing database costs the reply only this notice."""
    try:
        return {
            user: until for user in users if (until := away_until((await store.preferences.of(("user", user)))[0], now))
        }
    except Unavailable:
        return {}


def with_absences(card: Card, away: dict[int, datetime]) -> Card:
    lines = [absence_line(user, until) for user, until in away.items()]
    return replace(card, content="\n".join([card.content, *lines]).strip()) if lines else card


class Context:
    def __init__(self, interaction: discord.Interaction[BaseBot]) -> None:
        self.interaction = interaction
        self.bot = interaction.client
        self.store = self.bot.store
        self.play = self.bot.play
        permissions = interaction.permissions
        self.manages_server = permissions.manage_guild or permissions.administrator
        self.actor = Actor(
            user_id=interaction.user.id,
            name=display_name(interaction.user),
            channel_id=interaction.channel_id or 0,
            guild_id=interaction.guild_id,
            interaction_id=interaction.id,
            at=discord.utils.utcnow(),
            organiser=organises(permissions),
        )
        self.settings = Settings({}, client_language=language_of(interaction.locale.value))
        self.request: Any = interaction.data
        """The command or control as Discord sent it. A button that sends one again puts that here."""
        self.values: Sequence[str] = ()
        """What was picked in a menu."""
        self.answers: Mapping[str, Any] = {}
        """A form's fields by key: text, a menu's list of values, or a file's `discord.Attachment` or None."""
        self.made_for: Stamp | None = None
        """The game and version that the control names, whatever its binding."""
        self.shown: Game | None = None
        """The game that the controls of the next reply will name: the last one read or changed through here."""
        self.saved = False
        """Whether this interaction has stored a change to the game."""
        self.signed = False
        """Whether the public cards of a click end with the user's name. Discord says only who used a command."""
        self.slots = contextlib.AsyncExitStack()
        """The handler's places among those that the router lets run at once."""
        self._finished: Game | None = None
        self._begun = False
        """Whether this interaction has begun a game, and has yet to publish its fingerprint."""
        self._entry = 0
        """The first entry of the log that this interaction has stored."""
        self._correction: Done[Any] | None = None
        self._replier: Replier | None = None

    @property
    def replier(self) -> Replier:
        self._replier = self._replier or Replier(self.interaction)
        return self._replier

    @property
    def value(self) -> str:
        """The first thing picked in a menu. Empty for a button."""
        return self.values[0] if self.values else ""

    def picked_in(self, key: str) -> str:
        """The first thing picked in one of a form's menus, or nothing."""
        return next(iter(self.answers.get(key) or ()), "")

    async def load_settings(self) -> None:
        """Done before every handler. Do it again after changing a setting, to answer under the new one."""
        self.settings = await Settings.load(
            self.store.preferences,
            user_id=self.actor.user_id,
            channel_id=self.actor.channel_id,
            parent_id=getattr(self.interaction.channel, "parent_id", None),
            guild_id=self.actor.guild_id,
            client_language=self.settings.client_language,
        )

    def guess_settings(self) -> None:
        """Use only the cached settings, in place of `load_settings`, when there is no time to read the database."""
        self.settings = Settings.known(
            self.store.preferences,
            user_id=self.actor.user_id,
            channel_id=self.actor.channel_id,
            guild_id=self.actor.guild_id or 0,
            client_language=self.settings.client_language,
        )

    @contextlib.asynccontextmanager
    async def heavy(self, *, owed: bool = False, brief: bool = False) -> AsyncIterator[None]:
        """Wait for this user's turn at heavy work. Download and load inside it, and answer after it.

        A user with too many jobs is refused at once, unless the job is `owed` or a change has been saved.
        See `FairQueue.turn`.
        """
        await self.slots.aclose()  # From here on the queue paces this handler.
        async with QUEUE.turn(self.actor.user_id, owed=owed or self.saved, brief=brief):
            yield

    async def compute(self, work: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
        """Call a slow function off the event loop, as a heavy job."""
        async with self.heavy():
            return await asyncio.to_thread(work, *args, **kwargs)

    async def work_out(self, work: Callable[[], R]) -> R:
        """Call a function that is quick unless the game last read is large. Then it runs in a thread."""
        return await asyncio.to_thread(work) if self.shown and self.shown.large else work()

    async def game(self) -> Game:
        self.shown = await self.play.game(self.actor)
        return self.shown

    async def own_state(self, kind: Kind[S], *, organisers: bool = False) -> S:
        """The state of the channel's game, if it is of this kind and this user may act in it."""
        game = await self.game()
        state = game.state_of(kind)
        require_player(game, self.actor, organisers=organisers)
        return state

    async def record(
        self, do: Callable[[Game, Dice], Step[R]], once: str | None = None, *, threaded: bool = False
    ) -> Done[R]:
        """See `Play.record`. A `threaded` step is a heavy job."""
        async with self.heavy(brief=True) if threaded else contextlib.nullcontext():
            return self.note(await self.play.record(self.actor, do, once, threaded=threaded))

    async def act(
        self, kind: Kind[S], do: Callable[[S, Dice], Step[R]], *, organisers: bool = False, threaded: bool = False
    ) -> Done[R]:
        """See `Play.act`. A `threaded` step is a heavy job."""
        async with self.heavy(brief=True) if threaded else contextlib.nullcontext():
            return self.note(await self.play.act(self.actor, kind, do, organisers=organisers, threaded=threaded))

    def note(self, done: Done[R]) -> Done[R]:
        """Record that this interaction changed the game, so that its reply and next action use the new state."""
        self.shown, self.saved, self._entry = done.game, True, self._entry or done.event.seq
        if done.finishes and KINDS[done.game.kind].end_card_follows:
            self._finished = done.game
        if CORRECTED in done.event.data or done.objections:
            self._correction = done
        if self.actor.seen:
            self.actor = replace(self.actor, seen=None)
        return done

    async def show_what_is_owed(self) -> None:
        """Done after every handler: a correction that no public card has told of, `FOLLOW_UPS` and an end card."""
        if done := self._correction:
            await self.show(lambda: Card(content=announcement(done.event)))
        for follow_up in FOLLOW_UPS if self.saved else ():
            await follow_up(self)
        if game := self._finished:
            others = [user for user in game.players if user != self.actor.user_id]
            await self.show(lambda: replace(status(game), ping=others))

    async def start(
        self, kind: Kind[S], do: Callable[[Dice], Step[R]], *, confirm: tuple[str, Args] | None, threaded: bool = False
    ) -> Done[R]:
        """Begin a game, and publish the seed of any that it closes.

        Over a running game it asks first, with a button for the action and arguments in `confirm`, and the handler
        stops here. That action calls this again with `confirm=None`.
        """
        try:
            async with self.heavy(brief=True) if threaded else contextlib.nullcontext():
                done = self.note(await self.play.start(self.actor, kind, do, over=confirm is None, threaded=threaded))
        except Unfinished:
            assert confirm is not None
            await self.ask_to_replace(*confirm)
            raise Answered from None
        if closed := done.closed:
            self._entry = 0  # These cards tell of the other game.
            if len(closed.players) > 1 and not closed.result:
                await self.show(lambda: final_card(closed))
            await self.show(lambda: closing_card(closed, done.game), retire=confirm is None)
            self._entry = done.event.seq
        self._begun = True
        return done

    async def ask_to_replace(self, action: str, args: Args) -> None:
        running = KINDS[(await self.game()).kind]
        await self.whisper(
            lambda: Card(
                "⚠️ " + _("This channel has an unfinished game"),
                _(
                    "Starting another ends it ({game}). To keep both, start the new one in another channel or thread.",
                    game=running.name,
                ),
                Tone.WARNING,
                rows=[[Button(_("End it and start anew"), action, args, "danger"), Button(_("Keep it"), "dismiss")]],
            )
        )

    async def draft(self, value: object, group: DraftGroup = DraftGroup.USUAL, name: str = "") -> str:
        """Keep a dataclass or plain data that is too long for a control's id, under a short name, which is returned."""
        data = _adapter(type(value)).dump_python(value, mode="json")
        return await self.store.documents.draft(self.actor.user_id, data, self.actor.at, group, name)

    async def recall(self, name: str, of_type: type[R]) -> R:
        """One of this user's drafts. If it is gone, or does not read as this type, its control has lapsed."""
        if (data := await self.store.documents.get(self.actor.user_id, DRAFT, name)) is None:
            raise UnknownControl
        try:
            value: R = _adapter(of_type).validate_python(data, extra="forbid")  # Or a renamed field would be lost.
        except UNREADABLE:
            raise UnknownControl from None
        return value

    async def read(self, upload: discord.Attachment, limit: int) -> bytes:
        """An uploaded file. One over the limit, in bytes, is refused before it is downloaded.

        Call it inside `heavy`, with whatever uses the bytes, so that they never wait in memory for a turn.
        """
        if upload.size > limit:
            with speaking(self.settings.language(private=True)):
                size = number(limit / 2**20)
            raise Refusal(
                _.lazy(
                    "{name} is over the limit of {size} MB. Send a smaller file.",
                    name=quote(upload.filename),
                    size=size,
                )
            )
        try:
            async with self.heavy(), asyncio.timeout(DOWNLOAD_SECONDS):
                return await upload.read()
        except SEND_ERRORS:
            raise Refusal(
                _.lazy("Discord did not hand over {name}. Attach it again.", name=quote(upload.filename))
            ) from None

    async def show(self, render: Render, *, retire: bool = False) -> None:
        """Post for the whole channel. `retire` first takes the controls off the message that was clicked."""
        message = await self._build(render, private=False)
        if retire and self.interaction.message:
            await self.replier.edit_source()
        await self.replier.send(message, private=False)

    async def revise(self, message_id: int, render: Render, *, since: int) -> bool:
        """Rewrite an earlier public message, which tells of the log from entry `since`. False if it cannot be."""
        entry, self._entry = self._entry, since
        message = await self._build(render, private=False)
        self._entry = entry
        return await self.replier.edit_earlier(message_id, message)

    async def whisper(self, render: Render) -> None:
        """Answer so that only this user sees it."""
        await self.replier.send(await self._build(render, private=True), private=True)

    async def update(self, render: Render, *, private: bool) -> None:
        """Replace the message that was clicked, if it has this visibility and can be edited; otherwise send anew.

        An edit pings nobody, so a public card that pings another user is sent anew, and the old one loses its controls.
        """
        source = self.interaction.message
        message = await self._build(render, private, replacing=source)
        if source and source.flags.ephemeral == private:
            if not private and message.pings_others(self.actor.user_id):
                await self.replier.edit_source()
            elif await self.replier.edit_source(message):
                return
        await self.replier.send(message, private=private)

    async def ask(self, render: Callable[[], Form]) -> None:
        """Open a form. It must be the first answer, and cannot answer another form."""
        with speaking(self.settings.language(private=True)):
            modal = build_modal(await self.work_out(render), self.shown or await self.game())
        if not await self.replier.open(modal):
            raise Refusal(_.lazy("I was too slow to open the form. Try again."))

    async def _build(self, render: Render, private: bool, replacing: discord.Message | None = None) -> Message:
        spoken = self.settings.language(private=private)
        with speaking(spoken):
            card = await self.work_out(render)
            card = card if private else self._for_the_channel(card)
        called = () if private else {*card.ping} - {self.actor.user_id}
        theirs = await language_for_calling(self.store, called, self.settings) or spoken
        with speaking(theirs):
            if theirs != spoken:
                card = self._for_the_channel(await self.work_out(render))
            if rulings_on(card):
                game = self.shown or await self.game()
                card = await with_rulings_once(self.store, card, game, self.actor.user_id if private else None)
            if not private:
                card = self._committed(card, replacing)
                self._correction = None
                if self._entry and self.shown:
                    card = await with_translation(self.store, card, self.shown, self._entry, self.settings)
            if self.shown and self.actor.user_id in self.shown.players:
                card = await with_hint(self.store, card, self.actor.user_id)
            card = with_absences(card, await absences(self.store, self._called(card), self.actor.at))
            message = await self._message(card, self.shown or (await self.game() if card.rows else None))
        if self.signed and self.interaction.message and not private:
            message.sign(self.actor.name)
        self.bot.names.note(self.interaction)
        await self.bot.names.write_into(message, self.actor.guild_id, self.actor.channel_id)
        return with_links(self.bot, message, self.settings.client_language)

    def _committed(self, card: Card, replacing: discord.Message | None) -> Card:
        """A game's first public card publishes its fingerprint, and so does any that takes that card's place."""
        if not (self.shown and card.title):
            return card
        published = hashes_in(replacing.embeds[0].url) if replacing and replacing.embeds else {}
        owed, self._begun = self._begun or published.get("fingerprint") == self.shown.fingerprint, False
        return with_fingerprint(card, self.shown) if owed else card

    async def remember_language(self) -> None:
        """Done after every handler, but only for someone who has an opponent, and so will be called."""
        players = self.shown.players if self.shown else ()
        if len(players) > 1 and self.actor.user_id in players:
            with contextlib.suppress(Unavailable):
                await remember_client_language(self.store.preferences, self.actor.user_id, self.settings)

    def _called(self, card: Card) -> list[int]:
        """The other players whom this card hands the game to."""
        owing = self.shown.owing if self.shown and card.ping else ()
        return [user for user in owing if user in card.ping and user != self.actor.user_id]

    async def _message(self, card: Card, game: Game | None) -> Message:
        """A full queue never costs a reply. At worst one that only informs goes without its picture."""
        if card.picture:
            try:
                async with self.heavy(owed=bool(card.ping or card.ping_roles), brief=True):
                    return await build_message(card, game, self.store)
            except QueueFull:
                notice = _("I left the picture out because I have too many to draw. Ask again in a moment.")
                card = replace(card, picture=None, content=f"{card.content}\n⚠️ {notice}".strip())
        return await build_message(card, game)

    def _for_the_channel(self, card: Card) -> Card:
        if done := self._correction:
            card = with_correction_notice(card, done, self.actor.user_id)
        if answers_turn_private(self.interaction):
            warning = _(
                "Only you can see this, and it pings nobody. Ask an admin to add me to this server, "
                "or to allow you Use External Apps."
            )
            card = replace(card, content=f"{card.content}\n⚠️ {warning}".strip())
        return card
