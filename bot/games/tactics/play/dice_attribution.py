"""Which of a solo game's dice and results are the player's, and which the AI's."""

from fractions import Fraction

from bot.games.tactics.play.simulator import REPORTS
from bot.games.tactics.rules.simulator.state import BoardSeat
from bot.play.declarations import AI, Shares
from bot.store.records import Event


def solo_shares(event: Event, _previous: Event | None) -> Shares:
    """Only the d10 that the log shows. The other dice of a solo game draw cards or choose among equals."""
    data = event.data
    faces = data["faces"] if event.action == "solo.wounded" else [data["die"]] if "die" in data else []
    shares = Shares([(AI, 10, int(face)) for face in faces], typed=bool(data.get("typed")))
    for report in REPORTS.validate_python(data.get("reports", ())):
        own, other = (AI, event.user_id) if report.seat is BoardSeat.AI else (event.user_id, AI)
        shares.dice.extend((owner, 10, face) for owner, face in ((own, report.die), (other, report.flak)) if face)
        if report.die and report.need:
            shares.results.append((own, Fraction(11 - report.need, 10), report.die >= report.need))
    return shares
