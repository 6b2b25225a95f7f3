"""From a pasted text to its lines, with no markup and at most one platoon on each."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby, islice

from bot.errors import Refusal
from bot.games.missions.rules.forces.models import model_of, spaced
from bot.games.missions.rules.forces.phrases import (
    BREAK,
    HEADING,
    HEADQUARTERS,
    PLATOON,
    Words,
    names_a_unit,
    read_line,
)
from bot.i18n import Domain
from bot.matching import fold

_ = Domain("lists")

MAX_CHARACTERS, MAX_LINES, MAX_LINE = 20_000, 300, 600

_MARKUP = re.compile(
    r"```\w*|\*\*|__|`|\[/?(?:[biu*]|list|size|color|url|quote|code|spoiler)(?:=[^\]]{0,200})?\]|<a?:\w{1,40}:[0-9]{1,20}>"
    r"|https?://\S+|[\x00-\x08\u200b\ufe0f\ufeff]",
    re.I,
)
_PROSE = Words(
    "my|me|we|you|is(?! [123]\\b)|are|was|will|would|think|this|that|it|have|should|but|maybe|thanks|here|what|"
    "mi|mis|que|es|esta|este|tengo|llevo|creo|pero|gracias|meva|meu|aquesta|tinc|porto|crec|gracies|os|us(?= \\w+ la)"
)
LABEL = Words("selections?|options?|upgrades?|teams|equipos|equips|opciones|opcions|mejoras|millores")
"""What may come before the teams of the platoon above."""
_COUNTED_ASIDE = re.compile(r"\([0-9][^()a-z]*[a-z][^()]*\)$")
_JOINED = re.compile(r"[,:+&=–]|\b(?:and|with|y|i|con|amb)\b")


class RunTogether(Refusal):
    """A list has lost its line breaks, as it does in a command's option."""


def is_prose(text: str) -> bool:
    words = len(re.findall(_PROSE.pattern, spaced(text)))
    listing = re.match(r"[0-9]|[^:–—]{1,40}(?:[:–—]| - ) ?[0-9]", text)
    return not listing and (words > 1 or text.endswith("?") or (words > 0 and len(text.split()) > 5))


def _too_long() -> Refusal:
    return Refusal(
        _.lazy(
            "That list is over {lines} lines or {characters} characters. Send only its platoons and their teams.",
            lines=MAX_LINES,
            characters=MAX_CHARACTERS,
        )
    )


def require_short(text: str) -> None:
    if len(text) > MAX_CHARACTERS or sum(bool(each.strip()) for each in text.splitlines()) > MAX_LINES:
        raise _too_long()


def lines_of(text: str) -> list[str]:
    """Blank lines are kept, but only one of each run."""
    require_short(text)
    bare = _MARKUP.sub("", unicodedata.normalize("NFC", text).replace("\xa0", " "))
    runs = groupby(bare.rstrip().splitlines(), lambda line: not line.strip())
    typed = [line for blank, run in runs for line in ([""] if blank else run)]
    alone = sum(bool(each.strip()) for each in typed) == 1
    lines = list(islice((each for line in typed for each in _platoons_of(line, alone=alone)), 2 * MAX_LINES + 1))
    if len(lines) > 2 * MAX_LINES:
        raise _too_long()
    if alone and any(len(line) > MAX_LINE or _names_several(line) for line in lines):
        raise RunTogether(
            _.lazy(
                "Your list is all on one line, so I can't tell its platoons apart. "
                "Discord drops the line breaks in a command: paste it in the form instead."
            )
        )
    return lines


def _names_several(line: str) -> bool:
    if not (names_a_unit(line) or _JOINED.search(line)):
        return len(read_line(line).items) > 1
    heads = [each for each in BREAK.split(line)[:-1] if names_a_unit(each)]
    return len(heads) > 2 or len(re.findall(PLATOON.pattern, spaced(line))) + HEADQUARTERS.begin(line) > 1


def _platoons_of(line: str, *, alone: bool) -> Iterator[str]:
    """A semicolon begins a platoon, unless it only parts the cells of a row."""
    pieces = [each.strip() for each in line.split(";") if each.strip()]
    if len(line) > MAX_LINE and not alone:
        yield line
    elif len(pieces) > 1 and (alone or all(map(BREAK.search, pieces))):
        yield from (each for piece in pieces for each in _between_commas(piece))
    else:
        yield from _between_commas(line)


def _between_commas(line: str) -> Iterator[str]:
    """A comma or a full stop begins a platoon before a platoon's name, and so does a comma after `Support:`."""
    head, colon, rest = line.partition(":")
    grouped = bool(colon and HEADING.fill(head) and fold(rest)) and not LABEL.fill(head)
    text, start, depth = rest.strip() if grouped else line, 0, 0
    for mark in () if is_prose(text) else re.finditer(r"[(\[]|[)\]]|, |\. ", text):
        depth += (mark[0] in "([") - (mark[0] in ")]")
        before = text[start : mark.start()]
        if len(before) > MAX_LINE:
            break
        if depth or mark[0] in "()[]" or not re.search(r"[^\W\d]", before):
            continue
        follows = re.split(r"[,(:–]| - ", text[mark.end() : mark.end() + 80])[0]
        if _begins_platoon(before, follows, listed=grouped and mark[0] == ", "):
            yield before
            start = mark.end()
    yield text[start:]


def _begins_platoon(before: str, follows: str, *, listed: bool) -> bool:
    if PLATOON.within(follows):
        return not PLATOON.fill(re.sub("[0-9]+ ", "", follows))
    if not model_of(follows):
        return False
    whole = _COUNTED_ASIDE.search(before) and PLATOON.within(before) and follows[0].isdigit()
    return bool(whole) or (listed and not names_a_unit(before))
