"""How any game shows itself and its log. A game's own part comes from its declaration."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot.i18n import Domain, Text
from bot.markup import clip, mention
from bot.play import loose
from bot.play.consent import CONCEDE, PATIENCE, opponents
from bot.play.corrections import AGREED_BY, CORRECTED, INSISTED, proposed_entry
from bot.play.declarations import for_action, load_games
from bot.play.erasure import ERASE
from bot.play.game import CORRECTION, RESULT, ConsentRequest, Done, Game
from bot.play.kinds import FREE, KINDS
from bot.play.proof import IMPORT
from bot.play.results import UNANSWERED
from bot.play.seating import TAKE_SEAT, deserted
from bot.present import dice
from bot.present.card import FIELD_SIZE, Button, Card, Field, Tone
from bot.present.claims import with_claim
from bot.present.ending import describe_ending, sides_of, verdict
from bot.present.hashes import place_of, with_fingerprint, with_hashes
from bot.present.paging import with_row
from bot.present.report_buttons import report_row
from bot.present.requests import with_request
from bot.store.records import Event, Json

_ = Domain("messages")
log = logging.getLogger(__name__)


def _import_line(event: Event) -> str:
    return "📥 " + _(
        "Imported the game. The entries before this one come from a file; from here the dice have a new seed."
    )


def _erasure_line(event: Event) -> str:
    return _("Erased their personal data. Their dice stay in the log, without a name.")


def _undo_line(event: Event) -> str:
    return "↩️ " + _("Undid entry {n}.", n=int(event.data["seq"]))


def _end_line(event: Event) -> str:
    return "🏁 " + _("Closed the game.")


def _seat_line(event: Event) -> str:
    return "🪑 " + _("Took the seat of a former player.")


LOG_LINES = {
    CONCEDE: describe_ending,
    RESULT: describe_ending,
    TAKE_SEAT: _seat_line,
    loose.FREE_DICE: dice.describe,
    IMPORT: _import_line,
    ERASE: _erasure_line,
    "game.undo": _undo_line,
    "game.end": _end_line,
}


def _own_card(game: Game) -> Card:
    return load_games().kinds[KINDS[game.kind]](game)


def final_card(game: Game) -> Card:
    """The winner and the final position of a game that is finished or closed. It has no controls."""
    card = replace(_own_card(game), rows=(), content="", ping=(), ping_roles=())
    if game.ending is None and KINDS[game.kind].finished(game.state):
        return card
    position = load_games().positions.get(KINDS[game.kind])
    return Card(
        "🏁 " + _("Game over"),
        verdict(sides_of(game), game.ending) if game.ending else _("It ended with no winner."),
        Tone.GOOD if game.ending else Tone.NEUTRAL,
        position(game) if position else card.fields,
        author=card.author,
        picture=card.picture,
    )


def _with_free_seat(card: Card, game: Game) -> Card:
    if not (game.running and deserted(game.seats)):
        return card
    said = _("Its player erased their data. Anyone may take it, and whoever is still here may run both sides.")
    card = replace(card, fields=[Field("🪑 " + _("A seat is free"), said), *card.fields])
    return with_row(card, [Button(_("Take the free seat"), "game.seat", style="success")])


def proposal(request: ConsentRequest | None) -> str:
    """What a correction that waits for a yes would do. Empty for any other request."""
    return describe(proposed_entry(request)) if request and request.matter == CORRECTION else ""


def _with_questions(card: Card, game: Game) -> Card:
    return with_request(with_claim(card, game), game, proposal(game.request))


def status(game: Game) -> Card:
    if game.ending:
        close = Button(_("Close the game"), "game.end", style="primary")
        rows = [report_row(game), [close, Button(_("Undo"), "game.undo"), Button(_("Log"), "game.log")]]
        sequels = load_games().sequels.get(KINDS[game.kind])
        if sequels and (offered := list(sequels(game))):
            rows.insert(0, offered)
        return _with_questions(replace(final_card(game), rows=rows), game)
    if game.kind != FREE:
        return _with_questions(_with_free_seat(_own_card(game), game), game)
    card = Card(_("No game is running here"), _("You can roll without one. To start one, use `/play`."))
    return with_fingerprint(card, game) if game.stored else card


def _marked(line: str, data: Json) -> str:
    """An entry's line, saying if it was a correction, broke a rule, or was a claim that nobody answered."""
    if UNANSWERED in data:
        return f"{line} " + _("The claim had no answer in {days} days.", days=PATIENCE.days)
    if INSISTED in data:
        line = f"{line} ⚠️ " + _("Done despite a warning.")
    if user := data.get(AGREED_BY):
        return "✏️ " + _("Correction, allowed by {user}: {what}", user=mention(int(user)), what=line)
    return "✏️ " + _("Correction: {what}", what=line) if CORRECTED in data else line


def with_correction_notice(card: Card, done: Done[Any], user_id: int) -> Card:
    """The card under a line that calls a step a correction or says what it broke. It pings the other players."""
    author = mention(done.event.user_id)
    if AGREED_BY in done.event.data:
        said = "✏️ " + _("{user} allowed a correction by {author}.", user=mention(user_id), author=author)
    elif CORRECTED in done.event.data:
        said = "✏️ " + _("This is a correction by {author}, not a move.", author=author)
    else:
        said = "⚠️ " + _("{author} went ahead despite this warning:", author=author)
    ping = dict.fromkeys((*card.ping, *opponents(done.game, user_id)))
    lines = [said, objection_lines(done.objections), card.content]
    return replace(card, content="\n".join(filter(None, lines)), ping=list(ping))


def objection_lines(objections: Iterable[Text]) -> str:
    return clip("\n".join(f"- {each}" for each in dict.fromkeys(map(str, objections))), FIELD_SIZE)


def describe_or_raise(event: Event) -> str:
    if describer := for_action(LOG_LINES, event.action) or for_action(load_games().log_lines, event.action):
        return _marked(describer(event), event.data)
    raise KeyError(event.action)


def describe(event: Event) -> str:
    """What an event did, in the current language."""
    try:
        return describe_or_raise(event)
    except Exception as error:  # An imported file can hold any data, and one odd entry must not hide the log.
        log.warning("Cannot describe event %d (%.40r): %s", event.seq, event.action, type(error).__name__)
        return _("An entry that this version cannot read.")


def announcement(event: Event) -> str:
    """An entry that may be long, such as a whole list, cut to go above a card."""
    return clip(describe(event), FIELD_SIZE)


def with_notice(card: Card, notice: str) -> Card:
    """The card with a line above it, and without its pings."""
    return replace(card, content=notice, ping=(), ping_roles=())


def lapsed_card(game: Game, why: Text) -> Card:
    """The answer to a control that does nothing."""
    if game.kind == FREE:
        return with_notice(status(game), f"⚠️ {why} " + _("Nothing has changed. Run the command again."))
    return with_notice(status(game), f"⚠️ {why} " + _("Nothing has changed. This is how things stand:"))


def closing_card(closed: Game, opened: Game) -> Card:
    """Publishes a closed game's seed and digest, and the fingerprint of the seed that follows it."""
    card = Card(
        "🏁 " + _("Game closed"),
        _.ngettext(
            "It rolled {n} die. Its seed is now public: export the game and check it with `sitrep verify`.",
            "It rolled {n} dice. Its seed is now public: export the game and check them with `sitrep verify`.",
            closed.counter,
        ),
        Tone.INFO,
        rows=[
            [Button(_("Export"), "game.export", (closed.id,), "primary"), Button(_("Luck"), "game.luck", (closed.id,))],
            report_row(closed),
        ],
    )
    place, seed = place_of(closed), closed.seed.hex()
    return with_hashes(
        card, place, fingerprint=closed.fingerprint, seed=seed, digest=closed.digest, next=opened.fingerprint
    )
