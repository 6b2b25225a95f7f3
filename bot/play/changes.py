"""Turns a step into the next game and the rows that store it."""

import zlib
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from bot.play.game import CORRECTION, END, PINNED_RESULT, UNDO, Actor, ConsentRequest, Game, ResultClaim, Step, chained
from bot.play.kinds import FREE
from bot.rules.dice.source import VerifiableDice
from bot.store.games import Change
from bot.store.records import Event, Json, Timer

ASIDE = "aside"
"""In the data of an event that left older buttons working."""
IN_REPLY = "in_reply"
"""In the data of the bot's reply to the entry before it, when undo takes back both."""
REMINDER = "reminder"
CLAIM_DUE = "claim-due"
"""The kind of timer that settles a claim which nobody has answered."""
RESULT_CHANGED = "result-changed"
"""The kind of timer that tells a league at once of any change to the result or claim of a game in a server."""
MIN_REMINDER_DELAY = timedelta(hours=1)
"""The shortest interval that a channel can set. A reminder's timer first runs then, and reads the real interval."""

_LOG_COLUMNS = ("counter", "digest", "seq", "undo_seq", "updated_at")


def reminder_key(game_id: str) -> str:
    return f"{REMINDER}:{game_id}"


def dice_for(game: Game, actor: Actor) -> VerifiableDice:
    return VerifiableDice(game.seed, game.counter, actor.interaction_id)


def advance(game: Game, actor: Actor, step: Step[Any], dice: VerifiableDice | None = None) -> tuple[Game, Event]:
    """The game after a step, and the event that logs it. Nothing is stored."""
    changed = step.state is not None
    before = game.encoded_state() if changed and step.undoable else None
    snapshot = zlib.compress(before.encode(), 1) if before else None
    rolled = tuple(dice.rolled) if dice else ()
    undo_prev = game.undo_seq
    if step.continues and step.continues.seq == undo_prev:
        undo_prev, snapshot = step.continues.undo_prev or 0, snapshot and (step.continues.before or snapshot)
    event = Event(
        seq=game.seq + 1,
        action=step.action,
        data=_data_of(step, game),
        user_id=actor.user_id,
        user_name=actor.name,
        interaction_id=actor.interaction_id,
        at=actor.at,
        counter=game.counter,
        dice=rolled,
        revealing=step.revealing or bool(rolled),
        undo_prev=undo_prev if step.undoable else None,
        before=snapshot,
    )
    after = replace(
        game,
        state=step.state if changed else game.state,
        version=game.version + (changed and not step.aside),
        seq=event.seq,
        counter=game.counter + len(rolled),
        digest=chained(game.digest, event),
        undo_seq=event.seq if step.undoable else 0 if changed else game.undo_seq,
        updated_at=actor.at,
    )
    if (request := game.request) and _lapses(request, game, after):
        after = replace(after, request=None)
    if (claim := game.claim) and _is_overtaken(claim, game, after, actor):
        after = replace(after, claim=None)
    return after, event


def _data_of(step: Step[Any], game: Game) -> Json:
    data = {**step.data, ASIDE: True} if step.aside else step.data
    if game.kind == FREE or step.action == UNDO or (step.state is None and step.action != END):
        return data
    result = (game if step.state is None else replace(game, state=step.state)).pinned_result
    return {**data, PINNED_RESULT: result} if step.action == END or result != game.pinned_result else data


def _lapses(request: ConsentRequest, before: Game, after: Game) -> bool:
    # A correction holds the whole state that it would leave, so even a step aside outdates it.
    outdated = request.matter == CORRECTION and after.state is not before.state
    return outdated or after.version != before.version or request.entry not in (0, after.undo_seq)


def _is_overtaken(claim: ResultClaim, before: Game, after: Game, actor: Actor) -> bool:
    """Whether it has been granted, its claimant has played on, or the game has another result or other players."""
    granted = actor.seen is not None and actor.seen.request == claim.key
    played_on = actor.user_id == claim.asker and after.version != before.version
    return granted or played_on or (before.result, before.players) != (after.result, after.players)


def stage(change: Change, before: Game, after: Game) -> Game:
    """Add the rows that turn `before` into `after` to a change. Returns the game as it will be once stored."""
    same_version = before.stored and after.version == before.version
    if same_version and (after.request, after.claim) != (before.request, before.claim):
        stage_request(change, after, after.updated_at)
    if after.claim != before.claim or (after.state is not before.state and after.result != before.result):
        stage_result_notice(change, after, after.updated_at)
    if same_version and after.state is before.state:
        change.advanced.append({"game": after.id, **{name: getattr(after, name) for name in _LOG_COLUMNS}})
        return after
    row = after.row()
    if before.stored:
        change.updated.append({"game": row.pop("id"), **row})
    else:
        change.created.append(row)
    if (before.players or after.players) and not same_version:
        _stage_players(change, after, after.updated_at)
    if before.result or after.result:
        stage_result(change, after)
    if after.closed_at:
        change.dropped_secrets.append({"game": after.id})
    return replace(after, stored=True, size=len(row["state"] or ""))


def stage_result(change: Change, game: Game) -> None:
    """Make the stored result the one that the state gives, or withdraw it if the game is not finished."""
    rows = result.rows(game.id, game.origin, game.updated_at) if (result := game.result) else []
    change.dropped_results.append({"game": game.id, "seats": len(rows)})
    change.results += rows


def stage_result_notice(change: Change, game: Game, now: datetime) -> None:
    if game.guild_id:
        key = f"{RESULT_CHANGED}/{game.id}"
        change.timers.append(Timer(key, RESULT_CHANGED, now, game.guild_id, game.channel_id).row())


def stage_request(change: Change, game: Game, now: datetime) -> None:
    """Store a game's request and claim, or that it has none, and who is awaited from now."""
    change.requests.append({"game": game.id, **game.waiting_columns()})
    _stage_players(change, game, now)


def _stage_players(change: Change, game: Game, since: datetime) -> None:
    players, awaited = () if game.closed_at else game.players, game.owing
    change.dropped_players.append({"game": game.id})
    change.players += [{"game_id": game.id, "user_id": user, "awaited": user in awaited} for user in players]
    key = reminder_key(game.id)
    if awaited and len(players) > 1:
        waiting = {"game": game.id, "since": since.isoformat(), "sent": 0}
        timer = Timer(key, REMINDER, since + MIN_REMINDER_DELAY, game.guild_id, game.channel_id, data=waiting)
        change.timers.append(timer.row())
    else:
        change.dropped_timers.append({"timer": key})


def stage_closing(change: Change, game: Game, actor: Actor, once: str | None) -> tuple[Game, Event]:
    after, event = advance(game, actor, Step("game.end", None, undoable=False))
    change.events.append(event.row(game.id, once))
    return stage(
        change, game, replace(after, closed_at=actor.at, request=None, claim=None, version=game.version + 1)
    ), event
