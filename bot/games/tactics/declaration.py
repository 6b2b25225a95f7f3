"""The solo AI of 2GM Tactics, as the shared code sees it: advising at a real table, or simulating a board."""

from fractions import Fraction

from bot.games.tactics.play.advisor import ADVISOR
from bot.games.tactics.play.simulator import REPORTS, SIMULATOR
from bot.games.tactics.present import advisor_cards, advisor_log
from bot.games.tactics.present.lobby import SOLO_BATTLE
from bot.games.tactics.present.record import again_buttons
from bot.games.tactics.present.report import ADVISOR_REPORTER, SIMULATOR_REPORTER
from bot.games.tactics.present.simulator import cards as simulator_cards
from bot.games.tactics.present.simulator import log as simulator_log
from bot.games.tactics.rules.simulator.board import BoardSeat
from bot.play.declarations import AI, Declaration, Shares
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


DECLARATION = Declaration(
    kinds={ADVISOR: advisor_cards.status_card, SIMULATOR: simulator_cards.status_card},
    log_lines={**advisor_log.LOG_LINES, **simulator_log.LOG_LINES},
    positions={SIMULATOR: simulator_cards.final_position},
    sequels={
        ADVISOR: lambda game: again_buttons(game.state_of(ADVISOR).setup.scenario),
        SIMULATOR: lambda game: again_buttons(game.state_of(SIMULATOR).scenario),
    },
    dice_owners={"solo": solo_shares, "board": solo_shares},
    quick_starts={"solo": SOLO_BATTLE},
    reporters={ADVISOR: ADVISOR_REPORTER, SIMULATOR: SIMULATOR_REPORTER},
)
