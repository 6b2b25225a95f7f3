"""What takes something from the opponent needs their yes, or that of an organiser who is not playing."""

from datetime import datetime, timedelta

from bot.errors import Refusal
from bot.i18n import Domain
from bot.markup import STAND_INS, mention
from bot.play.game import END, UNDO, Actor, ConsentRequest, Game
from bot.play.kinds import FREE, KINDS
from bot.play.reminders import away_until
from bot.play.seating import deserted, require_player
from bot.store import Store, history
from bot.store.records import Event, Json

_ = Domain("record")

GRACE = timedelta(days=1)
"""For this long after its last entry, a finished game can still be undone or disputed."""
PATIENCE = timedelta(days=7)
"""A player who has waited this long for their opponent may end the game alone, and their claim stands."""
CONCEDE = "game.concede"


class NeedsConsent(Exception):
    """Nothing has changed. The router stores the request and puts it to the opponent."""

    def __init__(self, game: Game, request: ConsentRequest) -> None:
        super().__init__(request.matter)
        self.game, self.request = game, request


def opponents(game: Game, user_id: int) -> tuple[int, ...]:
    """The other players, except those who have been erased."""
    return tuple(player for player in game.players if player != user_id and player not in STAND_INS)


def has_stake(game: Game, user_id: int) -> bool:
    """Whether they play here, or may have: the bot has forgotten whose an erased player's seat was."""
    return user_id in game.players or bool(deserted(game.seats))


def require_consent(
    game: Game,
    actor: Actor,
    matter: str,
    data: Json | None = None,
    *,
    entry: int = 0,
    of_type: type[ConsentRequest] = ConsentRequest,
) -> None:
    """Raise unless this user needs nobody's yes: they referee here, or have no opponent."""
    require_player(game, actor, organisers=True)
    if has_stake(game, actor.user_id) and opponents(game, actor.user_id):
        key = f"{actor.interaction_id:x}"
        raise NeedsConsent(game, of_type(matter, actor.user_id, actor.at, key, data or {}, entry, actor.name))


def allow_answer(game: Game, actor: Actor, asker: int) -> None:
    """Raise unless this user may agree to another's request."""
    if actor.user_id == asker:
        raise Refusal(
            _.lazy(
                "You asked for this, so your opponent must answer. "
                "If they are gone, an organiser who is not playing can."
            )
        )
    require_player(game, actor, organisers=True)


def allow_undo(game: Game, event: Event, actor: Actor, *, shown_since: bool) -> None:
    """Raise unless this user may take the event back alone."""
    own = event.user_id == actor.user_id
    if own and event.before is None and actor.user_id not in game.players:
        return
    if game.kind == FREE:
        raise Refusal(
            _.lazy("The last roll here is by {user}, and only they can undo it.", user=mention(event.user_id))
        )
    require_player(game, actor, organisers=True)
    if not own or event.revealing or shown_since or KINDS[game.kind].decided(game.state):
        require_consent(game, actor, UNDO, entry=event.seq)


async def back_at(store: Store, user_id: int, since: datetime) -> datetime:
    """When a player could first have answered: `since`, or the end of the time that they have declared away."""
    (preferences,) = await store.preferences.of(("user", user_id))
    return away_until(preferences, since) or since


async def in_play(store: Store, game: Game, actor: Actor) -> bool:
    """Whether closing the game now could take something from its players. The day of `GRACE` waits for one away."""
    if game.running or game.claim or (game.request and not game.request.closes):
        return True
    backs = [await back_at(store, user, game.updated_at) for user in opponents(game, actor.user_id)]
    return actor.at - max(backs, default=game.updated_at) < GRACE


async def allow_closing(store: Store, game: Game, actor: Actor) -> None:
    """Raise unless this user may close the game alone, by ending or replacing it."""
    others = opponents(game, actor.user_id)
    if not (actor.user_id in game.players and others and await in_play(store, game, actor)):
        return
    if game.request and game.request.closes and game.request.asker in others:
        return
    if game.claim and game.claim.asker in others:
        require_consent(game, actor, END)
    for other in others:
        acted = await history.last_by(store.database, game.id, other)
        if acted and not await _accepted_result(store, game, other) and not await _gone(store, game, actor, other):
            require_consent(game, actor, END)


async def _accepted_result(store: Store, game: Game, user_id: int) -> bool:
    """Whether the standing result is one that this player conceded, asked for or agreed to."""
    if game.running or (game.request and game.request.asker == user_id):
        return False
    last = await store.games.event(game.id, game.undo_seq)
    if last is None:
        return False
    asker = last.data.get("asker_user")
    return user_id == asker or (last.user_id == user_id and (last.action == CONCEDE or asker is not None))


async def _gone(store: Store, game: Game, actor: Actor, user_id: int) -> bool:
    """Whether the actor has waited out their `PATIENCE` for this player. Time declared away does not count."""
    waits = [game.updated_at] if user_id in game.awaited else []
    if game.request:
        waits = [*waits, game.request.at] if game.request.asker == actor.user_id else []
    return bool(waits) and actor.at - await back_at(store, user_id, min(waits)) >= PATIENCE
