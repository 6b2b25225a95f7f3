"""The cards of undoing an action and ending a game."""

from dataclasses import replace

from bot.i18n import Domain
from bot.markup import clip, mention
from bot.play.consent import opponents
from bot.play.game import Done, Game
from bot.play.kinds import FREE, KINDS
from bot.present.card import Button, Card, Tone
from bot.present.views import closing_card, describe, status
from bot.store.records import Event

_ = Domain("record")


def quoted(event: Event, limit: int = 900) -> str:
    return "\n".join(f"> {line}" for line in clip(describe(event), limit).splitlines()[:12] if line)


def undone_card(done: Done[Event], asker: int | None) -> Card:
    """`asker` is set when the user who undid it was agreeing to their request."""
    user, n = done.event.user_id, done.result.seq
    if asker:
        news = _("{asker} undid entry {n}, and {user} agreed:", asker=mention(asker), user=mention(user), n=n)
    else:
        news = _("{user} undid entry {n}:", user=mention(user), n=n)
    notice = f"↩️ {news}\n{quoted(done.result)}"
    if done.game.kind == FREE:
        return Card(content=notice)
    told = dict.fromkeys([*opponents(done.game, user), *([done.result.user_id] if done.result.before else [])])
    return replace(status(done.game), content=notice, ping=[each for each in told if each != user], ping_roles=())


def which_card(event: Event) -> Card:
    return Card(
        "↩️ " + _("Undo entry {n}?", n=event.seq),
        _("The next thing to undo is this roll by {user}:", user=mention(event.user_id)) + "\n" + quoted(event),
        Tone.WARNING,
        rows=[[Button(_("Undo this roll"), "game.undo", (event.seq,), "danger"), Button(_("Let it stand"), "dismiss")]],
    )


def end_question(game: Game, user_id: int) -> Card:
    may_concede = KINDS[game.kind].can_be_won and user_id in game.players
    concede = [Button(_("Concede instead"), "game.concede.ask")] if may_concede else []
    return Card(
        "⚠️ " + _("End this game for good?"),
        _(
            "It is still running ({game}). Ending it reveals its seed and cannot be undone. "
            "You can export it afterwards.",
            game=KINDS[game.kind].name,
        ),
        Tone.WARNING,
        rows=[
            [Button(_("End the game"), "game.end.yes", style="danger"), *concede, Button(_("Keep playing"), "dismiss")]
        ],
    )


def ended_card(closed: Game, opened: Game, user: int, asker: int | None = None) -> Card:
    """`asker` is set when the user was agreeing to their request."""
    if asker:
        news = _("{asker} ended the game, and {user} agreed.", asker=mention(asker), user=mention(user))
    else:
        news = _("{user} ended the game.", user=mention(user))
    return replace(closing_card(closed, opened), content=f"🏁 {news}", ping=opponents(closed, user))
