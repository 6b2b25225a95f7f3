"""Who may take back an action, and who must agree."""

from bot.errors import Refusal
from bot.i18n import Domain
from bot.markup import STAND_INS, mention
from bot.play.actions import require_player
from bot.play.game import Actor, Game
from bot.play.kinds import FREE
from bot.store.records import Event

_ = Domain("record")


class NeedsConsent(Exception):
    """Dice or secrets were shown with the action or after it, so an opponent must agree to take it back."""

    def __init__(self, event: Event, opponents: tuple[int, ...]) -> None:
        super().__init__(f"event {event.seq}")
        self.event = event
        self.opponents = opponents


def opponents(game: Game, user_id: int) -> tuple[int, ...]:
    """The other players, except those who have been erased."""
    return tuple(player for player in game.players if player != user_id and player not in STAND_INS)


def allow_undo(game: Game, event: Event, actor: Actor, *, shown_since: bool) -> None:
    """Raise unless this user may take the event back alone."""
    own_loose_roll = event.user_id == actor.user_id and event.before is None
    if game.kind == FREE and not own_loose_roll:
        raise Refusal(
            _.lazy("The last roll here is by {user}, and only they can undo it.", user=mention(event.user_id))
        )
    if actor.user_id not in game.players:
        if not own_loose_roll:
            require_player(game, actor, organisers=True)
    elif (event.revealing or shown_since) and (others := opponents(game, actor.user_id)):
        raise NeedsConsent(event, others)


def allow_answer(game: Game, actor: Actor, asker: int) -> None:
    """Raise unless this user may agree to another's request. An organiser who plays cannot answer their own."""
    if actor.user_id == asker:
        raise Refusal(
            _.lazy("You asked for this undo, so your opponent must answer. If they are gone, an organiser can.")
        )
    require_player(game, actor, organisers=True)
