"""Reading a force: typed as `Panzers: 4 tanks, veteran`, or as the rows of a spreadsheet.

Every word and number is used, asked about, or kept to be named as unused.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import prod
from typing import Any, TypeVar

from bot.errors import Correctable, Correction, Refusal
from bot.games.missions.rules.table.platoons import (
    MAX_FORCE_TEAMS,
    MAX_PLATOON_NAME,
    MAX_PLATOON_TEAMS,
    Motivation,
    Ratings,
    Role,
    Skill,
    TeamKind,
)
from bot.games.missions.rules.table.profiles import MAX_ARMOUR
from bot.i18n import Domain, Listed, Text
from bot.integers import number_between, out_of_range
from bot.markup import clip, plain, quote, tidy
from bot.matching import Names, fold
from bot.number_words import NUMBER_WORDS
from bot.sheets import Column, Row, Sheet, quoted, read_list

_ = Domain("lists")

K = TypeVar("K", bound=str)

KIND_NAMES = {
    TeamKind.INFANTRY: _.lazy("infantry"),
    TeamKind.GUN: _.lazy("guns"),
    TeamKind.TANK: _.lazy("tanks"),
    TeamKind.TRANSPORT: _.lazy("transports"),
}
ROLE_NAMES = {Role.PLATOON: _.lazy("platoon"), Role.WARRIOR: _.lazy("warrior"), Role.INDEPENDENT: _.lazy("independent")}
SKILL_NAMES: dict[Skill, Text] = {
    "conscript": _.lazy("conscript"),
    "trained": _.lazy("trained"),
    "veteran": _.lazy("veteran"),
}
MOTIVATION_NAMES: dict[Motivation, Text] = {
    "reluctant": _.lazy("reluctant"),
    "confident": _.lazy("confident"),
    "fearless": _.lazy("fearless"),
}
_ALSO = {
    "infantry": "inf rifle rifles riflemen fusilero fusileros fuseller fusellers",
    "gun": "cañón canó artillery artillería",
    "tank": "tanque tanques tanc tancs carro carros blindado blindados blindat blindats panzer panzers",
    "transport": "transporte truck trucks camión camiones camió camions",
    "platoon": "platoons pelotones escamots sección secció",
    "warrior": "hero héroe heroi guerrero guerrer",
    "conscript": "conscripts reclutas reclutes conscripto conscriptos conscripte conscriptes",
    "trained": "entrenados entrenats entrenada entrenadas entrenades",
    "veteran": "veterans veteranos veterana veteranas veteranes",
    "reluctant": "reacios reacia reticente reticentes reticents",
    "confident": "confiados confiats confiada confiadas confiades",
    "fearless": "temerario temerarios temerari temeraris temeraria intrépidos intrépida intrèpids",
}

COLUMNS = (
    Column(
        "platoon", _.lazy("Platoon"), ("name", "nombre", "nom", "unit", "unidad", "unitat", "sección", "secció"), True
    ),
    Column("teams", _.lazy("Teams"), ("count", "quantity", "qty", "cantidad", "quantitat", "peanas", "peanes"), True),
    Column("type", _.lazy("Type"), ("kind", "clase", "classe")),
    Column("role", _.lazy("Role")),
    Column("skill", _.lazy("Skill"), ("training", "entrenamiento", "entrenament")),
    Column("motivation", _.lazy("Motivation")),
    Column("armour", _.lazy("Armour"), ("armor",)),
)


def _names(titles: Mapping[K, Text]) -> Names[K]:
    return Names({key: [key, title, *_ALSO.get(key, "").split()] for key, title in titles.items()})


_KINDS, _ROLES = _names(KIND_NAMES), _names(ROLE_NAMES)
_SKILLS, _MOTIVATIONS = _names(SKILL_NAMES), _names(MOTIVATION_NAMES)
_RATED: dict[str, tuple[str, Names[Any]]] = {
    "S": ("skill", _SKILLS),
    "M": ("motivation", _MOTIVATIONS),
    "R": ("role", _ROLES),
}

MAX_TEXT = 4000
PART = "↳"
"""Begins the line of a part of the platoon above."""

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
_FACES = re.compile(r"(\d+)(?:(?: ?/ ?|[-–])\d+){0,2}")
_COUNTED_NAME = re.compile(r"^[0-9]+ ?[x×] |[ (][x×] ?[0-9]+\)?$")
_BREAKS = re.compile(r"[\r\n;]|```(?:\w+(?=[\r\n]))?")
"""A list that is copied from a chat may come with its code fence."""
_TIMES_LINE = re.compile(r"(.+?) [x×] ?([0-9].*)")


@dataclass(frozen=True, slots=True)
class ListedPlatoon:
    """A platoon as its list gives it, or some of its teams."""

    name: str
    teams: tuple[TeamKind, ...]
    role: Role = Role.PLATOON
    ratings: Ratings = field(default_factory=Ratings)
    part: bool = False
    """It is a part of the platoon before it, and the two count as one."""
    unused: tuple[str, ...] = field(default=(), compare=False)
    assumed: bool = field(default=False, compare=False)
    """Its list does not say what kind its teams are, nor does its name."""


def read_platoon_name(typed: str) -> str:
    name = tidy(typed)
    if len(name) > MAX_PLATOON_NAME or not fold(name) or name.startswith("#"):
        raise Refusal(
            _.lazy(
                "“{typed}” can't be a platoon's name. Use up to {most} characters, with a letter or digit and no # in "
                "front.",
                typed=quote(typed),
                most=MAX_PLATOON_NAME,
            )
        )
    return name


def _number(word: str, low: int, high: int) -> int:
    if (number := number_between(word, low, high)) is None:
        raise Refusal(out_of_range(word, low, high))
    return number


def _front_armour(typed: str) -> tuple[int, str]:
    """The first of front, side and top, and the text of the others."""
    front = found[1] if (found := _FACES.fullmatch(typed)) else typed
    return _number(front, 0, MAX_ARMOUR), typed[len(front) :].strip(" /-–")


def _kind_named(name: str) -> TeamKind | None:
    """`2nd tank platoon` names one, and `Tank hunters` does not."""
    words = [word for word in fold(name).split() if not (len(word) < 3 or word[0].isdigit() or _ROLES.find(word))]
    return _KINDS.find(" ".join(words))


def _unsaid_kind(name: str, armour: int | None) -> tuple[TeamKind, bool]:
    """The kind of teams that are only counted, and whether it is assumed."""
    named = _kind_named(name)
    if named and not (armour and named is TeamKind.INFANTRY):
        return named, False
    return TeamKind.TANK if armour else TeamKind.INFANTRY, True


def _by_armour(whole: ListedPlatoon, groups: Iterable[tuple[Sequence[TeamKind], int | None]]) -> list[ListedPlatoon]:
    """A platoon has one armour, so teams with another become a part of it. Those with none given stay in the first."""
    groups = list(groups)
    first = next((armour for _teams, armour in groups if armour is not None), None)
    parts: dict[int | None, tuple[TeamKind, ...]] = {first: ()}
    for teams, armour in groups:
        key = first if armour is None else armour
        parts[key] = (*parts.get(key, ()), *teams)
    stem = whole.name[: MAX_PLATOON_NAME - 2].rstrip()
    rest = replace(whole, part=True, unused=(), assumed=False)
    return [
        replace(
            replace(rest, name=f"{stem} {chr(ord('A') + place)}") if place else whole,
            teams=teams,
            ratings=replace(whole.ratings, armour=armour),
        )
        for place, (armour, teams) in enumerate(parts.items())
    ]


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
    return "K" if _KINDS.find(word) else _TERMS.find(word) or rated


def _tokens(line: str, start: int = 0) -> list[_Token]:
    """Without the words that say nothing, a colon after a label, or a kind that is said twice."""
    tokens: list[_Token] = []
    for found in _TOKEN.finditer(line, start):
        key, last = found.lastgroup or _key_of(found[0]), tokens[-1] if tokens else _Token("?", "", 0, 0)
        repeated = key == last.key == "K" and _KINDS.find(found[0]) is _KINDS.find(last.text)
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
            terms[-1].append(NUMBER_WORDS.get(fold(token.text)) or _number(token.text, 1, MAX_PLATOON_TEAMS))
    return _number(str(sum(map(prod, terms))), 1, MAX_PLATOON_TEAMS)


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
        return _by_armour(whole, self._armoured())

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
            if counted and _ROLES.find(token.text) is Role.PLATOON:
                raise _several_platoons()
        if _COUNTED_NAME.search(self.name):
            raise _several_platoons()

    def _unknown(self, token: _Token, *, counted: bool) -> Refusal:
        """A word after a number must be some kind of team, so leaving it out is no answer."""
        whole = next(each for each in re.finditer(r"[\w-]+|\S", self.line) if each.end() > token.start)
        token = _Token("?", whole[0], *whole.span())
        known: list[Names[Any]] = [_KINDS, _SKILLS, _MOTIVATIONS, _ROLES]
        near = [names.title(key) for names in known for key in names.near(token.text)[:1]]
        near += [str(COLUMNS[-1].title).lower()] * (_TERMS.near(token.text)[:1] == ["A"])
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
        readings += [f"{str(COLUMNS[-1].title).lower()} {typed}"] if keys == "W" else []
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
            front, others = _front_armour(str(NUMBER_WORDS.get(fold(value), value)))
            self.armours.append((front, len(self.groups)))
            self.unused += [others] if others else []
        elif what == "unused":
            self.unused.append(self._text(phrase))
        elif what == "teams":
            kinds = tuple(kind for token in phrase if token.key == "K" and (kind := _KINDS.find(token.text)))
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
            word, kind = self.kinds[-1].text, _KINDS.find(self.kinds[-1].text)
            several = fold(word).endswith("s") or (kind is TeamKind.INFANTRY and role is Role.PLATOON)
            if several or not kind or self.groups or self.counts or len(self.kinds) > 1:
                raise Refusal(_.lazy("Put a number in front of “{word}”, as in `4 tanks`.", word=quote(word)))
            self.groups.append((kind,))
        if self.groups and not self.counts:
            return False
        if not self.counts and role is Role.PLATOON:
            raise Refusal(_.lazy("Say how many teams it has, as in `Rifles: 7` or `Panzers: 4 tanks`."))
        armour = self.armours[0][0] if self.armours and not self.groups else None
        kind, assumed = _unsaid_kind(self.name, armour)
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


def read_typed(text: str) -> list[ListedPlatoon]:
    """A platoon on each line, or between semicolons. Show `force_notes` with the result."""
    if len(text) > MAX_TEXT:
        raise Refusal(_.lazy("That is over {limit} characters. Shorten it.", limit=MAX_TEXT))
    listed: list[ListedPlatoon] = []
    for line in filter(None, map(tidy, _BREAKS.split(unicodedata.normalize("NFC", text)))):
        try:
            listed += _Line(line if listed else line.lstrip(PART)).read()
        except Refusal as refusal:
            raise refusal.reworded(_.lazy("“{line}”: {problem}", line=quote(line), problem=refusal.text)) from None
    return listed


def force_notes(listed: Sequence[ListedPlatoon]) -> list[str]:
    """What was left out or assumed, as Markdown in the current language."""
    notes = []
    if unused := [
        _("{name}: “{words}”", name=quote(each.name), words=plain(" · ".join(each.unused)))
        for each in listed
        if each.unused
    ]:
        notes.append(
            _(
                "I keep a platoon's teams, ratings and front armour, and did not use the rest. {unused}",
                unused=clip("; ".join(unused), 900),
            )
        )
    for kind, title in KIND_NAMES.items():
        if assumed := [each.name for each in listed if each.assumed and kind in each.teams]:
            notes.append(
                _("No kind of team was given, so I took these as {kind}: {names}.", kind=title, names=quoted(assumed))
            )
    if parts := [each.name for each in listed if each.part]:
        notes.append(
            _("These have their own ratings, and count as one with the platoon above: {names}.", names=quoted(parts))
        )
    return notes


class _Rows:
    """A platoon has a row for each kind of team or armour. The first to give a rating sets it."""

    def __init__(self) -> None:
        self.platoons: dict[str, list[ListedPlatoon]] = {}

    def read(self, row: Row) -> None:
        new = _row(row)
        rows = self.platoons.setdefault(fold(new.name), [])
        if any((each.teams[0], each.ratings.armour) == (new.teams[0], new.ratings.armour) for each in rows):
            same = _.lazy("I added these teams to the “{name}” above. For another platoon, use another name.")
            row.remark("platoon", same.format(name=quote(new.name)))
        rows.append(new)
        whole = _whole(rows)
        for key in ("skill", "motivation"):
            if getattr(new.ratings, key) != getattr(whole.ratings, key):
                row.leave_out(key)
        if new.role is not whole.role:
            row.leave_out("role")

    def listed(self) -> list[ListedPlatoon]:
        return [
            part
            for rows in self.platoons.values()
            for part in _by_armour(_whole(rows), [(each.teams, each.ratings.armour) for each in rows])
        ]


def _whole(rows: Sequence[ListedPlatoon]) -> ListedPlatoon:
    skill = next(filter(None, (each.ratings.skill for each in rows)), None)
    motivation = next(filter(None, (each.ratings.motivation for each in rows)), None)
    unused = tuple(text for each in rows for text in each.unused)
    return replace(
        rows[0], ratings=Ratings(skill, motivation), unused=unused, assumed=any(each.assumed for each in rows)
    )


def _row(row: Row) -> ListedPlatoon:
    row = row.counted("platoon", "teams")
    if not row.raw("platoon"):
        raise row.empty("platoon")
    with row.blamed("platoon"):
        name = read_platoon_name(row.raw("platoon"))
    with row.blamed("armour"):
        armour, others = _front_armour(cell) if (cell := row.raw("armour")) else (None, "")
    said = row.choice("type", _KINDS, KIND_NAMES, None)
    kind, assumed = (said, False) if said else _unsaid_kind(name, armour)
    ratings = Ratings(
        row.choice("skill", _SKILLS, SKILL_NAMES, None),
        row.choice("motivation", _MOTIVATIONS, MOTIVATION_NAMES, None),
        armour,
    )
    teams = (kind,) * row.required_integer("teams", 1, MAX_PLATOON_TEAMS)
    role = row.choice("role", _ROLES, ROLE_NAMES, Role.PLATOON)
    return ListedPlatoon(name, teams, role, ratings, unused=(others,) if others else (), assumed=assumed)


def read_file(data: bytes) -> tuple[Sheet, list[ListedPlatoon]]:
    """A CSV or xlsx file. Call it off the event loop, and show the sheet's notes and `force_notes` with the result."""
    rows = _Rows()
    sheet, _nothing = read_list(data, COLUMNS, MAX_FORCE_TEAMS, rows.read)
    return sheet, rows.listed()
