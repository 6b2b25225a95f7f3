"""Reading a list as players post it: a platoon on a line or over several, among titles, headings and remarks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.errors import Refusal
from bot.games.missions.rules.forces.gathering import ATTACHABLE, add_line, proposed_platoon
from bot.games.missions.rules.forces.listed import PART
from bot.games.missions.rules.forces.models import model_of
from bot.games.missions.rules.forces.phrases import (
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
from bot.games.missions.rules.forces.proposal import Proposal, ProposedPlatoon, require_room
from bot.games.missions.rules.forces.splitting import LABEL, MAX_LINE, is_prose, lines_of
from bot.games.missions.rules.table.bounds import MAX_PLATOONS
from bot.games.missions.rules.table.platoons import Role, TeamKind
from bot.i18n import Domain
from bot.markup import clip, quote, tidy
from bot.matching import fold

_ = Domain("lists")

_MARGIN = re.compile(r"^(?P<indent>[\s>]*)(?P<bullet>(?:[^\w\s(\[\"“¿¡+]+\s*|\++ |[0-9]{1,2}[.)]-? |[a-z]\) |o )*)")
_TOTAL = Words("^(?:(?:grand |army |list |force )?total|subtotal|suma|(?:points|puntos|punts) total\\w*)")
_ATTACHED = Words("attached|attachments?|transports?|transportes?|agregad[oa]s?|agregats?")
_EVERYONE = Words("all|whole|entire|everything|everyone|army|force|list|tod[oa]s?|tot[sa]?|totes|lista|llista")
_RATING_LABEL = Words("rated|ratings?|motivation|motivacion?|skill|habilidad|habilitat|valoracion?|calidad|qualitat")
_HEAVY_WEAPONS = Words("heavy|weapons?|guns?|pesad[oa]s?|pesants?|armas|d?armes")
_LEADERS = (TeamKind.TANK, TeamKind.INFANTRY)
_EMOJI = 0x2600
"""From here on, a sign before a line is an ornament, and says nothing of its depth."""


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
        if len(text) > MAX_LINE or _TOTAL.within(text) or is_prose(text) or NO_TEAMS.begin(text):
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
        if LABEL.fill(line.name):
            line.name = ""
        if _ATTACHED.fill(line.name) and line.items and current:
            line.name, line.items = "", [replace(each, extra=True) for each in line.items]
        if COMPANY.fill(line.name) and not self.entries and all(each.implied for each in line.items):
            line.items.clear()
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
            platoon = proposed_platoon(line, entry.number)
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
    """A headquarters whose teams have no name is proposed as the same as the first tanks or infantry."""
    troops = (each.groups[0] for each in force if each.role is Role.PLATOON)
    first, key = platoon.groups[0], next((each.key for each in troops if each.kind in _LEADERS), "")
    if platoon.role is not Role.WARRIOR or first.key or first.label:
        return platoon
    return replace(platoon, groups=(replace(first, key=key), *platoon.groups[1:]))


def _is_troops(name: str) -> bool:
    return bool(model_of(name)) and len(name.split()) <= 4


def _is_total(line: Line) -> bool:
    """`6 platoons`."""
    if line.name:
        return line.copies > 1 and PLATOON.fill(line.name) and not line.items
    return bool(line.items) and all(PLATOON.within(each.said) and not each.text for each in line.items)


def _is_rating_label(name: str) -> bool:
    return _EVERYONE.within(name) or _RATING_LABEL.begin(name)


def _only_introduces(above: _Entry, new: _Entry) -> bool:
    """Whether a line with no teams was a heading of the next: `HQ` or a company's name, over its headquarters."""
    name = above.line.name
    if HEADQUARTERS.within(name) and HEADQUARTERS.within(new.line.name):
        return True
    if HEADQUARTERS.fill(name):
        return _deeper(new, above) and bool(new.line.name)
    if PLATOON.within(name) or HEADQUARTERS.within(name):
        return above.number == 1 and above.line.rated and HEADQUARTERS.within(new.line.name)
    if HEADQUARTERS.within(new.line.name):
        return True
    if COMPANY.within(name):
        return _deeper(new, above) and PLATOON.within(new.line.name)
    set_off = above.text.isupper() or above.text.endswith(":") or above.margin[1] in ("+", "#", "##")
    return bool(new.line.name) and (set_off or _deeper(new, above))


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
    if line.name and line.items and not (inner or current.headed or new.margin[0] > current.margin[0] + 1):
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
    if not item.model or not theirs or TeamKind.TRANSPORT in (theirs.kind, item.model.kind):
        return True
    if item.model.kind is theirs.kind:
        other_tanks = (
            theirs.kind is TeamKind.TANK and theirs.named and item.model.named and item.model.key != theirs.key
        )
        return bool(above.items) or not other_tanks
    if not above.items and theirs.kind is TeamKind.INFANTRY:
        return item.model.kind is TeamKind.GUN and _HEAVY_WEAPONS.within(above.name)
    if not above.items:
        return not theirs.named
    if theirs.kind is TeamKind.INFANTRY:
        named = model_of(above.name)
        return (item.model.key in ATTACHABLE and not item.said) or bool(named and named.kind is item.model.kind)
    return theirs.kind is TeamKind.GUN and item.model.kind is TeamKind.INFANTRY and item.count == 1


def read_pasted(text: str) -> Proposal:
    """Every line is used or `left_out`. The platoons have yet to be `named_apart`."""
    reader, lines = _Reader(), lines_of(text)
    for number, line in enumerate(lines, 1):
        try:
            reader.read(number, line, last=number == len(lines))
        except Refusal as refusal:
            raise refusal.reworded(_.lazy("“{line}”: {problem}", line=quote(line), problem=refusal.text)) from None
        if sum(each.line.copies for each in reader.entries if each.line.items) > MAX_PLATOONS:
            break  # Its proposal is refused.
    return reader.proposal()
