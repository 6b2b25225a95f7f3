"""Reading a list as players post it: a platoon on a line or over several, among titles, headings and remarks."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from bot.errors import Refusal
from bot.games.missions.rules.forces.listed import PART
from bot.games.missions.rules.forces.models import Model, model_of, spaced
from bot.games.missions.rules.forces.phrases import (
    BREAK,
    COMPANY,
    HEADING,
    HEADQUARTERS,
    NO_TEAMS,
    PLATOON,
    SECTION,
    Item,
    Line,
    Words,
    names_a_unit,
    read_line,
)
from bot.games.missions.rules.forces.proposal import Group, Proposal, ProposedPlatoon, merged, require_room, shortened
from bot.games.missions.rules.table.bounds import MAX_PLATOONS
from bot.games.missions.rules.table.platoons import MAX_PLATOON_NAME, Role, TeamKind
from bot.games.missions.rules.table.profiles import MAX_PROFILE_NAME
from bot.i18n import Domain
from bot.markup import clip, quote, tidy
from bot.matching import fold

_ = Domain("lists")

MAX_CHARACTERS, MAX_LINES, MAX_LINE = 20_000, 300, 600

_MARKUP = re.compile(
    r"```\w*|\*\*|__|`|\[/?(?:[biu*]|list|size|color|url|quote|code|spoiler)(?:=[^\]]{0,200})?\]|<a?:\w{1,40}:[0-9]{1,20}>"
    r"|https?://\S+|[\x00-\x08\u200b\ufe0f\ufeff]",
    re.I,
)
_MARGIN = re.compile(r"^(?P<indent>[\s>]*)(?P<bullet>(?:[^\w\s(\[\"“¿¡+]+\s*|\++ |[0-9]{1,2}[.)]-? |[a-z]\) |o )*)")
_TOTAL = Words("^(?:(?:grand |army |list |force )?total|subtotal|suma|(?:points|puntos|punts) total\\w*)")
_PROSE = Words(
    "my|me|we|you|is(?! [123]\\b)|are|was|will|would|think|this|that|it|have|should|but|maybe|thanks|here|what|"
    "mi|mis|que|es|esta|este|tengo|llevo|creo|pero|gracias|meva|meu|aquesta|tinc|porto|crec|gracies|os|us(?= \\w+ la)"
)
_LABEL = Words("selections?|options?|upgrades?|teams|equipos|equips|opciones|opcions|mejoras|millores")
_EVERYONE = Words("all|whole|entire|everything|everyone|army|force|list|tod[oa]s?|tot[sa]?|totes|lista|llista")
_LONERS = Words("snipers?|francotirador(?:es)?|franctiradors?|observers?|observador(?:es|s)?|op")
_HEAVY_WEAPONS = Words("heavy|weapons?|guns?|pesad[oa]s?|pesants?|armas|d?armes")
_NOISE = re.compile(r"^(?:(?:compulsory|optional|mandatory)\b ?|(?:an?|una?) (?=(?-i:[a-z])))", re.I)
_EMOJI = 0x2600
"""From here on, a sign before a line is an ornament, and says nothing of its depth."""
_LIGHT = ("hmg", "mortar", "at-team")


class RunTogether(Refusal):
    """A list has lost its line breaks, as it does in a command's option."""


@dataclass(slots=True)
class _Entry:
    """A platoon that later lines may add to."""

    line: Line
    number: int
    margin: tuple[int, str]
    text: str
    defaults: Line
    """The ratings of its company."""
    headed: bool
    """Its first line only named it."""
    role: Role | None = None


@dataclass(slots=True)
class _Reader:
    entries: list[_Entry] = field(default_factory=list)
    left_out: list[tuple[int, str]] = field(default_factory=list)
    company: Line = field(default_factory=Line)
    section: Line | None = None
    """The ratings under the present heading, if it has its own."""
    current: _Entry | None = None
    priced: bool = False
    titled: bool = False
    after_blank: bool = False

    def read(self, number: int, raw: str, *, last: bool) -> None:
        indent, marks, text = _MARGIN.split(raw, 1)[1:]
        text, bullet = text.strip(), re.sub(r"[0-9]+|[a-z](?=\))", "1", marks.strip())
        bullet = "•" if bullet and ord(bullet[0]) >= _EMOJI else bullet
        margin = len(indent.expandtabs(4)), bullet
        if not fold(text):
            self.after_blank = True
            return
        if len(text) > MAX_LINE or _TOTAL.within(text) or _is_prose(text) or NO_TEAMS.begin(text):
            self.left_out.append((number, text))
        else:
            line = read_line(f"+ {text}" if bullet == "+" and self.current and not text.endswith("+") else text)
            self.priced |= line.priced
            if not self._take(_Entry(line, number, margin, text, self.section or self.company, not line.items), last):
                self.left_out.append((number, text))
        self.after_blank = False

    def _take(self, new: _Entry, last: bool) -> bool:
        """Whether the line was used."""
        line, current = new.line, self.current
        if _LABEL.fill(line.name):
            line.name = ""
        if NO_TEAMS.within(line.name) or _is_total(line):
            self.current = None
            return False
        if not line.items and not line.swaps:
            if line.rated and (not line.name or _is_rating_label(line.name)):
                return self._take_ratings(new, last)
            if not line.name:
                return self._take_remark(new)
            if HEADING.fill(line.name):
                self.current, self.section = None, line if line.rated else None
                return line.rated
            if self._is_title(line):
                self.titled, self.company, self.section = True, line if line.rated else self.company, None
                return line.rated
        if current and _belongs(new, current, after_blank=self.after_blank):
            add_line(current.line, line)
        elif line.name or line.items:
            self._begin(new)
        else:
            return False
        return True

    def _is_title(self, line: Line) -> bool:
        if self.entries and any(each.line.items or names_a_unit(each.line.name) for each in self.entries):
            return False
        unit = PLATOON.within(line.name) or HEADQUARTERS.within(line.name) or SECTION.within(line.name)
        return not unit and (line.rated or COMPANY.within(line.name)) and not (self.titled and model_of(line.name))

    def _take_ratings(self, new: _Entry, last: bool) -> bool:
        current, line = self.current, new.line
        everyone = _EVERYONE.within(new.text) or COMPANY.within(new.text)
        own = current and (current.line.items or names_a_unit(current.line.name)) and not everyone
        if current and own and (_deeper(new, current) or not (self.after_blank or (last and not current.headed))):
            add_line(current.line, line)
        elif self.entries and self.company.rated and not everyone:
            self.section = line
        else:
            self.company.motivation = line.motivation or self.company.motivation
            self.company.skill = line.skill or self.company.skill
        return True

    def _take_remark(self, new: _Entry) -> bool:
        """A line of points, armour or equipment is about the platoon above."""
        if not self.current or (self.after_blank and not _deeper(new, self.current)):
            return False
        add_line(self.current.line, new.line)
        return True

    def _begin(self, new: _Entry) -> None:
        above = self.entries[-1] if self.entries else None
        if above and not above.line.items and _only_introduces(above, new):
            self.entries.pop()
            if above.line.rated:
                self.company = new.defaults = above.line
            else:
                self.left_out.append((above.number, above.text))
            new.role = Role.WARRIOR if HEADQUARTERS.fill(above.line.name) else None
        self.entries.append(new)
        self.current = new

    def proposal(self) -> Proposal:
        platoons: list[ProposedPlatoon] = []
        for entry in self.entries:
            line = entry.line
            if not (line.items or names_a_unit(line.name) or SECTION.within(line.name) or _is_troops(line.name)):
                self.left_out.append((entry.number, entry.text))
                continue
            platoon = proposed(line, entry.number)
            platoon = replace(
                platoon,
                motivation=line.motivation or entry.defaults.motivation or self.company.motivation,
                skill=line.skill or entry.defaults.skill or self.company.skill,
                role=line.role or entry.role or platoon.role,
                part=entry.margin[1] == PART and bool(platoons),
            )
            platoons += [platoon] * min(line.copies, MAX_PLATOONS + 1)
        require_room(platoons)
        platoons = [_like_its_troops(each, platoons) for each in platoons]
        left_out = tuple(clip(tidy(text).strip("+| "), 80) for _number, text in sorted(self.left_out))
        return Proposal(tuple(platoons), left_out, self.priced)


def _like_its_troops(platoon: ProposedPlatoon, force: Sequence[ProposedPlatoon]) -> ProposedPlatoon:
    """A headquarters whose teams have no name is proposed as the same as the first platoon's."""
    first, key = platoon.groups[0], next((each.groups[0].key for each in force if each.role is Role.PLATOON), "")
    if platoon.role is not Role.WARRIOR or first.key or first.label:
        return platoon
    return replace(platoon, groups=(replace(first, key=key), *platoon.groups[1:]))


def _is_prose(text: str) -> bool:
    words = len(re.findall(_PROSE.pattern, spaced(text)))
    listing = re.match(r"[0-9]|[^:–—]{1,40}(?:[:–—]| - ) ?[0-9]", text)
    return not listing and (words > 1 or text.endswith("?") or (words > 0 and len(text.split()) > 5))


def _is_troops(name: str) -> bool:
    return bool(model_of(name)) and len(name.split()) <= 4


def _is_total(line: Line) -> bool:
    """`6 platoons`."""
    if line.name:
        return line.copies > 1 and PLATOON.fill(line.name) and not line.items
    return bool(line.items) and all(PLATOON.within(each.said) and not each.text for each in line.items)


def _is_rating_label(name: str) -> bool:
    return _EVERYONE.within(name) or bool(
        re.match(r"rat(?:ed|ing)|motivaci|motivation|skill|habili|valora|calid", fold(name))
    )


def _only_introduces(above: _Entry, new: _Entry) -> bool:
    """Whether a line with no teams was a heading of the next: `HQ` or a company's name, over its headquarters."""
    name = above.line.name
    if HEADQUARTERS.within(name) and HEADQUARTERS.within(new.line.name):
        return True
    if HEADQUARTERS.fill(name):
        return _deeper(new, above) and bool(new.line.name)
    if PLATOON.within(name) or HEADQUARTERS.within(name):
        return False
    if COMPANY.within(name):
        return HEADQUARTERS.within(new.line.name) or (_deeper(new, above) and PLATOON.within(new.line.name))
    return bool(new.line.name) and (above.text.isupper() or above.margin[1] in ("+", "#", "##") or _deeper(new, above))


def _deeper(new: _Entry, current: _Entry) -> bool:
    (indent, bullet), (above, its_bullet) = new.margin, current.margin
    return indent > above or (indent == above and bullet not in ("", "1.", "1)", its_bullet) and "#" not in bullet)


def _belongs(new: _Entry, current: _Entry, *, after_blank: bool) -> bool:
    """Whether a line goes on with the platoon above it."""
    line, above = new.line, current.line
    if new.margin[1] == PART or line.copies > 1:
        return False
    if not line.name and all(each.extra for each in line.items):
        return True
    inner = SECTION.within(line.name) and not PLATOON.within(line.name)
    if names_a_unit(line.name) and not (inner or re.search(r"\bplatoon (?:hq|command)", fold(line.name))):
        return False
    if line.name and line.items and not (inner or current.headed):
        return False
    known = bool(above.items or names_a_unit(above.name) or SECTION.within(above.name) or _is_troops(above.name))
    if _deeper(new, current):
        return known and (names_a_unit(above.name) or not (line.name and line.items and not above.items))
    if not current.headed or (after_blank and above.items) or not (known or current.text.endswith(":")):
        return False
    if line.name:
        return inner and PLATOON.within(above.name) and not line.name.casefold().startswith("secci")
    return _suits(line.items[0], above)


def _suits(item: Item, above: Line) -> bool:
    """Whether teams that are not set in from the line above are likely to be that platoon's."""
    if any(fold(item.text) == fold(each.text) for each in above.items):
        return False
    theirs = next((each.model for each in above.items if each.model), None) or model_of(above.name)
    if not item.model or not theirs or item.model.kind in (theirs.kind, TeamKind.TRANSPORT):
        return True
    if not above.items and theirs.kind is TeamKind.INFANTRY:
        return item.model.kind is TeamKind.GUN and _HEAVY_WEAPONS.within(above.name)
    if not above.items:
        return not theirs.named
    if theirs.kind is TeamKind.INFANTRY:
        named = model_of(above.name)
        return (item.model.key in _LIGHT and not item.said) or bool(named and named.kind is item.model.kind)
    return theirs.kind is TeamKind.GUN and item.model.kind is TeamKind.INFANTRY and item.count == 1


def add_line(above: Line, line: Line) -> None:
    """Put the teams and ratings of a line in the platoon above it."""
    items = line.items
    if line.name and not items:
        above.unused.append(line.name)
    elif line.name:
        items = [replace(each, text=line.name) if each.unnamed and model_of(line.name) else each for each in items]
    if [each.text for each in above.items] == [""] and any(each.count and not each.extra for each in items):
        # The number beside the name was the platoon's points, or the sum of these.
        first = above.items.pop()
        above.unused += [first.said or str(first.count)]
    above.items += items
    if line.armour:
        above.items[:] = [each if each.armour else replace(each, armour=line.armour) for each in above.items]
        above.armour = line.armour
    for rating in ("motivation", "skill", "role"):
        old, new = getattr(above, rating), getattr(line, rating)
        setattr(above, rating, old or new)
        above.unused += [new] if old and new and old != new else []
    above.swaps += line.swaps
    above.unused += line.unused


def _swapped(line: Line) -> list[Item]:
    """Its teams after each `Replace 1 Sherman with a Firefly`. One that fits no teams is unused."""
    items = list(line.items)
    for old, new, words in line.swaps:
        wanted = {word.removesuffix("s") for word in spaced(old.text).split()} - {"all", "", "the"}
        fitting = (
            at for at, each in enumerate(items) if wanted <= {w.removesuffix("s") for w in spaced(each.text).split()}
        )
        at = next(fitting, None)
        have = (items[at].count or 0) if at is not None else 0
        count = old.count or new.count or (have if re.match(r"all\b|.*s$", fold(old.text)) else 1)
        if at is None or not new.model or not 0 < count <= have:
            line.unused.append(words)
            continue
        kept = [replace(items[at], count=have - count)] * (have > count)
        items[at : at + 1] = [*kept, replace(new, count=new.count or count)]
    return items


def _class_of(item: Item, named: Model | None, main: Model | None, *, first: bool) -> Model | None:
    """`named` is what the platoon's name says, and `main` what its other teams are."""
    own = item.model
    if item.commands:
        led = main or named
        alike = led and led.kind in (TeamKind.TANK, TeamKind.INFANTRY) and led.key not in _LIGHT
        return led if alike else Model("rifles")
    if own and own.vague and own.named and main and main.kind is TeamKind.TANK:
        return main  # A calibre among tanks is another of them.
    if own and named and not own.named and named.kind is own.kind and (own.vague or named.named):
        return named
    if own or not (first or item.unnamed):
        return own
    return named or (Model("medium-tank") if item.armour else None)


def proposed(line: Line, number: int) -> ProposedPlatoon:
    """The platoon of a line, or of several lines that were added together."""
    items, named = _swapped(line), model_of(line.name)
    headquarters = HEADQUARTERS.within(line.name) and not PLATOON.within(line.name)
    if all(each.extra and _is_attached(each, named) for each in items):
        items.insert(0, Item(""))
    main = next((each.model for each in items if each.model and each.model.kind is not TeamKind.TRANSPORT), None)
    groups = []
    for place, item in enumerate(items):
        model = _class_of(item, named, main, first=not place)
        label = shortened(item.label, MAX_PROFILE_NAME)
        key, unarmed = (model.key, model.unarmed) if model else ("", False)
        groups.append(Group(label, key, item.count, clip(item.said, 60), item.armour or line.armour, unarmed))
    given = "" if line.copies > 1 and PLATOON.fill(line.name) and items[0].label else _NOISE.sub("", line.name)
    name = given or next((each.text for each in items if not each.commands), "") or items[0].text
    role = Role.WARRIOR if headquarters else Role.INDEPENDENT if _is_loner(name, items) else Role.PLATOON
    name = _fitted(name.lstrip("# "))
    return ProposedPlatoon(
        name[:1].upper()[:1] + name[1:] if fold(name) else f"P{number}",
        merged(groups),
        line.role or role,
        line.motivation,
        line.skill,
        unused=tuple(clip(each, 60) for each in line.unused),
        line=number,
    )


def _fitted(name: str) -> str:
    """A long name keeps a last word such as `HQ` or `Platoon`."""
    start, _space, last = name.rpartition(" ")
    if len(name) <= MAX_PLATOON_NAME or len(last) > MAX_PLATOON_NAME // 2 or not names_a_unit(last):
        return shortened(name, MAX_PLATOON_NAME)
    return f"{shortened(start, MAX_PLATOON_NAME - len(last) - 1)} {last}"


def _is_loner(name: str, items: Sequence[Item]) -> bool:
    return _LONERS.within(name) and not PLATOON.within(name) and len(items) == 1


def _is_attached(item: Item, named: Model | None) -> bool:
    """Whether these teams come on top of those that the platoon's name stands for."""
    if not named:
        return bool(item.model and item.model.key in _LIGHT) or item.commands
    if not item.model or named.vague:
        return False
    return item.model.kind is not named.kind or (item.model.key in _LIGHT and item.model.key != named.key)


def _lines(text: str) -> Iterator[str]:
    """A semicolon begins a new platoon, and so does a comma before a platoon's name or under a heading."""
    lines = text.splitlines()
    alone = sum(bool(each.strip()) for each in lines) == 1
    for line in lines:
        if len(line) > MAX_LINE and not alone:
            yield line
            continue
        pieces = line.split(";")
        apart = alone or all(BREAK.search(each.strip()) for each in pieces if each.strip())
        for piece in map(str.strip, pieces) if apart and len(pieces) > 1 else [line]:
            for each in _platoons_of(piece):
                if alone and (len(each) > MAX_LINE or _names_several(each)):
                    raise RunTogether(
                        _.lazy(
                            "Your list is all on one line, so I can't tell its platoons apart. "
                            "Discord drops the line breaks in a command: paste it in the form instead."
                        )
                    )
                yield each


def _names_several(line: str) -> bool:
    heads = [each for each in BREAK.split(line)[:-1] if names_a_unit(each)]
    return len(heads) > 2 or len(re.findall(PLATOON.pattern, spaced(line))) + HEADQUARTERS.begin(line) > 1


def _platoons_of(line: str) -> Iterator[str]:
    head, colon, rest = line.partition(":")
    grouped = bool(colon and HEADING.fill(head) and fold(rest)) and not _LABEL.fill(head)
    text, start, depth = rest.strip() if grouped else line, 0, 0
    for mark in re.finditer(r"[(\[]|[)\]]|, |\. ", text):
        depth += (mark[0] in "([") - (mark[0] in ")]")
        if depth or mark[0] in "()[]" or not re.search(r"[^\W\d]", text[start : mark.start()]):
            continue
        follows = re.split(r"[,(:–]| - ", text[mark.end() : mark.end() + 80])[0]
        listed = grouped and mark[0] == ", " and not names_a_unit(text[start : mark.start()]) and model_of(follows)
        closed = re.search(r"\([0-9][^()]*[a-z][^()]*\)$", text[start : mark.start()]) and re.match("[0-9]", follows)
        listed = listed or (closed and PLATOON.within(text[start : mark.start()]) and model_of(follows))
        if listed or (
            PLATOON.within(follows) and not PLATOON.fill(re.sub("[0-9]+ ", "", follows)) and not _is_prose(text)
        ):
            yield text[start : mark.start()]
            start = mark.end()
    yield text[start:]


def require_short(text: str) -> None:
    if len(text) > MAX_CHARACTERS or sum(bool(each.strip()) for each in text.splitlines()) > MAX_LINES:
        raise Refusal(
            _.lazy(
                "That list is over {lines} lines or {characters} characters. Send only its platoons and their teams.",
                lines=MAX_LINES,
                characters=MAX_CHARACTERS,
            )
        )


def read_pasted(text: str) -> Proposal:
    """Every line is used or `left_out`. The platoons have yet to be `named_apart`."""
    require_short(text)
    reader = _Reader()
    lines = list(_lines(_MARKUP.sub("", unicodedata.normalize("NFC", text).replace("\xa0", " ")).rstrip()))
    for number, line in enumerate(lines, 1):
        try:
            reader.read(number, line, last=number == len(lines))
        except Refusal as refusal:
            raise refusal.reworded(_.lazy("“{line}”: {problem}", line=quote(line), problem=refusal.text)) from None
    return reader.proposal()
