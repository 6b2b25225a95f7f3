"""Reading a force that is typed in the plain form, `Panzers: 4 tanks, veteran`.

Every word and number is used, asked about, or kept to be named as unused.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import prod
from typing import Any

from bot.errors import Correctable, Correction, Refusal
from bot.games.missions.rules.forces.listed import (
    ARMOUR,
    KIND_NAMES,
    KINDS,
    MOTIVATIONS,
    PART,
    ROLES,
    SKILLS,
    ListedPlatoon,
    by_armour,
    front_armour,
    read_platoon_name,
    unsaid_kind,
)
from bot.games.missions.rules.table.platoons import (
    MAX_PLATOON_TEAMS,
    Ratings,
    Role,
    TeamKind,
)
from bot.i18n import Domain, Listed, Text
from bot.integers import read_between
from bot.markup import quote, tidy
from bot.matching import Names, fold
from bot.number_words import NUMBER_WORDS

_ = Domain("lists")

_RATED: dict[str, tuple[str, Names[Any]]] = {
    "S": ("skill", SKILLS),
    "M": ("motivation", MOTIVATIONS),
    "R": ("role", ROLES),
}

MAX_TEXT = 4000
# Each word or sign of a description becomes one character, and `_PHRASE` is the grammar over those characters.
# N is a whole number, Q a decimal, D a die's score (`4+`), W several values (`6/3/1`), K a kind of team, ? unknown.
_TERMS = Names(
    {
        key: words.split()
        for key, words in {
            "A": "armour armor blindaje blindatge",
            "F": "front frontal",
            "E": "side top rear lateral superior techo sostre trasero posterior",
            "P": "points point pts pt puntos punto ptos punts punt",
            "L": "skill motivation habilidad habilitat motivación motivació",
            "x": "x",
            ",": "and with plus y e con más i amb més",
            " ": "team teams equipo equipos equip equips peana peanas peanes base bases of de d",
        }.items()
    }
)
_SIGNS = {
    sign: key
    for key, signs in {",": ",.&/|·-–—", "x": "×*", "+": "+", "(": "([", ")": ")]", ":": ":=", " ": "'’"}.items()
    for sign in signs
}
_TOKEN = re.compile(
    r"(?P<W>\d+(?:(?: ?/ ?|[-–])\d+)+)|(?P<D>\d+\+(?!\d))|(?P<Q>\d+\.\d+|(?<!\w)[-−–]\d+)|(?P<N>\d+)|[^\W\d_]+|\S"
)
_COUNT = r"x?N(?:[x+]N)*x?"
_PHRASE = re.compile(
    r"(?P<armour>(?:FA|AF|A|F)[NW]|[NW]AF?(?![NWEF]))"
    r"|(?P<unused>(?:EA|AE|E)N|[NQ]P(?!N(?![xK]))|P[NQ]|\([NQ]\)|L?D|LN)"
    rf"|(?P<teams>{_COUNT}(?:K|[,(]K(?!x?N))|K(?:{_COUNT}|[,(]x?N(?![xKPA+])))"
    rf"|(?P<count>{_COUNT})|(?P<kind>K)|(?P<gap>[,+()L])|."
)
_COUNTED_NAME = re.compile(r"^[0-9]+ ?[x×] |[ (][x×] ?[0-9]+\)?$")
_BREAKS = re.compile(r"[\r\n;]|```(?:\w+(?=[\r\n]))?")
"""A list that is copied from a chat may come with its code fence."""
_TIMES_LINE = re.compile(r"(.+?) [x×] ?([0-9].*)")


@dataclass(frozen=True, slots=True)
class _Token:
    key: str
    text: str
    start: int
    end: int


def _key_of(word: str) -> str:
    if word in _SIGNS:
        return _SIGNS[word]
    if fold(word) in NUMBER_WORDS:
        return "N"
    rated = next((key for key, (_field, names) in _RATED.items() if names.find(word)), "?")
    return "K" if KINDS.find(word) else _TERMS.find(word) or rated


def _tokens(line: str, start: int = 0) -> list[_Token]:
    """Without the words that say nothing, a colon after a label, or a kind that is said twice."""
    tokens: list[_Token] = []
    for found in _TOKEN.finditer(line, start):
        key, last = found.lastgroup or _key_of(found[0]), tokens[-1] if tokens else _Token("?", "", 0, 0)
        repeated = key == last.key == "K" and KINDS.find(found[0]) is KINDS.find(last.text)
        if not (key == " " or repeated or (key == ":" and last.key in "AFEPL")):
            tokens.append(_Token(key, found[0], *found.span()))
    return tokens


def _name_and_start(line: str) -> tuple[str, int]:
    """The name, and where its description starts. A name may hold a colon that no number or label follows."""
    name, *pieces = re.split(r"(?=[:=])", line)
    if not pieces:
        return (found[1], found.start(2)) if (found := _TIMES_LINE.fullmatch(line)) else (line, len(line))
    while len(pieces) > 1 and not any(token.key in "NQDWAFEPL" for token in _tokens(pieces[0])):
        name += pieces.pop(0)
    return name, len(name) + 1


def _count(phrase: Sequence[_Token]) -> int:
    """`4`, `3x2` or `6+1`."""
    terms: list[list[int]] = [[]]
    for token in phrase:
        if token.key == "+":
            terms.append([])
        elif token.key == "N":
            terms[-1].append(NUMBER_WORDS.get(fold(token.text)) or read_between(token.text, 1, MAX_PLATOON_TEAMS))
    return read_between(str(sum(map(prod, terms))), 1, MAX_PLATOON_TEAMS)


def _several_platoons() -> Refusal:
    return Refusal(_.lazy("Give each platoon its own line and name, as in `Rifles A: 7; Rifles B: 7`."))


class _Line:
    """One typed platoon. Its questions come with the line rewritten for each answer."""

    def __init__(self, line: str) -> None:
        self.line = line
        name, start = _name_and_start(line)
        self.part, self.name = name.startswith(PART), name.removeprefix(PART).strip()
        self.tokens = _tokens(line, start)
        self.unused: list[str] = []
        self.groups: list[tuple[TeamKind, ...]] = []
        self.counts: list[Sequence[_Token]] = []
        """Numbers with no kind beside them."""
        self.kinds: list[_Token] = []
        """Kinds with no number beside them."""
        self.armours: list[tuple[int, int]] = []
        """Each value, and how many groups come before it."""
        self.count_leads = False

    def read(self) -> list[ListedPlatoon]:
        self._require_known()
        rated = self._ratings()
        role = rated.pop("role", Role.PLATOON)
        tokens = [token for token in self.tokens if token.key not in _RATED]
        for found in _PHRASE.finditer("".join(token.key for token in tokens)):
            self._take(found.lastgroup, tokens[found.start() : found.end()])
        assumed = self._settle_teams(role)
        name = read_platoon_name(self.name)
        whole = ListedPlatoon(name, (), role, Ratings(**rated), self.part, tuple(self.unused), assumed)
        return by_armour(whole, self._armoured())

    def _text(self, phrase: Sequence[_Token]) -> str:
        return self.line[phrase[0].start : phrase[-1].end]

    def _question(self, text: Text, phrase: Sequence[_Token], answers: Iterable[tuple[str | Text, str]]) -> Refusal:
        before, after = self.line[: phrase[0].start], self.line[phrase[-1].end :]
        corrections = [Correction(label, f"{before}{words}{after}") for label, words in answers]
        return Correctable(text, corrections, typed=self.line, question=True)

    def _require_known(self) -> None:
        for place, token in enumerate(self.tokens):
            if token.key == ":":
                commas = [each for each in self.tokens[:place] if each.text == ","]
                text = _.lazy("That looks like two platoons. Put `;` between them, or give each its own line.")
                raise self._question(text, commas[-1:] or [token], [(_.lazy("Two platoons"), ";")] * bool(commas))
        for place, token in enumerate(self.tokens):
            counted = place > 0 and self.tokens[place - 1].key in "Nx"
            if token.key == "?":
                raise self._unknown(token, counted=counted)
            if counted and ROLES.find(token.text) is Role.PLATOON:
                raise _several_platoons()
        if _COUNTED_NAME.search(self.name):
            raise _several_platoons()

    def _unknown(self, token: _Token, *, counted: bool) -> Refusal:
        """A word after a number must be some kind of team, so leaving it out is no answer."""
        whole = next(each for each in re.finditer(r"[\w-]+|\S", self.line) if each.end() > token.start)
        token = _Token("?", whole[0], *whole.span())
        known: list[Names[Any]] = [KINDS, SKILLS, MOTIVATIONS, ROLES]
        near = [names.title(key) for names in known for key in names.near(token.text)[:1]]
        near += [str(ARMOUR).lower()] * (_TERMS.near(token.text)[:1] == ["A"])
        answers = [(title, str(title)) for title in near or (KIND_NAMES.values() if counted else ())]
        text = _.lazy(
            "I don't know “{word}”. After the colon go numbers of infantry, guns, tanks or transports, and any "
            "ratings: `Panzers: 4 tanks, confident veteran, armour 6`.",
            word=quote(token.text),
        )
        return self._question(text, [token], answers if counted else [*answers, (_.lazy("Leave it out"), "")])

    def _stray(self, phrase: Sequence[_Token]) -> Refusal:
        typed, keys = self._text(phrase), "".join(token.key for token in phrase)
        readings = [f"{typed} {kind}" for kind in KIND_NAMES.values()] if re.fullmatch(_COUNT, keys) else []
        readings += [f"{str(ARMOUR).lower()} {typed}"] if keys == "W" else []
        text = _.lazy(
            "I can't tell what “{typed}” is. Say what each number counts, as in `4 tanks, armour 6, 22 points`.",
            typed=quote(typed),
        )
        return self._question(text, phrase, [*zip(readings, readings, strict=True), (_.lazy("Leave it out"), "")])

    def _ratings(self) -> dict[str, Any]:
        rated: dict[str, Any] = {}
        for key, (rating, names) in _RATED.items():
            said = {names.find(token.text): token.text for token in self.tokens if token.key == key}
            if len(said) > 1:
                raise Refusal(
                    _.lazy(
                        "A platoon can't be {words} at once. Keep one, or make two platoons.",
                        words=Listed(map(quote, said.values())),
                    )
                )
            rated |= {rating: next(iter(said))} if said else {}
        return rated

    def _take(self, what: str | None, phrase: Sequence[_Token]) -> None:
        if what == "armour":
            value = next(token.text for token in phrase if token.key in "NW")
            front, others = front_armour(str(NUMBER_WORDS.get(fold(value), value)))
            self.armours.append((front, len(self.groups)))
            self.unused += [others] if others else []
        elif what == "unused":
            self.unused.append(self._text(phrase))
        elif what == "teams":
            kinds = tuple(kind for token in phrase if token.key == "K" and (kind := KINDS.find(token.text)))
            self.groups.append(kinds * _count(phrase))
        elif what == "count":
            self.count_leads |= not self.groups
            self.counts.append(phrase)
        elif what == "kind":
            self.kinds += phrase
        elif what != "gap":
            raise self._stray(phrase)

    def _settle_teams(self, role: Role) -> bool:
        """Make teams of a number or a kind that stands alone, if it can mean one thing. True if the kind is assumed."""
        if self.kinds:
            word, kind = self.kinds[-1].text, KINDS.find(self.kinds[-1].text)
            several = fold(word).endswith("s") or (kind is TeamKind.INFANTRY and role is Role.PLATOON)
            if several or not kind or self.groups or self.counts or len(self.kinds) > 1:
                raise Refusal(_.lazy("Put a number in front of “{word}”, as in `4 tanks`.", word=quote(word)))
            self.groups.append((kind,))
        if self.groups and not self.counts:
            return False
        if not self.counts and role is Role.PLATOON:
            raise Refusal(_.lazy("Say how many teams it has, as in `Rifles: 7` or `Panzers: 4 tanks`."))
        armour = self.armours[0][0] if self.armours and not self.groups else None
        kind, assumed = unsaid_kind(self.name, armour)
        counted = {each for teams in self.groups for each in teams}
        doubtful = self.groups and (assumed or kind in counted or not self.count_leads)
        no_name = _TERMS.find(self.name) in ("A", "P") or fold(self.name) == "total"
        if self.counts and (len(self.counts) > 1 or doubtful or no_name):
            raise self._stray(self.counts[-1])
        self.groups.insert(0, (kind,) * (_count(self.counts[0]) if self.counts else 1))
        self.armours = [(value, before + 1) for value, before in self.armours]
        return assumed and bool(self.counts)

    def _armoured(self) -> list[tuple[tuple[TeamKind, ...], int | None]]:
        """One armour is the whole platoon's. Of several, each is for the teams just before it."""
        if len({value for value, _before in self.armours}) < 2:
            return [(teams, self.armours[0][0] if self.armours else None) for teams in self.groups]
        places = [before for _value, before in self.armours]
        if 0 in places or len(set(places)) < len(places):
            raise Refusal(_.lazy("Put each armour after its own teams, as in `3 tanks armour 6, 1 tank armour 9`."))
        return [
            (teams, next((value for value, before in self.armours if before > place), None))
            for place, teams in enumerate(self.groups)
        ]


def typed_lines(text: str) -> list[str]:
    return list(filter(None, map(tidy, _BREAKS.split(unicodedata.normalize("NFC", text)))))


def read_typed(text: str) -> list[ListedPlatoon]:
    """A platoon on each line, or between semicolons. Show `force_notes` with the result."""
    if len(text) > MAX_TEXT:
        raise Refusal(_.lazy("That is over {limit} characters. Shorten it.", limit=MAX_TEXT))
    listed: list[ListedPlatoon] = []
    for line in typed_lines(text):
        try:
            listed += _Line(line if listed else line.lstrip(PART)).read()
        except Refusal as refusal:
            raise refusal.reworded(_.lazy("“{line}”: {problem}", line=quote(line), problem=refusal.text)) from None
    return listed
