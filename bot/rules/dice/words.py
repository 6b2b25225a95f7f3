"""The words and signs of the dice notation in English, Spanish and Catalan, as patterns over `simplified` text."""

import re
import unicodedata

from bot.number_words import NUMBER_WORD, NUMBER_WORDS

_SIGNS = str.maketrans("−–—×", "---*")
_PLURALS = {
    1: "ones unos uns",
    2: "twos doses dosos",
    3: "threes treses tresos",
    4: "fours cuatros quatres",
    5: "fives cincos cincs",
    6: "sixes seises sisos",
}
_VALUES = NUMBER_WORDS | {word: face for face, words in _PLURALS.items() for word in words.split()}


def simplified(text: str) -> str:
    """Lower case and without accents, character for character, so that places in it match the original's."""
    if text.isascii():
        return text.lower()
    return "".join(c if c == "≠" else unicodedata.normalize("NFD", c.lower())[0] for c in text).translate(_SIGNS)


def value_of(number: str) -> int:
    """Of a number that one of these patterns captured: `4`, `four`, `fours` or `4s`."""
    return _VALUES.get(number) or int(number.rstrip("'s"))


def _rx(pattern: str) -> re.Pattern[str]:
    return re.compile(" ?" + pattern)


_N = r"([0-9]+)"
_SAID = rf"([0-9]+|{NUMBER_WORD})"
_PLURAL = rf"(?:[0-9]+'?s|{'|'.join(' '.join(_PLURALS.values()).split())})\b"
_END = r"(?![^\W\d])"
_DIE = r"(?:dados?|daus?|dice|die)"
_THE = r"(?:(?:the|el|los|els) )?"
_PLUS, _MINUS = r"(?:plus|mas|mes)", r"(?:minus|menos|menys)"
# The plus of `4+`, as against that of `4+2` or `4 + d6`.
_OR_MORE = (
    r"(?:\+(?![0-9(]|d[0-9%])| \+(?! ?(?:[0-9(]|d ?[0-9%]))"
    r"| ?(?:o (?:mas|mes|superior|mayor|mejor|millor)|or (?:more|better|higher|above))\b)"
)
_OR_LESS = r"(?:-(?= |$)(?! [0-9(])| (?:o (?:menos|menys|inferior|menor)|or (?:less|lower|under|below))\b)"
_HIGH = r"(?:highest|high|best|mejor(?:es)?|millors?|mayor(?:es)?|majors?|(?:mas |mes )?alto?s?)"
_LOW = r"(?:lowest|low|worst|peor(?:es)?|pitjors?|menor(?:es|s)?|(?:mas |mes )?(?:bajos?|baix(?:os)?))"
_KEEP = (
    r"(?:keep(?:ing)?|(?:guarda|conserva)(?:r|ndo|nt)?|(?:me |em )?qued(?:o|ar?|ando|ant)(?:-?(?:me|se))?(?: con| amb)?"
    r"|mant(?:ener|en|enir|eniendo|enint))"
)
_DROP = r"(?:drop(?:ping)?|discard(?:ing)?|(?:descarta|quita|elimina)(?:r|ndo|nt)?|treu(?:re)?|traient)"
_REROLL = (
    r"(?:re-?roll(?:ing|s)?|repetir|repit(?:e|en|o|iendo)|repet(?:eix(?:o|en)?|int)"
    r"|(?:relanza|rellanca)(?:r|ndo|nt)?|(?:volver|volviendo|tornar|tornant) a tirar)"
)
_MISSES = r"(?:miss(?:es)?|fails?|failures?|failed|fallos?|fallidos?|fallados?|fallades|fallats|errades)"
_HITS = r"(?:hits|successes|aciertos|impactos|exitos|encerts|impactes|exits)"
_HITTING = (
    r"(?:(?:to )?hit(?:s|ting)?|need(?:s|ing)?|(?:para |per )?impact(?:a[rn]?|ando|ant|en|os?|es)"
    r"|neces{1,2}it(?:o|a|ando|ant))"
)
_THEN = r"(?:(?:and |y |i )?(?:then|luego|despues|despres|llavors))"
_WOUNDING = (
    r"(?:(?:to )?wound(?:s|ing)?|(?:para )?(?:herir|hieren?|hiriendo)|(?:per )?(?:ferir|fereix(?:en)?|ferint)"
    r"|firepower|fp|potencia(?: de (?:fuego|foc))?)"
)
_SAVING = r"(?:(?:to )?sav(?:es?|ing)|sv|(?:para |per )?salv(?:a[rn]?|ando|ant|en|acion(?:es|s)?|acio))"
_ON = r"(?:on|at|a|al|con|amb)"
_JOIN = r"(?:[,;:] ?)?(?:(?:and|y|i) )?"
_CLAUSE_ENDS = (
    rf"(?=\.?$| ?(?:[;:)*\"″”]|,(?![0-9])|[+\-<>=])| {_JOIN}(?:{_REROLL}|{_KEEP}|{_DROP}|{_THEN}|{_WOUNDING}|{_SAVING}"
    rf"|{_HITTING}|{_PLUS}|{_MINUS}|total|suma?|r[or]?[0-9<>]+|k[hl]?[0-9]+|(?:{_ON} )?[0-9]+(?=\+))\b)"
)
"""What may follow words that are part of a roll only when they are not the start of a comment: `a 4`, `el alto`."""
_COUNT = rf"(?: ?([0-9]+|{NUMBER_WORD}{_CLAUSE_ENDS})(?![0-9]|{_OR_MORE}))?"
_LEAD = rf"(?:[,:] ?)?(?:{_HITTING} ?)?(?:(?:{_ON}|vs\.?|para|per|contra) ?)?"

CLAUSE_ENDS = re.compile(_CLAUSE_ENDS)
ROLL = _rx(r"[/!]?(?:roll|r|tirar?|tiro|lanzar?|llancar?) ")
DICE = _rx(
    rf"{_SAID}? ?(?:{_DIE}(?: de ([0-9]+|{NUMBER_WORD}(?:(?= car[ae]s)|{_CLAUSE_ENDS}))(?: car[ae]s)?| d{_N})?{_END}"
    r"|d(?:([0-9]+|%)(?:s\b)?| ([0-9]+(?![0-9]|\+(?: |$)(?![0-9(d]))|%)|(?<=[0-9]d)(?= )|(?= ?[+\-<>=]|$)))"
)
NUMBER = _rx(_SAID)
LENGTH_UNIT = re.compile(r"(?:[\"″”]|''|cm)(?!\w)")
SIGN = _rx(
    r"(?:\+|(-))(?! [0-9]+(?:st|nd|rd|th|er|[ºª]))(?= ?(?:[0-9(]|d(?: ?[0-9%]|$)|dado|dau))"
    rf"| ?(?:{_PLUS}|({_MINUS}))(?= (?:[0-9(]|d[0-9%]|{NUMBER_WORD}(?: (?:{_DIE}\b|d[0-9])|{_CLAUSE_ENDS})))"
)
"""A group is captured for a minus."""
PLUS_MINUS = _rx(r"\+(?= ?-)")
TIMES = _rx(rf"[*x] ?{_N}(?![0-9]| ?d[0-9])| (?:times|por|per) {_SAID}(?![0-9]|{_OR_MORE}){_CLAUSE_ENDS}")
STAR = _rx(r"\*")
OPEN, CLOSE = _rx(r"\("), _rx(r"\)")
SEVERAL_ROLLS = _rx(rf"{_SAID} ?(?:x|#|times|veces|cops|vegades) ?(?=[0-9]* ?d)")

SHORT_KEEP = _rx(rf"(k ?h|k ?l|k|dh|dl|(?<=[0-9])d(?=[0-9]))(?![a-qs-z]){_COUNT}")
LONG_KEEP = _rx(
    rf"(?:{_JOIN}(?:(?P<keep>{_KEEP})|(?P<drop>{_DROP}|{_MINUS}|without|sin|sense)) ?)?{_THE}(?:{_SAID} )?(?:{_DIE} )?"
    rf"(?:{_HIGH}|(?P<low>{_LOW})){_END}{_COUNT}(?: {_DIE}\b)?"
)
PLAIN_KEEP = _rx(rf"(?:{_KEEP}|({_DROP})) ?{_N}")

AGAIN = _rx(rf"{_JOIN}(?:({_REROLL})|rep|ro|rr|r) ?{_THE}")
SOME_DICE = _rx(rf"(?:{_SAID}|an?) (?:{_DIE}|{_MISSES}|of|de|times|veces|cops|vegades)\b")
MISSES, HITS = _rx(rf"{_MISSES}\b"), _rx(rf"{_HITS}\b")
LOWEST_FACES = _rx(
    r"(?<=[a-z] )1(?:-| (?:to|a|al) )([2-9])\b(?![+d])"
    r"| ?(?:1(?:'?s)?|ones|unos|uns)(?:, ?| (?:y|i|and|o|or) )(?:los |els )?(2(?:'?s)?|twos|doses|dosos)\b(?!\+)"
)
"""`1-3` and `1s and 2s`. The highest is captured."""
FACES = _rx(rf"({_PLURAL})")
FACE = _rx(rf"{_N}(?![0-9]|d[0-9])")
ONCE = _rx(r"(?:once|una vez|un cop|una vegada)\b")

TOTAL = _rx(r"(?:total|suma|sum)" + _END)
BRACKETED = _rx(rf"\({_N}\+\)")
COMPARED = _rx(rf"{_LEAD}(> ?=|=>|≥|< ?=|=<|≤|!=|==|>|<|=) ?(-?[0-9]+)(?:\+(?= |$)(?! [0-9(d]))?")
SUFFIXED = _rx(rf"{_LEAD}{_SAID}(?:({_OR_MORE})|{_OR_LESS})")
_TARGET = rf"(?!(?:0*1(?:'?s)?|one|un[oa]?|ones|unos|uns)\b)({_PLURAL}|[0-9]+\b|{NUMBER_WORD})"
BARE_TARGET = _rx(
    rf"(?:[,:] ?)?(?:{_HITTING} {_ON} {_TARGET}(?![.,][0-9])"
    rf"|(?:{_HITTING} |(?:on|at|a) |tn ?|t(?=[0-9]\b)){_TARGET}(?![\"″”]){_CLAUSE_ENDS})"
)
"""`hits on 4`, `a seises` and `t4` are that number or more."""
TO_HIT = _rx(rf"{_HITTING}{_CLAUSE_ENDS}")
_MORE = r"(?:more|greater|higher|mayor(?:es)?|majors?|superior(?:es|s)?|mes gran|mas|mes)"
_LESS = r"(?:less|lower|fewer|menor(?:es|s)?|inferior(?:es|s)?|mes petit|menos|menys)"
_THAN = r"(?:than|que|de|a|to)"
WORDED = [
    (sign, _rx(rf"(?:{words}) {_SAID}(?![0-9+]|d[0-9]){_CLAUSE_ENDS}"))
    for sign, words in {
        ">=": rf"at least|al menos|almenys|como minimo|com a minim|(?:{_MORE}(?: than)? or? (?:equal|igual)"
        rf"|(?:equal(?: to)?|igual) or? {_MORE}) {_THAN}",
        "<=": rf"at most|como (?:mucho|maximo)|com a (?:molt|maxim)|(?:{_LESS}(?: than)? or? (?:equal|igual)"
        rf"|(?:equal(?: to)?|igual) or? {_LESS}) {_THAN}",
        ">": rf"over|above|por encima de|per (?:sobre|damunt) de|{_MORE} {_THAN}",
        "<": rf"under|below|por debajo de|per sota de|{_LESS} {_THAN}",
        "=": r"exactly|exactamente|exactament|equals?(?: to)?|igual(?:es|s)? (?:a|que)",
    }.items()
]
"""Comparisons in words, each with its sign."""

STAGE = _rx(rf"{_JOIN}(?:(?:{_THEN} )?(?:({_SAVING})|{_WOUNDING})|{_THEN}){_END}")
"""A group is captured for a save."""
STAGE_TARGET = _rx(rf"(?:{_ON} |de )?{_TARGET}(?:{_OR_MORE}|{_CLAUSE_ENDS})")
NAMED_AFTER = _rx(rf"{_JOIN}(?:{_ON} )?{_N}\+ (?:({_SAVING})|{_WOUNDING})\b(?! (?:{_ON} )?[0-9]){_CLAUSE_ENDS}")
"""A stage with its target first: `3+ to wound`."""
NEXT_TARGET = _rx(rf"(?:(?:-?>|→|/) ?|{_JOIN}){_N}\+(?![0-9(d])")

COMMENT = re.compile(r"(?:[,;:.]| -+| ?//)? +(?=[^+\-*/^<>=!%)]|<[@:a])|[,;:.]?$| ?//|(?<=\+)(?=[a-z])")
"""The gap between a roll and the words after it."""
UNFINISHED = re.compile(r"[0-9 .,+\-]+$|[0-9]* ?d ?[0-9]|\([0-9d +\-]+\)?$|x ?[0-9]")
"""What is no comment, but a roll that went wrong."""
DOUBTFUL = re.compile(
    rf"\b[0-9]+\b|\b{_PLURAL}|\b[0-9]*d[0-9]|\b(?:{_REROLL}|{_KEEP}|{_DROP}|{_THEN}|{_SAVING})\b|\bexplo|\bk[hl]"
)
"""What makes unused words look like part of a roll."""
LABEL_FIRST = re.compile(r"([^\W\d][^#]*?)[ :,]+(?=[0-9]*d[0-9%]|[0-9]+ ?(?:dad|dau|dice))")
