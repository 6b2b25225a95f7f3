"""Everything that changes a channel's game. Each call stores its event and snapshot before it returns."""

import asyncio
import zlib
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import TypeVar

from bot.engine.rules import ResultDeclared
from bot.errors import Refusal
from bot.i18n import Domain
from bot.play import corrections
from bot.play.changes import CLAIM_DUE, advance, dice_for, stage, stage_closing, stage_request, stage_result_notice
from bot.play.channels import AlreadyDone, Channels, Stale
from bot.play.consent import PATIENCE, NeedsConsent, allow_closing, in_play
from bot.play.declarations import load_games
from bot.play.game import SHARED, Actor, ConsentRequest, Done, Game, ResultClaim, Step
from bot.play.kinds import FREE, KINDS, Kind
from bot.play.seating import require_player, standing
from bot.rules.dice.source import Dice
from bot.store import Store, photos
from bot.store.games import LARGE_SNAPSHOT, LARGE_SNAPSHOTS_KEPT, Change
from bot.store.records import DROPPED, Event, Timer

__all__ = ["Play", "Unfinished", "require_player", "require_replaceable"]

_ = Domain("messages")

S = TypeVar("S")
R = TypeVar("R")


class Unfinished(Exception):
    """A game is running here, and starting another would end it."""


async def _require_no_veto(store: Store, game: Game, actor: Actor) -> None:
    if game.kind != FREE and standing(game.seats, actor).referee:
        for veto in load_games().vetoes:
            await veto(store, game, actor)


async def _check_result(store: Store, game: Game, actor: Actor) -> None:
    for check in load_games().result_checks:
        await check(store, game, actor)


async def require_replaceable(store: Store, game: Game, actor: Actor, *, over: bool) -> None:
    """Raise unless this user may replace the game. `over` says that they have agreed to end a running one."""
    if await in_play(store, game, actor):
        require_player(game, actor, organisers=True)
        await _require_no_veto(store, game, actor)
    if game.running and not over:
        raise Unfinished
    await allow_closing(store, game, actor)


class Play:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.channels = Channels(store)

    async def game(self, actor: Actor) -> Game:
        """The channel's open game. In a channel with none, a blank one that is not stored."""
        return await self.channels.current(actor.channel_id) or Game.fresh(actor)

    async def opened(self, actor: Actor) -> Game:
        """The channel's open game, stored first if it is new. Use it before showing a fingerprint."""

        async def work(game: Game) -> Game:
            if not game.stored:
                change = Change()
                game = stage(change, game, game)
                await self.channels.save(change, game)
            return game

        return await self.channels.hold(replace(actor, seen=None), work)

    async def find(self, channel_id: int, game_id: str) -> Game | None:
        """An open or closed game, but only one of this channel's."""
        row = await self.store.games.by_id(game_id)
        return Game.from_row(row) if row and row["channel_id"] == channel_id else None

    async def record(
        self, actor: Actor, do: Callable[[Game, Dice], Step[R]], once: str | None = None, *, threaded: bool = False
    ) -> Done[R]:
        """Apply a step to whatever the channel is playing. `do` decides who may, and may be called twice.

        `once` names a single-use button, uniquely among all games. Its second use raises `AlreadyDone`.
        `threaded` keeps a slow step off the event loop, as any step of a large game is.
        """

        async def work(game: Game) -> Done[R]:
            if once and (applied := await self.store.games.applied(once)):
                raise AlreadyDone(*applied)
            dice = dice_for(game, actor)
            ready = game.for_step_by(actor.user_id)
            step = await asyncio.to_thread(do, ready, dice) if threaded or game.large else do(ready, dice)
            if game.ending and step.state is not None and not step.action.startswith(SHARED):
                raise ResultDeclared
            if step.state is not None:
                await _require_no_veto(self.store, game, actor)
            step = corrections.review(ready, actor, step, rolled=bool(dice.rolled))
            after, event = advance(game, actor, step, dice)
            if after.result and after.result != game.result:
                await _check_result(self.store, replace(after, claim=None), actor)
            return await self._save(Change(), game, after, event, step, once)

        return await self.channels.hold(actor, work, once)

    async def act(
        self,
        actor: Actor,
        kind: Kind[S],
        do: Callable[[S, Dice], Step[R]],
        *,
        organisers: bool = False,
        threaded: bool = False,
    ) -> Done[R]:
        """Apply a step to a game of this kind, for one of its players or, if allowed, an organiser."""

        def for_a_player(game: Game, dice: Dice) -> Step[R]:
            state = game.state_of(kind)
            require_player(game, actor, organisers=organisers)
            return do(state, dice)

        return await self.record(actor, for_a_player, threaded=threaded)

    async def start(
        self, actor: Actor, kind: Kind[S], do: Callable[[Dice], Step[R]], *, over: bool = False, threaded: bool = False
    ) -> Done[R]:
        """Begin a game with the step's state. Loose rolls already in the channel stay in its log.

        A finished game is closed first. A running one raises `Unfinished`, unless `over` says that it may go.
        """

        async def work(game: Game) -> Done[R]:
            change, closed = Change(), None
            await require_replaceable(self.store, game, actor, over=over or kind.carries_on(game))
            if game.kind != FREE:
                closed, _event = stage_closing(change, game, actor, None)
                game = Game.fresh(actor)
            dice = dice_for(game, actor)
            step = replace(await asyncio.to_thread(do, dice) if threaded else do(dice), undoable=False)
            if closed:
                state = kind.following(step.state, closed)
                photo = step.photo or await photos.one(self.store.database, closed.id, kind.photo_key(state))
                step = replace(step, state=state, photo=photo)
            after, event = advance(game, actor, step, dice)
            return replace(await self._save(change, game, replace(after, kind=kind.key), event, step), closed=closed)

        return await self.channels.hold(actor, work)

    async def undo(self, actor: Actor, allow: Callable[[Game, Event], None]) -> Done[Event]:
        """Take back the last action and return its event. `allow` raises if this user may not. Dice are not reused."""

        async def work(game: Game) -> Done[Event]:
            last = await self.store.games.event(game.id, game.undo_seq) if game.undo_seq else None
            if last is None:
                raise Refusal(_.lazy("There is nothing to undo here. `/game log` shows what has happened."))
            if last.before == DROPPED:
                raise Refusal(
                    _.lazy(
                        "Undo goes back no further: a game this large keeps only its last {most} positions. "
                        "Put right by hand whatever is wrong.",
                        most=LARGE_SNAPSHOTS_KEPT,
                    )
                )
            state = None
            if last.before:
                kind = KINDS[game.kind]
                state = kind.undone(game.state, kind.decode(zlib.decompress(last.before)))
            await _require_no_veto(self.store, game, actor)
            allow(game, last)
            step = Step("game.undo", last, {"seq": last.seq}, state, undoable=False)
            after, event = advance(game, actor, step)
            return await self._save(Change(), game, replace(after, undo_seq=last.undo_prev or 0), event, step)

        return await self.channels.hold(actor, work)

    async def end(self, actor: Actor) -> Done[None]:
        """Close the game, which reveals its seed, and give the channel a new seed."""

        async def work(game: Game) -> Done[None]:
            if not game.seq:
                raise Refusal(
                    _.lazy("There is no game to end here, and no dice have been rolled. `/help` shows how to start.")
                )
            require_player(game, actor, organisers=True)
            await _require_no_veto(self.store, game, actor)
            await allow_closing(self.store, game, actor)
            change = Change()
            closed, event = stage_closing(change, game, actor, str(actor.interaction_id))
            fresh = Game.fresh(actor)
            fresh = stage(change, fresh, fresh)
            await self.channels.save(change, fresh)
            return Done(fresh, event, None, closed)

        return await self.channels.hold(actor, work)

    async def ask(self, actor: Actor, needed: NeedsConsent) -> Game:
        """Make this the request or the claim that the game waits on. The same again keeps its buttons and its time."""

        async def work(game: Game) -> Game:
            if (game.id, game.version, game.undo_seq) != (needed.game.id, needed.game.version, needed.game.undo_seq):
                raise Stale
            asked = needed.request
            if any(each and each.repeats(asked) for each in (game.request, game.claim)):
                return game
            if not isinstance(asked, ResultClaim):
                return await self._save_waiting(game, replace(game, request=asked), actor)
            await _check_result(self.store, replace(game, claim=asked), actor)
            # A new claim does not end a dispute, and one against the other player's is a dispute.
            disputed = game.claim is not None and (game.claim.disputed or game.claim.asker != asked.asker)
            key, due = f"{CLAIM_DUE}:{game.id}", asked.at + PATIENCE
            timer = Timer(key, CLAIM_DUE, due, game.guild_id, game.channel_id, data={"key": asked.key})
            return await self._save_waiting(game, replace(game, claim=replace(asked, disputed=disputed)), actor, timer)

        return await self.channels.hold(actor, work)

    async def drop_request(self, actor: Actor, request: ConsentRequest) -> None:
        async def work(game: Game) -> None:
            if game.request == request:
                await self._save_waiting(game, replace(game, request=None), actor)

        await self.channels.hold(actor, work)

    async def change_claim(self, actor: Actor, claim: ResultClaim | None) -> Game:
        """Mark or drop the claim that `actor.seen` names."""
        return await self.channels.hold(actor, lambda game: self._save_waiting(game, replace(game, claim=claim), actor))

    async def _save_waiting(self, before: Game, game: Game, actor: Actor, *timers: Timer) -> Game:
        change = Change()
        stage_request(change, game, actor.at)
        if game.claim != before.claim:
            stage_result_notice(change, game, actor.at)
        change.timers += [timer.row() for timer in timers]
        await self.channels.save(change, game)
        return game

    async def _save(
        self, change: Change, before: Game, after: Game, event: Event, step: Step[R], once: str | None = None
    ) -> Done[R]:
        after = stage(change, before, after)
        change.events.append(event.row(after.id, once or str(event.interaction_id)))
        change.dropped_snapshots += [{"game": after.id}] if len(event.before or b"") > LARGE_SNAPSHOT else []
        change.secrets += [{"game_id": after.id, **asdict(secret)} for secret in step.secrets]
        change.photos += [step.photo.row(after.id)] if step.photo else []
        await self.channels.save(change, after)
        finishes = before.running and not after.running and not step.action.startswith(SHARED)
        return Done(after, event, step.result, finishes=finishes, objections=step.objections)
