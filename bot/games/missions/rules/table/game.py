"""A mission's table behind the interface that every game's rules offer."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from bot.engine.rules import SEATS, Awaited, GameResult, GameRules, MoveNotOpen, Offer, WrongSeat
from bot.errors import Refusal
from bot.games.missions.rules.forces.listed import ListedPlatoon
from bot.games.missions.rules.map.deployment import check_placed
from bot.games.missions.rules.map.ground import relaid
from bot.games.missions.rules.procedure import Side
from bot.games.missions.rules.table import answers, battle, firing, forces, setup
from bot.games.missions.rules.table.moves import (
    Answer,
    Bombard,
    CountForce,
    EnterScore,
    FireMove,
    ForceMove,
    Move,
    MoveReport,
    NameForce,
    Pass,
    PlanAhead,
    RecordLosses,
    SealList,
    SplitPlatoon,
)
from bot.games.missions.rules.table.platoons import Location, Phase, TeamKind
from bot.games.missions.rules.table.prompt import FIGHTING, Ask, prompt, waivers_on_offer
from bot.games.missions.rules.table.reports import Note
from bot.games.missions.rules.table.reserves import ForceNumbers
from bot.games.missions.rules.table.roles import COMPANIES
from bot.games.missions.rules.table.state import RECENT, MissionTable, Moved, known_platoons, platoons_seen_by
from bot.games.missions.rules.turn import ambuscade, assault, deploy, fire_plan, move_advice, preliminary, start
from bot.games.missions.rules.turn.phases import PHASES, TurnMove, entering, having_played, out_of_order
from bot.i18n import Text
from bot.matching import fold
from bot.rules.dice.source import Dice

TURN_SUGGESTIONS: dict[Phase, Callable[[MissionTable, int], Sequence[TurnMove]]] = {
    "start": start.suggestions,
    "moving": move_advice.suggestions,
    "shooting": fire_plan.suggestions,
    "assault": assault.suggestions,
}
"""The moves that each step of the turn proposes, the best first."""


class MissionRules(GameRules[MissionTable, Move, MoveReport]):
    """Until a card's pieces are on the map, by `Deploy` or by the map's commands, it cannot be left."""

    def awaited(self, state: MissionTable) -> list[Awaited]:
        card = prompt(state)
        if state.passed_to is None or state.score:
            return [Awaited(seat, card.ask.name.lower()) for seat in card.seats]
        return [Awaited(state.passed_to, Pass.name)]

    def legal_moves(self, state: MissionTable, seat: int) -> list[Offer[Move]]:
        if state.score:
            return []
        offers: list[Offer[Move]] = [
            Offer(name, [Answer(name, value) for value in options])
            for name, options in answers.open_answers(state, seat).items()
            if not (name == "turn" and (battle.in_last_turn(state) or battle.owed_withdrawal(state)))
        ]
        free = (*_set_up_suggestions(state, seat), *_platoon_suggestions(state, seat))
        offers += [Offer(moves[0].name, moves, parameter) for parameter, moves in free if moves]
        if not _allowed(lambda: check_placed(state)):
            offers = [each for each in offers if each.what not in answers.LEAVING_A_CARD]
        placings = deploy.suggestions(state, seat)
        offers += [Offer(deploy.Deploy.name, placings, "platoons")] if placings else []
        return [*turn_offers(state, seat), *offers]

    def apply(self, state: MissionTable, seat: int, move: Move, dice: Dice) -> tuple[MissionTable, MoveReport]:
        if isinstance(move, Pass):
            return _pass(state, seat, move), MoveReport()
        if isinstance(move, TurnMove):
            return _play(state, seat, move, dice)
        if isinstance(move, FireMove):
            return firing.apply(state, seat, move, dice)
        after, reports = setup.with_pledges(_make(state, seat, move, dice), dice)
        if (after.step, after.go) > (state.step, state.go) and not after.verdict:
            check_placed(state)
        return with_news(state, (relaid(state, after), reports)), MoveReport(reports)

    def view(self, state: MissionTable, seats: Sequence[int]) -> MissionTable:
        seen = state
        for seat, force in enumerate(state.forces):
            if seat not in seats and (force.roster or force.pledged or force.waivers):
                if (known := known_platoons(state, seat)) != force.roster:  # The same table keeps what is cached.
                    seen = seen.with_force(seat, roster=known)
                if state.battle is None:
                    # The card for opening the lists shows who is not waited for.
                    shown = "reveal" in force.waivers and prompt(state).ask is Ask.REVEAL
                    seen = seen.with_force(seat, pledged=None, waivers=("reveal",) if shown else ())
        return seen

    def result(self, state: MissionTable) -> GameResult | None:
        return state.score.result(state.seat_of(Side.ATTACKER)) if state.score else None


RULES = MissionRules()


def card_of(table: MissionTable) -> object:
    """Equal for two tables that are on the same step of the set-up, the same turn or the same result."""
    ask = prompt(table).ask
    turn = table.battle and table.battle.elapsed
    return table.mission, table.step, table.go, turn, table.verdict, table.score, None if ask in FIGHTING else ask


def with_news(before: MissionTable | None, moved: Moved) -> MissionTable:
    """The table with the reports on its card. A pass lasts until the card changes, or whom it asks."""
    table, reports = moved
    if before is None or card_of(before) != card_of(table):
        return replace(table, news=tuple(reports), recent=(), passed_to=None, note="")
    if prompt(before).seats != prompt(table).seats:
        table = replace(table, passed_to=None, note="")
    return replace(table, recent=(*table.recent, *reports)[-RECENT:])


def turn_offers(table: MissionTable, seat: int) -> list[Offer[Move]]:
    """The step that the turn has reached, or else the next one that has anything to propose."""
    if table.battle is None or table.verdict or table.battle.active != seat or not table.forces[seat].roster:
        return []
    steps = PHASES[PHASES.index(table.battle.phase) : None if prompt(table).ask is Ask.TURN else 1]
    proposals = (TURN_SUGGESTIONS[each](table, seat) for each in steps if each in TURN_SUGGESTIONS)
    moves = next(filter(None, proposals), ())
    return [Offer(moves[0].name, moves, "plan")] if moves else []


def objections_to(table: MissionTable, seat: int, move: TurnMove) -> list[Text]:
    """What it breaks of our rules. None of that stops `apply`, since special rules are the players'."""
    early = start.skipped_morale(table) if move.phase not in (None, "start") else ()
    return [*out_of_order(table, seat, move.phase), *early, *move.objections(table, seat)]


def _play(table: MissionTable, seat: int, move: TurnMove, dice: Dice) -> tuple[MissionTable, MoveReport]:
    if table.verdict or (move.phase and table.battle is None):
        raise MoveNotOpen
    if move.phase == "start" and not start.suggestions(table, seat):
        raise WrongSeat([1 - seat]) if start.suggestions(table, 1 - seat) else MoveNotOpen
    after, beats = move.play(entering(table, seat, move.phase), seat, dice)
    after = having_played(after, seat, move)
    if not start.company_broke(beats):
        return after, MoveReport(beats=beats)
    after, reports = battle.company_broke(after, table.side_of(seat))
    return with_news(table, (after, reports)), MoveReport(reports, beats=beats)


def _make(
    table: MissionTable,
    seat: int,
    move: Answer | PlanAhead | SealList | CountForce | Bombard | EnterScore | ForceMove,
    dice: Dice,
) -> Moved:
    match move:
        case Answer():
            return answers.answer(table, seat, move, dice)
        case PlanAhead():
            return _plan(table, seat, move, dice)
        case SealList(fingerprint, plan, lost):
            return setup.seal(setup.plan(table, seat, plan.company, plan.waivers), seat, fingerprint, lost=lost)
        case CountForce():
            answers.require_seat(table, move.name, seat)
            return setup.take_count(table, seat, _numbers_said(table, seat, move), dice)
        case Bombard(teams):
            answers.require_seat(table, move.name, seat)
            return setup.bombard(table, teams, dice)
        case EnterScore(claim):
            return battle.settle(table, claim)
    moved = _change_force(table, seat, move)
    forces.check_may_change(table)
    return moved


def _plan(table: MissionTable, seat: int, move: PlanAhead, dice: Dice) -> Moved:
    """It makes no report while it stays secret."""
    if not setup.may_plan(table, seat):
        raise MoveNotOpen
    after, reports = setup.with_pledges((setup.plan(table, seat, move.company, move.waivers), []), dice)
    return after, reports or ([] if prompt(after) == prompt(table) else [Note("planned", seat)])


def _numbers_said(table: MissionTable, seat: int, move: CountForce) -> ForceNumbers:
    return move.said if move.picked is None else forces.by_name(table, seat, move.picked, move.said)


def _pass(table: MissionTable, seat: int, move: Pass) -> MissionTable:
    other = 1 - seat
    if table.score or table.solo:
        raise MoveNotOpen
    if [each.seat for each in RULES.awaited(table)] == [other]:
        raise WrongSeat([other])
    return replace(table, passed_to=None if prompt(table).seats == (other,) else other, note=move.note)


def _change_force(table: MissionTable, seat: int, move: ForceMove) -> Moved:
    match move:
        case NameForce(platoons):
            return forces.enlist(table, seat, platoons)
        case SplitPlatoon(platoon, teams, into):
            whole = firing.among(table.forces[seat].roster, platoon)
            if not (teams and {team.id for team in whole.alive}.issuperset(teams)):
                raise MoveNotOpen
            return forces.split(table, seat, whole, teams, into)
        case RecordLosses(owner, platoon, teams):
            return forces.take_losses(table, owner, firing.among(platoons_seen_by(table, seat, owner), platoon), teams)


_Suggestions = Iterator[tuple[str, Sequence[Move]]]
"""Moves of one kind, after the name of their free field."""

_PLATOONS = 8
_KINDS = (TeamKind.INFANTRY, TeamKind.INFANTRY, TeamKind.GUN, TeamKind.TANK)


def _allowed(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except Refusal:
        return False
    return True


def _counts(table: MissionTable, seat: int) -> Iterator[CountForce]:
    """By name if that can be done: none, half or all but two of the platoons go into reserve."""
    ids = [each.id for each in table.forces[seat].roster if each.counts]
    for kept in sorted({len(ids), len(ids) // 2, 2}) if ids else ():
        yield from (
            CountForce(ForceNumbers(0), {Location.RESERVE: ids[kept:], Location.AMBUSH: ids[:n]}) for n in (0, 1)
        )
    yield CountForce(ForceNumbers(_PLATOONS))
    if table.procedure.airborne and table.side_of(seat) is Side.ATTACKER:
        yield CountForce(ForceNumbers(_PLATOONS, gliders=(3,)))


def _set_up_suggestions(table: MissionTable, seat: int) -> _Suggestions:
    def checks_out(move: CountForce) -> bool:
        return _allowed(lambda: setup.count_force(table, seat, _numbers_said(table, seat, move)))

    if _allowed(lambda: setup.check_may_seal(table, seat, lost=False)):
        yield "fingerprint", [SealList("ab"[seat] * 64)]
    if setup.asks_company(table, seat):
        yield "company", [PlanAhead(company) for company in COMPANIES.values()]
    if offered := waivers_on_offer(table):
        yield "waivers", [PlanAhead(waivers=()), PlanAhead(waivers=offered)]
    if seat in answers.seats_for(table, CountForce.name):
        yield "said", [each for each in _counts(table, seat) if checks_out(each)]
    if seat in answers.seats_for(table, Bombard.name):
        yield "teams", [Bombard(12), Bombard(0)]
    yield "plan", preliminary.suggestions(table, seat)
    yield "target", ambuscade.suggestions(table, seat)
    if _allowed(lambda: _pass(table, seat, Pass())):
        yield "note", [Pass()]


def _unused_names(table: MissionTable, seat: int) -> Iterator[str]:
    """`A1`, `A2`…, but none that begins the name of a platoon beside it."""
    taken = [fold(each.name) for owner in (SEATS if table.solo else [seat]) for each in table.forces[owner].roster]
    names = (f"{'AB'[seat]}{number}" for number in count(len(taken) + 1))
    return (name for name in names if not any(each.startswith(fold(name)) for each in taken))


def _platoon_suggestions(table: MissionTable, seat: int) -> _Suggestions:
    if table.verdict:
        return
    roster = table.forces[seat].roster
    room, names = forces.within_limits([*(len(each.teams) for each in roster), 1]), _unused_names(table, seat)
    if not forces.in_play(table, seat):
        yield "platoons", [NameForce([ListedPlatoon(next(names), (kind,) * 2) for kind in _KINDS])]
    elif room:
        yield "platoons", [NameForce([ListedPlatoon(next(names), _KINDS[:1])])]
    divisible = [each for each in roster if room and each.alive and each.teams[1:]]
    yield "teams", [SplitPlatoon(each.id, [each.alive[-1].id], next(names)) for each in divisible[:1]]
    own, enemies = firing.in_action(table, seat, seat), firing.in_action(table, seat, 1 - seat)
    sides = ((seat, own), (1 - seat, enemies))
    yield "teams", [RecordLosses(owner, each.id, 1) for owner, platoons in sides for each in platoons]
    yield from firing.suggestions(table, seat)
