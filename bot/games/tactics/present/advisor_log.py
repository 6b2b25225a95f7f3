"""How the log reads for the advisor and the loose solo rolls."""

from typing import Any

from bot.games.tactics.present.advisor_cards import mark_text, shown
from bot.games.tactics.present.orders import attitude_title, working, wounded_verdict
from bot.games.tactics.present.record import battle_name
from bot.games.tactics.present.working import AIS, DIFFICULTIES, dashed
from bot.games.tactics.rules.advisor_state import Draw, Mark
from bot.games.tactics.rules.attitude import Ai, AttitudeRoll, Situation
from bot.games.tactics.rules.cards import NAME_LENGTH, GameCard, Role, Side
from bot.games.tactics.rules.names import SIDES
from bot.games.tactics.rules.setup import Difficulty
from bot.i18n import Domain, Listed
from bot.markup import quote
from bot.store.records import Event

_ = Domain("solo")


def card_in_log(logged: Any) -> str:
    return shown(GameCard(logged["key"], Role(logged["role"]), 0, logged["text"][:NAME_LENGTH]))


def _cards(logged: Any) -> Listed:
    return Listed(map(card_in_log, logged[:25]))


def roll_in_log(data: Any) -> AttitudeRoll:
    return AttitudeRoll(int(data["die"]), Situation(data["situation"]), bool(data["supply_broken"]), Ai(data["ai"]))


def _attitude(data: Any) -> str:
    roll = roll_in_log(data)
    return f"**{attitude_title(roll.attitude)}** · {working(roll, bool(data['typed']))}"


def _played(data: Any) -> str:
    if not data["played"]:
        return _("It played nothing and saved {ap} AP.", ap=int(data["ap"]))
    return _("It played {cards} and saved {ap} AP.", cards=_cards(data["played"]), ap=int(data["ap"]))


def _new(event: Event) -> str:
    data = event.data
    started = _(
        "Started a solo game: {side} against {ai}, {difficulty}, deck {piles}.",
        side=SIDES[Side(data["side"])],
        ai=AIS[Ai(data["ai"])],
        difficulty=DIFFICULTIES[Difficulty(data["difficulty"])],
        piles=dashed(data["piles"][:5]),
    )
    return f"{started} ⚑ {battle_name(data['scenario'])}" if data.get("scenario") else started


def _bid(event: Event) -> str:
    bids = {"yours": int(event.data["yours"]), "its": int(event.data["its"])}
    if event.data["ai_starts"]:
        return _("Bid {yours} against the AI's {its}. The AI starts.", **bids)
    return _("Bid {yours} against the AI's {its}. The player starts.", **bids)


def _turn(event: Event) -> str:
    data = event.data
    lines = [_("AI turn {turn}: {attitude}", turn=int(data["turn"]), attitude=_attitude(data))]
    if data["hand"]:
        hand = _cards(data["hand"])
        lines.append(
            _("Cards named: {cards}.", cards=hand)
            if data["draw"] == Draw.NAMED
            else _("Cards drawn: {cards}.", cards=hand)
        )
    if data["draw"] != Draw.ORDERS:
        lines.append(_played(data))
    return "\n".join(lines)


def _taken_back(event: Event) -> str:
    return _("Took back {card} as having no use.", card=_cards(event.data["cards"])) + "\n" + _played(event.data)


def marks(event: Event) -> str:
    units = event.data["units"]
    lines = [mark_text(Mark(unit["mark"]), f"#{int(unit['number'])} {card_in_log(unit)}") for unit in units[:10]]
    return "\n".join(lines) + " …" * (len(units) > 10)


def corrected(event: Event) -> str:
    ap, cards = int(event.data["ap"]), event.data["cards"]
    if cards:
        added = str(_cards(cards[:10])) + " …" * (len(cards) > 10)
        return _("Set the AI's AP to {ap} and added {cards}.", ap=ap, cards=added)
    return _("Set the AI's AP to {ap}.", ap=ap)


def _loose_attitude(event: Event) -> str:
    return _("Attitude: {attitude}", attitude=_attitude(event.data))


def _wounded(event: Event) -> str:
    results = ", ".join(f"{wounded_verdict(int(die))} (🎲 {int(die)})" for die in event.data["faces"][:10])
    if event.data["typed"]:
        return _("Wounded, with dice typed in: {results}", results=results)
    return _("Wounded: {results}", results=results)


def _choice(event: Event) -> str:
    data = event.data
    chosen = _("Chose option {face} of {sides}", face=int(data["face"]), sides=int(data["sides"]))
    return f"{chosen}: {quote(data['text'])}" if data["text"] else chosen


def _column(event: Event) -> str:
    return _("Rolled column {column}.", column=int(event.data["column"]))


LOG_LINES = {
    "solo.new": _new,
    "solo.bid": _bid,
    "solo.turn": _turn,
    "solo.take-back": _taken_back,
    "solo.mark": marks,
    "solo.correct": corrected,
    "solo.attitude": _loose_attitude,
    "solo.wounded": _wounded,
    "solo.choose": _choice,
    "solo.column": _column,
}
