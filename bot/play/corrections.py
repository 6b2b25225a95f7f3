"""A game that the bot referees has two doors. Whatever changes it and is not a move is a correction.

A correction is logged as one and pings the opponent. If it could favour its sender it waits for the opponent's yes, as
a request that holds the whole state that it would leave. No command can opt out, since each step comes through here.
"""

from dataclasses import replace
from typing import Any, TypeVar

from bot.errors import AgainstTheRules, Refusal
from bot.i18n import Domain
from bot.play.consent import has_stake, opponents, require_consent
from bot.play.game import CORRECTION, SHARED, Actor, ConsentRequest, Game, Step
from bot.play.kinds import FREE, KINDS
from bot.store.records import Event

_ = Domain("record")

R = TypeVar("R")

CORRECTED = "correction"
"""In the data of a correction's entry."""
AGREED_BY = "agreed_user"
"""Likewise, if it took a yes: who gave it."""
INSISTED = "despite_warning"
"""In the data of a move that was made against the rules that the bot knows."""


def review(game: Game, actor: Actor, step: Step[R], *, rolled: bool) -> Step[R]:
    """The step, marked if it is a correction or breaks a rule. Raises `NeedsConsent` or `AgainstTheRules`."""
    if step.objections:
        if not actor.insists:
            raise AgainstTheRules(step.objections)
        step = replace(step, data={**step.data, INSISTED: True})
    if game.kind == FREE or step.state is None or step.move or step.action.startswith(SHARED):
        return step
    kind = KINDS[game.kind]
    if not kind.referees_change(game.state, step.state):
        return step
    data = {**step.data, CORRECTED: True}
    user = actor.user_id
    favours = kind.may_favour(game.state, step.state, user) if user in game.players else has_stake(game, user)
    if favours and opponents(game, user):
        # Dice that waited for a yes could be withdrawn and rolled again, and a request has no room for a file.
        if rolled or step.secrets or step.photo:
            raise Refusal(
                _.lazy("That is not a move, and the bot referees this game. `/game status` shows what you can do now.")
            )
        asked = {"action": step.action, "data": data, "state": kind.encode(step.state), "undoable": step.undoable}
        require_consent(game, actor, CORRECTION, asked)
    return replace(step, data=data)


def proposed_entry(request: ConsentRequest) -> Event:
    """The entry that a yes would log, for wording it."""
    action, data = request.data["action"], request.data["data"]
    return Event(0, action, data, request.asker, request.asker_name, 0, request.at, 0, ())


def agreed(game: Game, request: ConsentRequest, user_id: int) -> Step[Any]:
    """To be logged in its asker's name. Taking it back needs a yes too."""
    asked = request.data
    state, data = KINDS[game.kind].decode(asked["state"]), {**asked["data"], AGREED_BY: user_id}
    return Step(asked["action"], None, data, state, asked["undoable"], revealing=True, move=True)
