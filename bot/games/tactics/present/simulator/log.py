"""The battle in the game's log."""

from bot.games.tactics.play.simulator import REPORTS
from bot.games.tactics.present.advisor_log import roll_in_log
from bot.games.tactics.present.record import battle_name
from bot.games.tactics.present.simulator.cards import attitude_line, result_line
from bot.games.tactics.present.simulator.words import (
    HEADQUARTERS,
    SEAT_NAMES,
    SETTING_NAMES,
    Cards,
    fitted,
    report_lines,
    where,
)
from bot.games.tactics.present.working import AIS, ATTITUDES, DIFFICULTIES, attitude_working, order_text
from bot.games.tactics.rules.attitude import Ai
from bot.games.tactics.rules.cards import Effect, GameCard, Role, Side, Type
from bot.games.tactics.rules.decisions import Tie
from bot.games.tactics.rules.names import SIDES
from bot.games.tactics.rules.setup import Difficulty, Square
from bot.games.tactics.rules.simulator.board import BoardSeat, Cause
from bot.games.tactics.rules.simulator.corrections import Fix
from bot.games.tactics.rules.simulator.requests import named
from bot.i18n import Domain
from bot.store.records import Event, Json

_ = Domain("board")

_ROOM = 3000


def _cards(data: Json) -> Cards:
    return {
        each["key"]: GameCard(
            each["key"], Role(each["role"]), 0, each["text"], effect=Effect(each["effect"]) if each["effect"] else None
        )
        for each in data["cards"]
    }


def _ending(data: Json) -> list[str]:
    return (
        [f"**{result_line(BoardSeat(data['winner']), Cause(data.get('cause', Cause.HQ)))}**"]
        if data.get("winner")
        else []
    )


def _deeds(data: Json) -> list[str]:
    lines = report_lines(REPORTS.validate_python(data["reports"]), _cards(data), ties=True)
    return [*fitted(lines, _ROOM), *_ending(data)]


def _ai_turn(data: Json) -> list[str]:
    if "turn" not in data:
        return _ending(data)
    roll = roll_in_log(data)
    title = attitude_line(int(data["turn"]), ATTITUDES[roll.attitude])
    ties = [Tie(int(sides), int(face)) for sides, face in data.get("order", ())]
    return [f"**{title}** · {attitude_working(roll)}", *([order_text(ties)] if ties else []), *_deeds(data)]


def _new(event: Event) -> str:
    data = event.data
    started = _(
        "Started a battle on the board. Side: {side} · {ai} · {difficulty}",
        side=SIDES[Side(data["side"])],
        ai=AIS[Ai(data["ai"])],
        difficulty=DIFFICULTIES[Difficulty(data["difficulty"])],
    )
    return f"{started} · {battle_name(data['scenario'])}" if data.get("scenario") else started


def _bid(event: Event) -> str:
    data = event.data
    return "\n".join(
        [_("Bid {yours} against the AI's {its}.", yours=int(data["yours"]), its=int(data["its"])), *_ai_turn(data)]
    )


def _act(event: Event) -> str:
    return "\n".join(_deeds(event.data))


def _end(event: Event) -> str:
    return "\n".join([_("Ended the turn."), *_ai_turn(event.data)])


def _reshuffle(event: Event) -> str:
    return _("Ran out of cards and reshuffled.")


def _concede(event: Event) -> str:
    return _("Ran out of cards and accepted defeat.")


def _rule(event: Event) -> str:
    data = event.data
    return "⚙️ " + _(
        "Setting changed. {setting}: {value}", setting=SETTING_NAMES[data["setting"]], value=int(data["value"])
    )


def _correct(event: Event) -> str:
    data = event.data
    seat, card = BoardSeat(data["seat"]), next(iter(_cards(data).values()), None)
    piece = str(named(card) if card else HEADQUARTERS[seat])
    values = {
        "piece": f"{piece} ({SEAT_NAMES[seat]})" if card and card.type is not Type.TERRAIN else piece,
        "side": SEAT_NAMES[seat],
        "amount": int(data["amount"] or 0),
        **{name: where(Square(*map(int, data[name]))) or "★" if data[name] else "" for name in ("square", "to")},
    }
    line = {
        Fix.PLACE: _("Correction: placed {piece} at {square}.", **values),
        Fix.MOVE: _("Correction: moved {piece} from {square} to {to}.", **values),
        Fix.WOUND: _("Correction: −{amount} life for {piece} at {square}.", **values),
        Fix.HEAL: _("Correction: +{amount} life for {piece} at {square}.", **values),
        Fix.REMOVE: _("Correction: removed {piece} from {square}.", **values),
        Fix.POINTS: _("Correction: AP set to {amount} ({side}).", **values),
    }[Fix(data["fix"])]
    return "\n".join([f"✏️ {line}", *_ending(data)])


LOG_LINES = {
    "board.new": _new,
    "board.bid": _bid,
    "board.act": _act,
    "board.end": _end,
    "board.reshuffle": _reshuffle,
    "board.concede": _concede,
    "board.rule": _rule,
    "board.correct": _correct,
}
