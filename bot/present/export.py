"""An exported game's readable report, the cards of exporting and importing, and the verdict of `sitrep verify`."""

import codecs
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from bot.errors import Refusal
from bot.i18n import Domain
from bot.markup import mention
from bot.play import archive as archives
from bot.play import proof
from bot.play.archive import MAX_BYTES, Archive, packed
from bot.play.consent import opponents
from bot.play.game import Game
from bot.play.kinds import FREE, KINDS
from bot.play.report import Report, undone_in
from bot.play.transfer import Drift, Fidelity
from bot.present.card import Button, Card, File, Tone
from bot.present.hashes import with_fingerprint
from bot.present.log import name_of
from bot.present.plain_text import in_utc, plain_text
from bot.present.report import account, summary
from bot.present.views import describe, status, with_notice
from bot.store.records import to_json

_ = Domain("record")

_MAX_FAULTS = 20


def _heading(title: str) -> str:
    return f"\n{title}\n{'=' * len(title)}"


def _short_account(report: Report) -> Iterator[str]:
    said = summary(report)
    yield _heading(f"{said.kicker} · {said.title}")
    yield from said.lines()
    yield ""
    yield from (f"{heading}: {line}" for heading, line in account(report))


def _report(game: Game, archive: Archive, report: Report | None) -> Iterator[str]:
    events = archive.events
    names = {user: _("Player {n}", n=seat) for seat, user in enumerate(game.seats, 1) if user}
    names |= {user: name for user, name in (report.names if report else {}).items() if name}
    sides = [side.name for side in summary(report).sides] if report else []
    names |= {event.user_id: name_of(event.user_id, event.user_name) for event in events}
    undone = undone_in(events)
    yield "Sitrep · " + _("Game report")
    yield _("Started: {time}", time=in_utc(events[0].at))
    yield _("Closed: {time}", time=in_utc(game.closed_at)) if game.closed_at else _("Still open: its seed is secret.")
    if report:
        yield from _short_account(report)
        card = status(game)
        yield _heading(_("How it stands"))
        parts = [card.title, card.text, *(f"\n{field.name}\n{field.text}" for field in card.fields)]
        yield plain_text("\n".join(filter(None, parts)), names, sides, report.game.encoded_state() or "")
    yield _heading(_("Dice"))
    for stretch in archive.head.stretches:
        yield _("Up to entry {n}:", n=stretch.last)
        yield "  " + _("Fingerprint: {hash}", hash=stretch.fingerprint)
        if stretch.digest:
            yield "  " + _("Digest: {hash}", hash=stretch.digest)
        if stretch.seed:
            yield "  " + _("Seed: {hash}", hash=stretch.seed)
    yield _heading(_("Game log"))
    for event in events:
        head = [str(event.seq), name_of(event.user_id, event.user_name), in_utc(event.at)]
        if by := undone.get(event.seq):
            head.append(_("undone by entry {n}", n=by))
        yield "\n" + " · ".join(head)
        said = plain_text(describe(event), names, sides, to_json(event.data))
        yield from (f"    {line}" for line in said.splitlines())


def in_messages(card: Card, files: Sequence[File]) -> list[Card]:
    """The card with its files, and further cards for the files that one message cannot carry."""
    groups: list[list[File]] = [[]]
    for file in files:
        if len(groups[-1]) == 10 or sum(len(each.data) for each in (*groups[-1], file)) > MAX_BYTES:
            groups.append([])
        groups[-1].append(file)
    return [replace(card, files=groups[0]), *(Card(files=group) for group in groups[1:])]


def export_cards(game: Game, archive: Archive, battle: Report | None, *, whole_undo: bool) -> list[Card]:
    """`battle` is None for a log of loose rolls. Slow: call it in a thread."""
    stem = f"sitrep-{game.kind}-{game.updated_at:%Y%m%d}-{game.id[:6]}"
    bulk, report = archives.Bulk(), (f"{line}\n".encode() for line in _report(game, archive, battle))
    files = [
        File(*packed(f"{stem}.txt", chain([codecs.BOM_UTF8], report))),
        File(*packed(f"{stem}.json", map(bulk.add, archives.lines(archive)))),
    ]
    if not bulk.readable or any(len(file.data) > MAX_BYTES for file in files):
        raise Refusal(
            _.lazy("This game does not fit in a Discord file, even compressed. `/game log` still reads it all.")
        )
    if archive.head.partial:
        lines = [
            _(
                "The .txt file is the report. The .json file leaves out what is still secret from you, "
                "such as a hand or a sealed force, so it cannot be imported."
            )
        ]
    else:
        lines = [_("The .txt file is the report. The .json file restores the game with `/game import`.")]
    if game.closed_at:
        lines.append(_("The game is closed, so its seed is included. To check every die:"))
        lines.append(f"```\nsitrep verify {files[1].name} --fingerprint {game.fingerprint} --digest {game.digest}\n```")
    else:
        lines.append(
            _(
                "The game is open, so its seed and any sealed lists are left out. "
                "Its dice can be verified after `/game end`."
            )
        )
    if not whole_undo and not archive.head.partial:
        lines.append(_("After an import, the oldest actions cannot be undone. The log is complete."))
    title = "📦 " + _.ngettext("Game exported: {n} entry", "Game exported: {n} entries", game.seq)
    return in_messages(Card(title, "\n".join(lines), Tone.INFO), files)


def replace_question(running: Game, draft: str) -> Card:
    return Card(
        "⚠️ " + _("Replace the game that is running here?"),
        _(
            "Importing ends it ({game}) and reveals its seed. To keep both, import in another channel or thread.",
            game=KINDS[running.kind].name,
        ),
        Tone.WARNING,
        rows=[
            [Button(_("End it and import"), "game.import", (draft,), "danger"), Button(_("Keep playing"), "dismiss")]
        ],
    )


def _caveats(game: Game, user: int, drift: Drift) -> Iterator[str]:
    others = opponents(game, user)
    if drift.missing:
        yield "⚠️ " + _.ngettext(
            "The original game went on for {n} more entry, which this file lacks.",
            "The original game went on for {n} more entries, which this file lacks.",
            drift.missing,
        )
    if drift.fidelity is Fidelity.EDITED:
        yield "⚠️ " + _(
            "The position in this file, or one that undo would bring back, is not the original game's. "
            "Check it before playing on."
        )
    elif drift.fidelity is Fidelity.UNSURE or (drift.fidelity is Fidelity.NO_ORIGINAL and others):
        yield "⚠️ " + _("I could not compare this file with the original game. Check the position before playing on.")
    if others and game.result:
        yield _("An imported game's result counts only for whoever imports it or plays on in it.")


def imported_card(game: Game, user: int, drift: Drift) -> Card:
    news = _.ngettext(
        "{user} imported a game with {n} entry. Its dice have a new seed.",
        "{user} imported a game with {n} entries. Its dice have a new seed.",
        game.seq - 1,
        user=mention(user),
    )
    card = Card() if game.kind == FREE else status(game)
    card = with_notice(card, "\n".join([f"📥 {news}", *_caveats(game, user, drift)]))
    misled = [each for each in opponents(game, user) if each in drift.players and drift.fidelity is Fidelity.EDITED]
    return with_fingerprint(replace(card, ping=misled), game)


def unreadable_line(file: Path, reason: str | None) -> str:
    return _("Cannot read {file}: {reason}", file=file, reason=reason)


def is_complete(found: proof.Proof) -> bool:
    """Whether the game is closed, and its result and every one of its dice were checked."""
    return found.closed and found.result_checked and _has_every_seed(found)


def _has_every_seed(found: proof.Proof) -> bool:
    return all(part.recomputed or not part.dice for part in found.stretches)


def failure_lines(found: proof.Proof) -> Iterator[str]:
    yield _("FAILED: this file is not a true record of the game.")
    yield from (f"- {fault}" for fault in found.faults[:_MAX_FAULTS])
    if (more := len(found.faults) - _MAX_FAULTS) > 0:
        yield _.ngettext("…and {n} more.", "…and {n} more.", more)


def success_lines(found: proof.Proof, *, digest: bool, fingerprint: bool) -> Iterator[str]:
    own, dice = found.stretches[-1], sum(part.dice for part in found.stretches if part.recomputed)
    if found.dice_withheld:
        yield _("STILL RUNNING: the dice would give away a hand, so they are left out. Export again after `/game end`.")
        return
    if not own.recomputed:
        yield _("STILL RUNNING: the seed is secret, so the dice cannot be checked yet. Export again after `/game end`.")
    elif not found.closed:
        yield _("PARTLY VERIFIED: this file was exported before the game ended, so it may lack the last rolls.")
    elif is_complete(found):
        yield _.ngettext(
            "VERIFIED: {n} die recomputed, and it matches.", "VERIFIED: {n} dice recomputed, and all match.", dice
        )
    elif _has_every_seed(found):
        yield _("PARTLY VERIFIED: the dice match, but the file's result cannot be checked against its log.")
    else:
        yield _("PARTLY VERIFIED: some dice were rolled before an import, with a seed that this file lacks.")
        yield _("End the game that it was exported from, and pass that game's seed with --seed.")
    for part in found.stretches:
        values = {"first": part.first, "last": part.stretch.last, "dice": part.dice}
        if part.recomputed:
            yield _("Entries {first}–{last}: in order. Dice recomputed: {dice}.", **values)
        else:
            yield _("Entries {first}–{last}: in order. Dice not checked: {dice}.", **values)
        yield "  " + _("Fingerprint: {hash}", hash=part.stretch.fingerprint)
    yield "  " + _("Digest: {hash}", hash=own.stretch.digest)
    if not own.recomputed:
        return
    if digest:
        yield _("The digest is the published one, so no entry was changed, dropped or moved.")
    else:
        yield _(
            "No entry was changed, dropped or moved, unless the file's own digest was recomputed too. "
            "To rule that out, pass --digest with the one that the bot posted."
        )
    if fingerprint:
        yield _("The fingerprint is the published one.")
    else:
        yield _("To check that the seed was fixed before play, pass --fingerprint with the one that the bot posted.")
    yield _("Not checked: who rolled, times, labels, notes and the final position, apart from its result.")
