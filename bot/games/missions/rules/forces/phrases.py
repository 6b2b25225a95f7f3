"""One line of a pasted list: its platoon's name, its teams and its ratings, in any of the three languages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import prod

from bot.games.missions.rules.forces.listed import KINDS, MOTIVATIONS, ROLES, SKILLS
from bot.games.missions.rules.forces.models import Model, model_of, spaced
from bot.games.missions.rules.table.platoons import MAX_PLATOON_TEAMS, Motivation, Role, Skill, TeamKind
from bot.games.missions.rules.table.profiles import MAX_ARMOUR
from bot.integers import read_between
from bot.markup import tidy
from bot.matching import fold
from bot.number_words import NUMBER_WORD, NUMBER_WORDS


class Words:
    """Alternatives, to be found as whole words of `spaced` text."""

    def __init__(self, pattern: str) -> None:
        self.pattern = rf"\b(?:{pattern})\b"

    def within(self, text: str) -> bool:
        return bool(re.search(self.pattern, spaced(text)))

    def begin(self, text: str) -> bool:
        return bool(re.match(self.pattern, spaced(text)))

    def fill(self, text: str) -> bool:
        """Whether the text has no other word."""
        return bool(words := spaced(text)) and not re.sub(self.pattern, "", words).strip()


_PLATOONS = "platoons|plts|troops|batteries|patrols|pelotones|escamots|baterias|bateries|patrullas|patrulles|zuge"
_ONE_PLATOON = r"platoon|plt|pltn|ptn|troop|battery|patrol|peloton|escamot|bateria|patrulla|\w*zug|batterie|plotone"
PLATOON = Words(f"(?:{_ONE_PLATOON}|{_PLATOONS})(?! (?:command|commander|leader|hq))")
COMPANY = Words(
    r"compan(?:y|ies|ia|ias|yia|yies)|coy|squadron|sqn|escuadron|esquadro|\w*kompanie|bat+al+i?on|batallo|"
    "compagni[ae]|battaglione|chutai|abteilung|kampfgruppe|regiment|regimiento|brigade|division|divisio|formation|formacion|formacio"
)
SECTION = Words("sections?|squads?|seccion|secciones|seccio|seccions|escuadras?|esquadr(?:a|es)|gruppen?")
HEADQUARTERS = Words(
    "c?hq|headquarters?|cg|qg|plana (?:mayor|major)|cuartel general|(?:quarter|caserna) general|stab|"
    "company command(?! \\w)|(?:mando|comandament) de (?:la )?compan\\w+|^(?:mando|comandament|command)$"
)
HEADING = Words(
    "combat|weapons?|support|supports|divisional|regimental|brigade|corps|company|formation|allied|core|compulsory|"
    "optional|units?|platoons|pelotones|escamots|secciones|seccions|unidades|unitats|de|combate|armas|d?armes|apoyos?|"
    "suports?|divisionari[oa]?|obligatori[oa]?s|and|y|i"
)
_SEVERAL = Words(f"{_PLATOONS}|companies|companias|companyies")
_COMMAND = Words(
    "command|commander|cmd|co|xo|c ?in ?c|cic|[12] ?i ?c|leader|officer|hq|mando|comandante|jefe|oficial|comandament|"
    "comandant|cap|staff|observers?|observador(?:es|s)?|[kc]om+is+ar|comis+ario?"
)
_TEAMS = Words(
    "teams?|stands?|bases?|vehicles?|models?|equipos?|equips?|peanas?|peanes|vehiculos?|each|cada|un[oa]?|de|of|"
    "cadascuna?|full|strength|total"
)
_EQUIPMENT = Words(
    "schurzen|skirts|faldones|faldons|stabili[sz]ers?|aa ?mgs?|50 cal|panzerfausts?|panzerknackers?|sticky bombs|"
    "gammon bombs|hedgerow cutters?|cullins?|tank telephones?|minefields?|barbed wire|campos? de minas|camps? de mines"
)
NO_TEAMS = Words(
    "air support|aircraft(?<!anti aircraft)|flight|apoyo aereo|suport aeri|aviacion|aviacio|typhoons?|stukas?(?! zu)|"
    "thunderbolts?|sh?turmoviks?|il 2|p (?:38|40|47)|ju 87|hs 129|aop|command cards?|cartas? de mando|"
    "cartes de comandament|^(?:categories|rules|notes?|notas?|player|jugador|author|date|fecha|created|generated)"
)
_FILLER = Words(
    "rated|ratings?|motivation|skill|motivacion|motivacio|habilidad|habilitat|each|cada un[oa]?|cadascuna?|all|as"
)

_NUMBER = rf"(?:[0-9]{{1,4}}|{NUMBER_WORD})"
_MEASURE = r"(?![0-9])(?![.,/][0-9]|[ -]?(?:[cm]m|pdr|pounder|pr|lbr?|libras|lliures|in|inch|rad|ton|cwt)s?\b| ?[\"”″])"
_LEADING = re.compile(
    rf"(?!4x4 |6x6 )(?:x ?)?(?P<count>{_NUMBER}(?: ?[x*] ?[0-9]{{1,2}}(?= [^\W\d]|$){_MEASURE})?){_MEASURE}"
    r"(?: ?(?P<times>[x*])(?: |(?=[0-9]|(?-i:[A-Z]))|$)|(?<=[0-9])(?P<close>x)| |$)(?P<rest>.*)",
    re.I,
)
_TRAILING = re.compile(r"(?P<rest>.+?) (?:(?P<times>x) ?(?P<count>[0-9]{1,3})|(?P<before>[0-9]{1,2})x)", re.I)
_COUNT_AHEAD = re.compile(rf" (?=(?:[0-9]{{1,2}}{_MEASURE} ?x|[0-9]{{1,2}}{_MEASURE} [^\W\d]|[0-9] [0-9]))", re.I)
_POINTS_WORD = r"(?:points?|pts?|puntos?|ptos?|punts?|pnts|p)\b\.?"
_PRICE = re.compile(
    rf"(?<![\w.,/])[+-]?[0-9][0-9.,/]{{0,10}} ?{_POINTS_WORD}(?![ -]?[0-9])|(?<![\w.,/])[0-9]{{1,4}} ?pts\b"
    r"|\b(?:points|pts|puntos|punts|cost|coste)\b ?[:=]? ?[0-9][0-9.,]{0,6}"
    r"|\b(?:p|pg|page|p[aàá]g|p[aàá]gina)(?:\. ?| )[0-9]{1,3}\b|(?-i:\b[LM][GSUBIFHR][0-9]{3}[a-z]?\b)",
    re.I,
)
_ARMOUR = re.compile(
    r"\b(?:(?:front(?:al)? )?(?:armou?r|blindaje|blindatge)(?: frontal)?|front(?:al)?|(?-i:FA))"
    r"(?: ?[:=])? ?([0-9]{1,2})\b"
    r"(?! ?x| (?-i:[A-Z])(?!ide|op|ateral))"
    r"(?:(?: ?[/-] ?|,? (?:side|lateral):? )([0-9]{1,2})(?: ?[/-] ?|,? (?:top|superior|techo|sostre):? )([0-9]{1,2}))?",
    re.I,
)
_ARMOUR_MARK = "\x01"
_RATING = re.compile(r"(?P<word>[^\W\d_]+)(?: ?\(?[2-6]\+\)?)?")
_INITIALS = re.compile(r"(?<!Renault )\b([FCR])/?([VTC])\b(?![ -]?(?:17|3[35])\b)")
_MOTIVATION_INITIALS: dict[str, Motivation] = {"F": "fearless", "C": "confident", "R": "reluctant"}
_SKILL_INITIALS: dict[str, Skill] = {"V": "veteran", "T": "trained", "C": "conscript"}
_BRACKETS = re.compile(r"[(\[{]([^()\[\]{}]*)[)\]}]")
_QUALIFIER = re.compile(
    r"[0-9][0-9.,]* ?(?:[cm]m|pdr|in|inch|\")(?: \w+)?|7[56]|85|105|\w|late|early|long|short|uparmoured|cs|op", re.I
)
_UPGUNNED = re.compile(r"(?:sherman|m4|t-?34|kv)\w* ?$", re.I)
"""A tank whose bracket holds a calibre, where any other's holds points."""
BREAK = re.compile(r" ?(?::|=|\||\t|[–—→]|->|\.{3,}|…) ?| -+ ?|(?<=\w)- | {2,}")
_ADDS = r"add(?:ing|ed|s)?|plus|a[ñn]ad\w+|afeg\w+|m[aá]s|m[eé]s"
_JOINT = re.compile(
    rf"{BREAK.pattern}|[;&+]|,(?![0-9]{{1,2}} ?cm)| / ?(?=[0-9])|\band\b(?! mg\b)"
    r"|(?<!kfz)(?<!\bmk)(?<!\bpz)(?<!\bno)\. (?=[0-9]{1,2} ?x? [^\W\d])"
    rf"| (?-i:[yi]) (?=[0-9]|\w\w\w)|(?P<adds>\bw/ ?|\b(?:with|con|amb|{_ADDS})\b)",
    re.I,
)
_OF = re.compile(r" (?:(?:each )?of|de|each) (?=[0-9])", re.I)
_SWAP = re.compile(
    r"\b(?:replace|upgrade|swap|su[bs]+titu\w+|reempla\w+|cambia\w*|canvia\w*) (?P<old>[^,;]{1,60}?) "
    r"(?:with|to|by|for|por|per|con|amb) (?:an? )?(?P<new>[^,;]+)",
    re.I,
)
_PAIR = re.compile(r"\b(?:(?:an?|una?) )?(?:pair of|couple of|par de|pareja de|parell de|parella de) ", re.I)
_EITHER = re.compile(r"[0-9]{1,2}(?: (?:or|to|o|a) |-)[0-9]{1,2}(?: |$)(?!pdr|mm)", re.I)
_INCLUDING = re.compile(
    r"\b(?:including|incl|inc|of which|incluyendo|incluid[oa]s?|incloent(?:-hi)?)\b\.? "
    r"(?P<old>)(?:an? )?(?P<new>[^,;)]+)",
    re.I,
)
_PLURAL = re.compile(r"(?:[a-z0-9]|[A-Z]['’]?|[a-z0-9]['’])s\b")
_EDGES = " \t.,;:-–—/*+=|#_~>"


@dataclass(frozen=True, slots=True)
class Item:
    """Some teams, as a line gives them."""

    text: str
    count: int | None = None
    said: str = ""
    """Words that give a size, but not in teams."""
    extra: bool = False
    """It comes after `with` or `add`."""
    armour: tuple[int, ...] = ()
    implied: bool = False
    """It counts as one only because it has no number and no plural."""

    @property
    def model(self) -> Model | None:
        return model_of(self.text)

    @property
    def unnamed(self) -> bool:
        """It is a number, or `teams`."""
        return not self.text or _TEAMS.fill(self.text)

    @property
    def label(self) -> str:
        """Its name, if it says more than a kind. A commander's tank is a tank like the others."""
        if self.unnamed or KINDS.find(re.sub(_TEAMS.pattern, "", spaced(self.text))):
            return ""
        first, _space, rest = self.text.partition(" ")
        name = rest if _COMMAND.fill(first) and _names_model(rest) else self.text
        return re.sub(r"(?:['’]|(?<=[0-9]))s$", "", name)

    @property
    def commands(self) -> bool:
        return _COMMAND.within(self.text) and not self.model


@dataclass(slots=True)
class Line:
    name: str = ""
    copies: int = 1
    items: list[Item] = field(default_factory=list)
    swaps: list[tuple[Item, Item, str]] = field(default_factory=list)
    """The teams that go, those that take their place, and the words that say so."""
    motivation: Motivation | None = None
    skill: Skill | None = None
    role: Role | None = None
    armour: tuple[int, ...] = ()
    """One that follows no teams."""
    unused: list[str] = field(default_factory=list)
    priced: bool = False

    @property
    def rated(self) -> bool:
        return bool(self.motivation or self.skill)


def names_a_unit(text: str) -> bool:
    return PLATOON.within(text) or COMPANY.within(text) or HEADQUARTERS.within(text)


def _trimmed(text: str) -> str:
    return tidy(text).strip(_EDGES)


def _counted(text: str) -> tuple[int | None, str, bool]:
    """The number before or after a text, the rest of it, and whether an `x` marks the number."""
    if text.isdecimal() and len(text) < 10:
        return int(text), "", False
    if found := _LEADING.fullmatch(text):
        factors = re.findall(r"[0-9]+", found["count"])
        number = prod(map(int, factors)) if factors else NUMBER_WORDS.get(fold(found["count"]))
        if number is not None and not (number > MAX_PLATOON_TEAMS and model_of(found["count"])):
            return number, _trimmed(found["rest"]), bool(found["times"] or found["close"])
    if found := _TRAILING.fullmatch(text):
        return int(found["count"] or found["before"]), found["rest"], True
    return None, text, False


def _without_price(line: Line, text: str) -> str:
    """A round number at the end is points, unless it is a calibre or tells one model from another."""
    found = re.fullmatch(r"(.*[^\W_]) ([1-9][0-9]{0,2}[05])", text)
    if not found or int(found[2]) in (*range(50), 75, 85) or model_of(found[1]) != model_of(text) != model_of(found[2]):
        return text
    if model_of(found[1]) != model_of(text) and not (model_of(found[1]) or names_a_unit(found[1])):
        return text
    line.priced = True
    return found[1]


def read_line(text: str, *, named: bool = True) -> Line:
    """Unless it may be `named`, it is all teams, as a spreadsheet's cell is."""
    line = Line()
    text, prices = _PRICE.subn("  ", text.replace("×", " x ").replace("  x ", " x ").replace(" x  ", " x "))
    line.priced = bool(prices)
    if re.search(r"\b2 ?i/?c\b", text, re.I) or "CinC" in text:
        text = re.sub(r"\bcinc\b", "CiC", text, flags=re.I)  # It is also five in Catalan.
    text = _ARMOUR.sub(lambda found: f", {_ARMOUR_MARK}{'/'.join(filter(None, found.groups()))},", text)
    text = _without_ratings(line, _PAIR.sub("2 ", text))
    for pattern in (_SWAP, _INCLUDING):
        text = pattern.sub(lambda found: _take_swap(line, found), text)
    text, asides = _without_asides(line, text)
    text = _without_price(line, text.rstrip())
    if named:
        text = _take_name(line, text.strip(_EDGES.replace("+", "")))
    _take_items(line, text)
    for aside in asides:
        _take_aside(line, aside)
    return line


def _without_ratings(line: Line, text: str) -> str:
    def take(words: str, motivation: Motivation | None, skill: Skill | None) -> str:
        line.motivation, line.skill = line.motivation or motivation, line.skill or skill
        if motivation not in (None, line.motivation) or skill not in (None, line.skill):
            line.unused.append(words)
        return "\x02"

    def word(found: re.Match[str]) -> str:
        motivation, skill = MOTIVATIONS.find(found["word"]), SKILLS.find(found["word"])
        return take(found[0], motivation, skill) if motivation or skill else found[0]

    text = _RATING.sub(word, text)
    text = _INITIALS.sub(lambda found: take(found[0], _MOTIVATION_INITIALS[found[1]], _SKILL_INITIALS[found[2]]), text)
    return re.sub(r" ?\x02(?:(?:[ /,&-]|and|[yie])*\x02)* ?", " ", text)


def _take_swap(line: Line, found: re.Match[str]) -> str:
    old, new = (_counted(_trimmed(_BRACKETS.sub("", found[part])))[:2] for part in ("old", "new"))
    line.swaps.append((Item(old[1], old[0]), Item(new[1], new[0]), _trimmed(_BRACKETS.sub("", found[0]))))
    return ""


def _without_asides(line: Line, text: str) -> tuple[str, list[str]]:
    """The text without its brackets, and what they hold. A calibre or a count stays where it is."""
    asides = []

    def take(found: re.Match[str]) -> str:
        inside, before = _trimmed(found[1]), text[: found.start()]
        if inside.isdecimal() and len(inside) < 3 and _is_uncounted(_JOINT.split(before)[-1]):
            return f" x{inside}"
        if re.fullmatch(r"x ?[0-9]{1,2}|[0-9]{1,2} ?x", inside, re.I):
            return f" x{inside.strip('xX ')}"
        if _QUALIFIER.fullmatch(inside) and (not inside.isdecimal() or (len(inside) > 1 and _UPGUNNED.search(before))):
            return f" {inside}"
        asides.append(found[1])
        return " "

    for _depth in range(2):
        text = re.sub(rf" ?{_BRACKETS.pattern}", take, text)
    return re.sub(r"[()\[\]{}]", " ", text), [each for each in asides if _trimmed(each)]


def _is_uncounted(text: str) -> bool:
    """Whether it names teams, and lacks only their number."""
    text = _trimmed(text)
    return bool(model_of(text) and _PLURAL.search(text)) and not names_a_unit(text) and _counted(text)[0] is None


def _take_name(line: Line, text: str) -> str:
    """Returns the rest of the line."""
    if text.startswith(_ARMOUR_MARK):
        return text
    end = found.start() if (found := BREAK.search(text)) else len(text)
    head, broken = text[:end], bool(found)
    cuts = sorted(each.start() for pattern in (_JOINT, _OF, _COUNT_AHEAD) for each in pattern.finditer(head))
    for cut in cuts:
        before, after = head[:cut], head[cut:]
        if _COUNT_AHEAD.match(after):
            count, rest, marked = _counted(after.strip())
            fits = (marked or model_of(rest) or _TEAMS.begin(rest) or SECTION.begin(rest)) and not (
                _counted(rest)[0] or names_a_unit(rest)
            )
            if fits and count and (_is_name(before) or (marked and _counted(before)[0] is None and not broken)):
                end, broken = cut, True
                break
        elif (_is_name(before) and not _goes_on_naming(after)) or _heads_counts(before, after):
            end, broken = cut, True
            break
    head = _trimmed(text[:end])
    count, rest, marked = _counted(head)
    if count and _names_model(rest) and (word := next(filter(HEADQUARTERS.fill, rest.split()), "")) and not broken:
        line.name = word
        return text.replace(word, "", 1).replace("  ", " ")
    if names_a_unit(head) and not (count and not marked and _COMMAND.begin(rest) and model_of(rest)):
        trailing = count and not _LEADING.fullmatch(head)
        several = count and (marked or _SEVERAL.within(rest)) and not (trailing and _names_model(rest))
        line.name = rest if several or trailing or not re.match("[0-9]", head) else head
        line.copies = count if count and several else 1
        if trailing and not several:
            line.items.append(Item("", count))
    elif count and marked and re.match(r" ?: ?[0-9]{1,2}\b", text[end:]):
        line.name, line.copies = rest, count
    elif count is None and (broken or _is_name(head) or not (_names_model(head) or _lists_teams(head))):
        line.name = "" if _FILLER.fill(head) else head
    else:
        return text
    return _OF.sub("", text[end:], 1) if _OF.match(text, end) else text[end:]


def _lists_teams(text: str) -> bool:
    return _COMMAND.within(text) or any(_counted(piece)[0] for piece, _adds in _pieces(text))


def _is_name(text: str) -> bool:
    return names_a_unit(text) or (SECTION.within(text) and _counted(_trimmed(text))[0] is None)


def _goes_on_naming(text: str) -> bool:
    """`and Supply Platoon`, but not `with two platoons`."""
    return PLATOON.within(text) and not re.search(_NUMBER, text, re.I)


def _heads_counts(before: str, after: str) -> bool:
    """`Panzers, 4`."""
    follows = re.match(r"[,;] ?(?:[0-9]{1,2} ?(?:[,;]|$)|(?P<more>[0-9]))", after)
    if not follows or _counted(_trimmed(before))[0] is not None:
        return False
    return not (follows["more"] and _is_teams(before) and not _PLURAL.search(before))


def _names_model(text: str) -> bool:
    return bool((model := model_of(text)) and model.named)


def _is_teams(text: str) -> bool:
    return bool(model_of(text) or _COMMAND.within(text))


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    """Each phrase, and whether it adds to what came before."""
    start, adds = 0, text.lstrip().startswith("+")
    for joint in (*_JOINT.finditer(text), None):
        piece = text[start : joint.start() if joint else None]
        if piece := piece.strip() if _ARMOUR_MARK in piece else _trimmed(piece):
            yield from ((each, adds) for each in _run_together(piece))
            adds = False
        if joint:
            start, adds = joint.end(), adds or bool(joint["adds"])


def _run_together(piece: str) -> Iterator[str]:
    """`3 Sherman V 1 Firefly` is two phrases."""
    start = 0
    for cut in _COUNT_AHEAD.finditer(piece):
        count, before, _marked = _counted(piece[start : cut.start()])
        number, after, marked = _counted(piece[cut.end() :])
        in_name = re.search(r"\b(?:panzer|pz|kv|is|js|bt|mk|zis|pak|flak|mg|kfz|su|of|de|[a-z])$", fold(before))
        roman = re.search(r"\b(?:[IV]+ )?[A-Z]$", before) and not re.search(r"\b[MT]$", before)
        if count and number and _is_teams(before) and (marked or (_is_teams(after) and (roman or not in_name))):
            yield piece[start : cut.start()]
            start = cut.end()
    yield piece[start:]


def _take_items(line: Line, text: str) -> None:
    for piece, adds in _pieces(text):
        if piece.startswith(_ARMOUR_MARK):
            _take_armour(
                line, tuple(read_between(each, 0, MAX_ARMOUR) for each in re.findall("[0-9]+", piece)[:3] or "0")
            )
        elif (role := ROLES.find(piece)) and role is not Role.PLATOON:
            line.role = role
        elif (
            not line.name and line.items and names_a_unit(piece) and not _counted(piece)[0] and not _names_model(piece)
        ):
            line.name = piece
        elif not _FILLER.fill(piece):
            _take_item(line, piece, adds)


def _take_armour(line: Line, armour: tuple[int, ...]) -> None:
    if not line.items:
        line.armour = armour
    line.items[:] = [each if each.armour else replace(each, armour=armour) for each in line.items]


def _take_item(line: Line, piece: str, adds: bool) -> None:
    count, text, _marked = _counted(re.sub(r"^an? (?=\w\w)", "1 ", piece, flags=re.I))
    last = line.items[-1] if line.items else None
    if either := _EITHER.match(piece):
        line.items.append(Item(piece[either.end() :], said=piece, extra=adds))
    elif not text and count:
        _take_number(line, count)
    elif count is None and COMPANY.within(text) and not (line.items or _COMMAND.within(text) or _names_model(text)):
        line.name = text if not names_a_unit(line.name) else line.name
        line.unused += [piece] * (line.name != text)
    elif NO_TEAMS.within(text) or _is_equipment(text) or not fold(text) or _is_no_count(count, text):
        line.unused.append(piece)
    elif last and last.said and count and _is_each(piece):
        line.items[-1] = Item(_each(text) or last.text, _teams((_counted(last.said)[0] or 1) * count))
    elif SECTION.within(text) or PLATOON.within(text):
        line.items.append(_sections(piece, count, text, adds))
    elif count is not None:
        line.items.append(Item(_each(text), _teams(count), extra=adds))
    elif last and last.count and last.unnamed and model_of(text) and not adds:
        line.items[-1] = replace(last, text=text)
    elif last and last.count and not adds and _ends_name(last, text):
        line.items[-1] = replace(last, text=f"{last.text} & {text}")
    elif _is_teams(text) and not (adds and (last or _PLURAL.search(text) or not _is_tank(text))):
        line.items.append(Item(text, None if _PLURAL.search(text) else 1, extra=adds, implied=True))
    else:
        line.unused.append(piece)


def _ends_name(last: Item, text: str) -> bool:
    """`7x MG42 & K98 rifle team` is one sort of team."""
    riflemen = all(model and model.key.startswith("rifles") for model in (last.model, model_of(text)))
    return riflemen and _TEAMS.within(text) and not (_TEAMS.within(last.text) or _COMMAND.within(text))


def _is_no_count(number: int | None, text: str) -> bool:
    """`1944 Normandy`, `0 Tigers`."""
    return number is not None and not 0 < number <= (99 if model_of(text) else MAX_PLATOON_TEAMS)


def _teams(count: int) -> int:
    return read_between(str(count), 1, MAX_PLATOON_TEAMS)


def _is_tank(text: str) -> bool:
    return bool((model := model_of(text)) and model.kind is TeamKind.TANK)


def _is_equipment(text: str) -> bool:
    rest = re.sub(_EQUIPMENT.pattern, "", spaced(text))
    return _EQUIPMENT.within(text) and not (model_of(rest) or re.search(r"\b(?:team|equip)", rest))


def _is_each(text: str) -> bool:
    return bool(re.search(r"\b(?:each|cada|cadascuna?|per|apiece)\b", fold(text)))


def _each(text: str) -> str:
    text = re.sub(r" ?\b(?:each|cada \w+|cadascuna?|per \w+|apiece)$", "", text, flags=re.I)
    return "" if _TEAMS.fill(text) else text


def _sections(piece: str, count: int | None, text: str, adds: bool) -> Item:
    """`3 squads of 2 teams` is 6 teams, but nothing says how many `3 squads` is."""
    sections, *teams = _OF.split(text, 1)
    each, what, _marked = _counted(teams[0]) if teams else (None, "", False)
    if each:
        return Item(_each(what) or _without_sections(sections), _teams((count or 1) * each), extra=adds)
    return Item(_without_sections(text), said=piece, extra=adds)


def _without_sections(text: str) -> str:
    words = " ".join(word for word in text.split() if not (SECTION.fill(word) or PLATOON.fill(word)))
    return re.sub(r"^(?:of |de |d['’])", "", words, flags=re.I)


def _take_number(line: Line, number: int) -> None:
    """A number alone counts teams only if nothing else does."""
    last = line.items[-1] if line.items else None
    if number > MAX_PLATOON_TEAMS:
        line.priced = True
    elif not last:
        line.items.append(Item("", number))
    elif not last.count and not last.said:
        line.items[-1] = replace(last, count=number, implied=False)
    else:
        line.unused.append(str(number))


def _take_aside(line: Line, text: str) -> None:
    """What is in brackets gives teams if the rest of its line gave none, or if it says what they are."""
    words, inside = _trimmed(text), Line()
    if re.fullmatch(r"[0-9][0-9.,]*", words):
        large = len(words) > 2 or (words.isdecimal() and int(words) > MAX_PLATOON_TEAMS)
        line.priced |= large
        line.unused += [] if large else [f"({words})"]
        return
    if not line.name and line.items and names_a_unit(words) and _counted(words)[0] is None:
        line.name = words
        return
    if _is_each(words) and line.items and line.items[-1].said:
        _take_items(line, text)
        return
    _take_items(inside, text)
    line.role = line.role or inside.role
    given, total = sum(each.count or 0 for each in line.items), sum(each.count or 0 for each in inside.items)
    sized = any(re.match(_NUMBER, piece, re.I) or _TRAILING.fullmatch(piece) for piece, _adds in _pieces(text))
    if sized and total and [each.text for each in line.items] == [""] and given not in (0, total):
        # The number outside the brackets is the platoon's points.
        line.unused.append(str(given))
        given = 0
    if inside.armour and not inside.items:
        _take_armour(line, inside.armour)
    elif (
        sized and inside.items and (not given or (total == given and (len(inside.items) > 1 or line.items[0].unnamed)))
    ):
        what = next((each.text for each in line.items if each.text), "")
        line.items[:] = [replace(each, text=what) if each.unnamed and what else each for each in inside.items]
        line.unused += inside.unused
    elif len(line.items) == len(inside.items) == 1 and not sized and _says_more(inside.items[0], line.items[0]):
        line.items[0] = replace(line.items[0], text=inside.items[0].text)
    elif inside.items or inside.unused:
        line.unused.append(words)


def _says_more(inside: Item, outside: Item) -> bool:
    """`4 tanks (Sherman)`."""
    return _names_model(inside.text) and not inside.extra and (outside.unnamed or not _names_model(outside.text))
