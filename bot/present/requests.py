"""A request for the opponent's yes: as a card of its own, and on a game's status."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from bot.i18n import Domain, Listed
from bot.markup import clip, mention
from bot.play.consent import PATIENCE
from bot.play.declarations import load_games
from bot.play.game import CORRECTION, END, UNDO, ConsentRequest, Game
from bot.present.card import Button, Card, Field, File, Question, Tone
from bot.present.paging import with_row

_ = Domain("record")

_CARD_ROOM, _FIELD_ROOM = 3800, 800


def _undo(_game: Game, request: ConsentRequest) -> Question:
    return Question(_("Undo entry {n}?", n=request.entry), "", _("Allow undo"), _("Let it stand"))


def _end(game: Game, request: ConsentRequest) -> Question:
    if not game.running:
        text = _("Its result can then no longer be undone or changed. A day after its last entry, this takes no yes.")
        return Question(_("Close this game for good?"), text, _("Agree to close it"), _("Keep it open"))
    text = _(
        "It would close for good, and leave the channel free for another. With no answer in {days} days, {user} can "
        "end it alone. To give it a winner, use `/game concede` or `/game result`.",
        days=PATIENCE.days,
        user=mention(request.asker),
    )
    return Question(_("End this game with no winner?"), text, _("Agree to end it"), _("Play on"))


def _correction(_game: Game, _request: ConsentRequest) -> Question:
    return Question(_("Allow this correction?"), "", _("Allow it"), _("Refuse it"))


_QUESTIONS: Mapping[str, Callable[[Game, ConsentRequest], Question]] = {UNDO: _undo, END: _end, CORRECTION: _correction}


def _question(game: Game, request: ConsentRequest) -> Question:
    return {**load_games().questions, **_QUESTIONS}[request.matter](game, request)


def _buttons(request: ConsentRequest, question: Question) -> list[Button]:
    key = (request.key,)
    return [Button(question.yes, "request.yes", key, "success"), Button(question.no, "request.no", key)]


def request_card(game: Game, quoted: str = "") -> Card:
    """For a game that holds a request. `quoted` is the entry that it is about, attached whole if it is long."""
    assert game.request is not None
    question = _question(game, game.request)
    return Card(
        f"✋ {question.title}",
        clip(quoted, _CARD_ROOM) or question.text,
        Tone.WARNING,
        files=[File("sitrep.txt", quoted.encode())] if len(quoted) > _CARD_ROOM else [],
        footer=_("This takes the opponent's yes, or that of an organiser who is not playing."),
        content=_(
            "{opponent}, {user} asks: {question}",
            opponent=Listed(map(mention, game.answering(game.request)), "or"),
            user=mention(game.request.asker),
            question=question.title,
        ),
        ping=game.answering(game.request),
        rows=[_buttons(game.request, question)],
    )


def with_request(card: Card, game: Game, quoted: str = "") -> Card:
    """A status card with the request that the game waits on, if any, and its buttons."""
    if (request := game.request) is None:
        return card
    question = _question(game, request)
    owed = _(
        "{user} is waiting for an answer from {opponent}.",
        user=mention(request.asker),
        opponent=Listed(map(mention, game.answering(game.request)), "or"),
    )
    field = Field(f"✋ {question.title}", f"{clip(quoted, _FIELD_ROOM) or question.text}\n{owed}".strip())
    return with_row(replace(card, fields=[field, *card.fields]), _buttons(request, question))


def _undo_refused_card(seq: int, user: int, asker: int) -> Card:
    if user == asker:
        return Card(content=_("{user} no longer asks to undo entry {n}.", user=mention(user), n=seq))
    said = _("{asker}: {user} says that entry {n} stands.", asker=mention(asker), user=mention(user), n=seq)
    return Card(content=said, ping=[asker])


def refused_card(game: Game, request: ConsentRequest, user_id: int) -> Card:
    if request.matter == UNDO:
        return _undo_refused_card(request.entry, user_id, request.asker)
    title, user, asker = _question(game, request).title, mention(user_id), mention(request.asker)
    if user_id == request.asker:
        return Card(content=_("{user} no longer asks: {question}", user=user, question=title))
    said = _("{asker}, {user} answers no to: {question}", asker=asker, user=user, question=title)
    return Card(content=said, ping=[request.asker])
