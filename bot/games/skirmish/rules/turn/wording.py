"""The words that players use for orders, in our three languages. Case, accents and punctuation do not matter."""

import re
from dataclasses import dataclass
from functools import cache

from bot.games.skirmish.rules.turn.orders import TRIGGERS, Trigger
from bot.games.skirmish.rules.turn.state import Verb
from bot.games.skirmish.rules.turn.verbs import VERBS
from bot.matching import Names, fold


@dataclass(frozen=True, slots=True)
class Meaning:
    """Of the words that an order starts with: an action, a standing reaction or, with neither, too many things."""

    verb: Verb | None = None
    trigger: Trigger | None = None
    place: str = ""
    """Where it goes, unless the order says."""
    loose: bool = False
    """The words leave the pace open, so their player is told how they were taken."""


_PHRASES: dict[Meaning, str] = {
    Meaning("move"): (
        "walks, sneak, sneaks, creep, creeps, crawl, crawls, move carefully, moves carefully, move slowly, "
        "advance cautiously, advance carefully, moverse, muévete, se mueve, mueve con cautela, se mueve con cautela, "
        "muévete con cautela, avanza con cautela, avanza con cuidado, camina, caminar, anda, andar, arrástrate, "
        "moure's, mou-te, es mou, es mou amb cautela, mou amb cautela, avança amb cautela, avança amb compte"
    ),
    Meaning("move", loose=True): (
        "go, goes, advance, advances, head, heads, proceed, approach, get to, push, enter, drive, drives, "
        "ve, vete, va, ir, avanza, avanzar, dirígete, dirigirse, acércate, acercarse, entra, entrar, conduce, "
        "conducir, ves, anar, avança, avançar, dirigeix-te, acosta't, acostar-se, apropa't, condueix, conduir"
    ),
    Meaning("run"): (
        "sprint, sprints, dash, dashes, rush, rushes, hurry, move quickly, full speed, floor it, drive fast, correr, "
        "corred, mueve rápido, avanza rápido, ve corriendo, a la carrera, a toda velocidad, a fondo, mou ràpid, "
        "avança ràpid, ves corrent, correu, a tota velocitat, a fons"
    ),
    Meaning("move", place="cover", loose=True): (
        "take cover, takes cover, get into cover, get in cover, find cover, seek cover, a cubierto, ponte a cubierto, "
        "ponerse a cubierto, cúbrete, cubrirse, busca cobertura, a cobert, posa't a cobert, posar-se a cobert, "
        "cobreix-te"
    ),
    Meaning("move", place="back", loose=True): (
        "fall back, falls back, pull back, withdraw, withdraws, retrocede, retroceder, repliégate, replegarse, "
        "retrocedeix, retrocedir, replega't, replegar-se, recula"
    ),
    Meaning("run", place="back", loose=True): (
        "retreat, retreats, flee, run away, retírate, retirarse, retirada, huye, huir, retira't, retirar-se, "
        "fuig, fugir"
    ),
    Meaning("move-shoot"): (
        "advance and fire, advance and shoot, advance firing, advances firing, fire and move, fire on the move, "
        "mover y disparar, avanza y dispara, avanzar y disparar, avanza disparando, avanzar disparando, "
        "moure i disparar, avança i dispara, avançar i disparar, avança disparant, avançar disparant"
    ),
    Meaning("shoot"): (
        "open fire, opens fire, hold and fire, hold and shoot, stand and fire, stand and shoot, disparar, disparad, "
        "abre fuego, abrir fuego, haz fuego, tirar, obre foc, obrir foc, fes foc, dispareu"
    ),
    Meaning("assault"): "melee, asaltar, carga, cargar, a la carga, assaltar, carrega contra, carregar contra",
    Meaning("grenade"): (
        "lob a grenade, toss a grenade, lanzar una granada, lanzar granada, tira una granada, tirar una granada, "
        "tira granada, arroja una granada, llançar una granada, llençar una granada, llença una granada"
    ),
    Meaning("prone"): (
        "go to ground, hit the dirt, hit the deck, lies down, al suelo, túmbate, échate al suelo, a terra, estira't, "
        "ajeu-te, ajeure's"
    ),
    Meaning("stand"): "get up, gets up, levántate, levantarse, ponte de pie, en pie, aixeca't, aixecar-se, dempeus",
    Meaning("rally"): "recover, reanimar, reanimarse, reanímate, recupérate, reanima't, reanimar-se, es reanima",
    Meaning("hide"): "escóndete, se esconde, ocúltate, ocultarse, amagar-se, amaga't, s'amaga, ocultar-se",
    Meaning("spot"): "look for, looks for, search for, localizar, busca, buscar, localitzar",
    Meaning("first-aid"): "patch up, heal, heals, bandage, tend, atiende, atender, venda, atén, atendre, guareix",
    Meaning("reload"): (
        "reload weapon, reload your weapon, reload the weapon, recargar, recarga el arma, recargar el arma, "
        "recarregar, recarrega l'arma, recarregar l'arma"
    ),
    Meaning("wait"): (
        "hold position, hold your position, hold fire, hold your fire, stay, stay put, do nothing, esperar, quieto, "
        "quédate quieto, mantén la posición, mantener la posición, alto el fuego, quiet, queda't quiet, "
        "mantén la posició, mantenir la posició, alto el foc"
    ),
    Meaning("ram"): "embestir, arrolla, arrollar, envestir",
    Meaning("board"): "mount up, get on, get into, get aboard, montar, embarcar, súbete, muntar, munta",
    Meaning("dismount"): "get off, bail out, bajarse, bájate, desmonta, desmontar, desembarcar, apearse, desmuntar",
    Meaning(trigger="moves"): "watches, overwatch, keep watch, go on overwatch, stand watch, vigila, vigilar",
    Meaning(trigger="attacks"): (
        "returns fire, fire back, shoot back, devuelve el fuego, responde al fuego, respondre al foc, torna el foc"
    ),
    Meaning(trigger="acts"): "fires at will, dispara a discreción, dispara a discreció",
    Meaning(): "attack, attacks, engage, kill, ataca, atacar, mata, matar",
}
LONGEST_PHRASE = 5
"""In words."""


@cache
def meanings() -> Names[Meaning]:
    known = {meaning: [*phrases.split(", ")] for meaning, phrases in _PHRASES.items()}
    loose = {fold(phrase) for meaning, phrases in known.items() if meaning.loose for phrase in phrases}
    named = {
        Meaning(key): [
            each.name,
            key,
            *(alias for alias in each.aliases.split(", ") if fold(alias) not in {"", *loose}),
        ]
        for key, each in VERBS.items()
    }
    named |= {Meaning(trigger=key): [name] for key, (name, _meaning) in TRIGGERS.items()}
    return Names({meaning: [*named.get(meaning, ()), *known.get(meaning, ())] for meaning in named | known})


@cache
def continuations() -> frozenset[str]:
    """The words that make a longer phrase of an action's name, as `back` does of `shoot`."""
    names = {fold(name) for each in VERBS.values() for name in each.name.everywhere()}
    phrases = [
        fold(phrase)
        for each in (*_PHRASES.values(), *(each.aliases for each in VERBS.values()))
        for phrase in each.split(", ")
    ]
    longer = ((name, phrase) for name in names for phrase in (*phrases, *names) if phrase.startswith(f"{name} "))
    return frozenset(phrase.removeprefix(name).split()[0] for name, phrase in longer)


def _folded(phrases: str) -> frozenset[str]:
    return frozenset(map(fold, phrases.split(", ")))


THE_REST = _folded(
    "all, rest, the rest, everyone, everybody, everyone else, others, the others, todos, todas, resto, el resto, "
    "los demás, tots, totes, tothom, resta, la resta, els altres"
)
NEAREST = _folded(
    "nearest, closest, nearest enemy, closest enemy, enemy, anyone, más cercano, enemigo más cercano, enemigo, "
    "més proper, enemic més proper, enemic"
)
COVER_PLACE = _folded("cover, nearest cover, cubierto, cobertura, cobertura más cercana, cobert, cobertura més propera")
BACK = _folded("back, rear, atrás, retaguardia, enrere, rereguarda")

_THEN = r"(?:and then|and|then|y luego|y|luego|i després|i|després)"
_APART = rf"(?:^|[ ,]+)(?:{_THEN} )?"


def _ending(words: str) -> re.Pattern[str]:
    return re.compile(rf"{_APART}(?:{words})$", re.I)


COVER = _ending(r"(?:cover|cobertura) ?([0-3])(?:d6)?")
WITH = _ending(r"(?:with|using|con|amb) ([^,]+)")
PRONE = _ending(
    r"(?:go(?:es)? )?prone|(?:get|lie) down|hit the dirt|go to ground|cuerpo a tierra|t[uú]mbate|cos a terra|estira.t"
)
THROUGH = _ending(
    r"(?:even )?through (?:a friend|friends)|(?:aun |incluso )?a trav[eé]s de (?:un amigo|amigos)"
    r"|(?:fins i tot )?a trav[eé]s d.(?:un amic|amics)"
)
PAST = _ending(r"(?:past|pasando junto a|passant (?:a tocar de|vora)) ([^,]+)")
NOT_NEAREST = _ending(r"not (?:the )?nearest|no prioritari[o]?|no es el m[aá]s cercano|no [eé]s el m[eé]s proper")
CAREFULLY = _ending(r"carefully|cautiously|slowly|con cautela|con cuidado|amb cautela|amb compte")
FIRING = re.compile(
    rf"(?:^|,? (?:{_THEN} |while )?)(?:shoot(?:s|ing)?|fir(?:es?|ing)|open fire|dispar(?:ar?|ando|ant))(?: |$)", re.I
)
"""Between the place of a move and the target that it fires at."""
AND = re.compile(r"\s*[,&+]\s*| (?:and|y|i) ", re.I)
LEAD = re.compile(
    r"(?:(?:to|towards?|into|onto|for|on|at|in|up|over|behind|against|the|your|his|an?|al|als|hacia|hasta|para|en|na|"
    r"contra|sobre|tras|detr[aá]s del?|fins|cap|vers|darrere(?: del?)?|el|la|los|las|els|les) |l['’])",
    re.I,
)
"""A preposition or an article before a name."""
