"""What a table is waiting for and from whom, the steps on its card, and those that need not wait for a player."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from bot.engine.rules import SEATS
from bot.games.missions.rules.mission import FIRST_REVISION
from bot.games.missions.rules.procedure import Ending, Instruction, OnMap, Roles, Side, Stage, Task, Who
from bot.games.missions.rules.table.platoons import Location, Role, piece_id
from bot.games.missions.rules.table.roles import CompanyType, both_fortified, open_right
from bot.games.missions.rules.table.script import past_roles
from bot.games.missions.rules.table.state import MissionTable, Waiver
from bot.rules.caching import cached_by_identity

WAIVED_AT: dict[Stage, Waiver] = {Stage.INDEPENDENTS: "independents", Stage.MOVES: "recce"}


def in_turns(table: MissionTable) -> bool:
    """Whether a step that says who goes first hands over. A table from before that ruling does such steps together."""
    return not table.solo and table.revision > FIRST_REVISION


def waivers_on_offer(table: MissionTable) -> list[Waiver]:
    """Where either player can confirm the deployment for both, no list opens without its owner's word."""
    if not in_turns(table) or table.battle or table.verdict:
        return []
    ahead = {step.stage for step in table.script[table.step + 1 :] if step.first}
    offered = [waiver for stage, waiver in WAIVED_AT.items() if stage in ahead]
    return offered if table.procedure.has(Task.ALTERNATE) else [*offered, "reveal"]


def is_idle(table: MissionTable, seat: int, stage: Stage) -> bool:
    """Whether a player has nothing to do in their go. A named force answers for its independent teams."""
    force = table.forces[seat]
    waived = WAIVED_AT.get(stage) in force.waivers
    if stage is not Stage.INDEPENDENTS or not force.roster:
        return waived
    loose = [each for each in force.roster if each.role is not Role.PLATOON and each.post is Location.TABLE]
    if table.tabletop is None:
        return waived or not loose
    return all(table.placed(piece_id(seat, team)) for each in loose for team in each.alive)


class Ask(Enum):
    LISTS = auto()
    COMPANY = auto()
    DIE = auto()
    NAMED = auto()
    FORTIFICATIONS = auto()
    RIGHT = auto()
    DONE = auto()
    COUNT = auto()
    FINISHED_FIRST = auto()
    NIGHT = auto()
    TEAMS = auto()
    REVEAL = auto()
    WITHDRAWAL = auto()
    TURN = auto()
    TIME_UP = auto()
    LOSSES = auto()
    OVER = auto()


FIGHTING = (Ask.WITHDRAWAL, Ask.TURN, Ask.TIME_UP)
ROLLED_ON_ARRIVAL = (Task.ROLL_OFF, Task.WIND, Task.CURRENT, Task.RANDOM_DEPLOYMENT)

_ASKS = {
    Task.RESERVES: Ask.COUNT,
    Task.AMBUSH: Ask.COUNT,
    Task.ALTERNATE: Ask.FINISHED_FIRST,
    Task.NIGHT_ATTACK: Ask.NIGHT,
    Task.BOMBARDMENT: Ask.TEAMS,
    Task.REVEAL: Ask.REVEAL,
}
_LAST_ON_A_CARD = (Task.BOMBARDMENT, Task.REVEAL)


@dataclass(frozen=True, slots=True)
class Prompt:
    ask: Ask
    seats: tuple[int, ...]
    """Who has yet to act."""
    steps: tuple[Instruction, ...] = ()
    until: int = 0
    """The index in the `script` of the first step after this card."""
    goes: tuple[int, ...] = ()
    """If one of its steps is taken in turn: the seats, in their order."""


def seats_of(table: MissionTable, who: Who) -> tuple[int, ...]:
    match who:
        case Who.ATTACKER | Who.DEFENDER:
            return (table.seat_of(who.sides[0]),)
        case Who.WINNER:
            return (table.chooser,)
        case Who.LOSER:
            return (1 - table.chooser,)
        case Who.FIRST if table.battle:
            return (table.battle.first,)
    return SEATS


def is_fortified(table: MissionTable, seat: int) -> bool:
    company = table.forces[seat].company
    return company is not None and company.type is CompanyType.FORTIFIED


def applies(table: MissionTable, step: Instruction) -> bool:
    match step.task:
        case Task.FORTIFY:
            # Nobody declares a company against an airborne assault, so there the step is always recalled.
            return table.procedure.roles is Roles.AIRBORNE or any(is_fortified(table, seat) for seat in SEATS)
        case Task.PLACE_AMBUSH:
            defender = table.force_of(Side.DEFENDER)
            # The step outlasts the placing, so that the platoon can still be shifted, or fire.
            placed = table.edition > 1 and any(each.came_from is Location.AMBUSH for each in defender.roster)
            return bool(defender.ambush) or defender.platoons is None or placed
        case Task.RANDOM_DEPLOYMENT:
            attacker = table.force_of(Side.ATTACKER)
            return bool(attacker.first_wave) or attacker.platoons is None
        case Task.REVEAL:
            return any(force.secret for force in table.forces)
    return True


def actors(table: MissionTable, step: Instruction) -> tuple[int, ...]:
    """The seats that must confirm a step: none if it only informs."""
    if step.task in (Task.ASIDE, Task.ROLL_OFF, Task.CURRENT):
        return ()
    if step.task is Task.FORTIFY:
        return tuple(seat for seat in SEATS if is_fortified(table, seat))
    return seats_of(table, step.by)


def _goes(table: MissionTable, step: Instruction) -> tuple[int, ...]:
    if step.first is None or not in_turns(table):
        return ()
    return (table.seat_of(step.first), table.seat_of(step.first.other)) * step.rounds


def is_ready_to_reveal(table: MissionTable, seat: int) -> bool:
    return table.forces[seat].answered or "reveal" in table.forces[seat].waivers


def _ask_of(table: MissionTable, step: Instruction) -> Ask:
    ambush = table.procedure.ambush
    if (
        step.task is Task.AMBUSH
        and ambush
        and ambush.fewest == ambush.most
        and not table.force_of(Side.DEFENDER).roster
    ):
        return Ask.DONE
    return _ASKS.get(step.task, Ask.DONE)


def _parts_on_a_map(ask: Ask, own_ask: Ask, step: Instruction) -> bool:
    """Pieces are placed before or after a count, not on its card, and deployed before a patrol is lifted from them."""
    return (ask is Ask.COUNT) != (own_ask is Ask.COUNT) or step.on_map is OnMap.LIFT_PATROL


@cached_by_identity(8)
def _card(table: MissionTable) -> Prompt:
    """As many steps as the same players can confirm with one answer."""
    whole, steps = table.script, list[Instruction]()
    ask, seats, until, goes = Ask.DONE, tuple[int, ...](), table.step, tuple[int, ...]()
    for step in whole[table.step :]:
        if applies(table, step):
            own_ask, own_seats = _ask_of(table, step), actors(table, step)
            own_goes = _goes(table, step)
            other_players = seats and own_seats and (own_seats != seats or goes or own_goes)
            other_question = Ask.DONE not in (ask, own_ask) and own_ask is not ask
            apart = table.tabletop and seats and own_seats and _parts_on_a_map(ask, own_ask, step)
            if other_players or other_question or apart or (steps and step.task in ROLLED_ON_ARRIVAL):
                break
            steps.append(step)
            goes = goes or own_goes
            seats, ask = seats or own_seats, ask if own_ask is Ask.DONE else own_ask
        until += 1
        if steps and steps[-1].task in _LAST_ON_A_CARD:
            break
    if goes:
        seats = goes[table.go :][:1]
    elif ask is Ask.COUNT:
        seats = _yet_to_answer(table, seats)
    elif ask is Ask.REVEAL:
        seats = tuple(seat for seat in SEATS if table.forces[seat].secret and not is_ready_to_reveal(table, seat))
    return Prompt(ask, seats or SEATS, tuple(steps), until, goes)


def _yet_to_answer(table: MissionTable, seats: tuple[int, ...] = SEATS) -> tuple[int, ...]:
    return tuple(seat for seat in seats if not table.forces[seat].answered)


def _roles(table: MissionTable) -> tuple[Ask, tuple[int, ...]]:
    first, second = table.companies
    undeclared = tuple(seat for seat in SEATS if table.companies[seat] is None)
    if table.procedure.roles in (Roles.ALLIED, Roles.AIRBORNE, Roles.AGREED):
        return Ask.NAMED, SEATS
    if both_fortified(table.companies):
        return Ask.FORTIFICATIONS, _yet_to_answer(table)
    if table.procedure.roles is Roles.DIE:
        return Ask.DIE, undeclared
    if first and second:
        seat = open_right((first, second))
        return Ask.RIGHT, () if seat is None else (seat,)
    return Ask.COMPANY, undeclared


def endings_due(table: MissionTable) -> tuple[Ending, ...]:
    """The ways in which the battle can end at the start of this turn."""
    assert table.battle is not None
    side, turn = table.side_of(table.battle.active), table.battle.turn
    return tuple(ending for ending in table.procedure.endings if ending.on is side and turn >= ending.from_turn)


def prompt(table: MissionTable) -> Prompt:
    if table.score:
        return Prompt(Ask.OVER, ())
    if table.verdict:
        owing = (table.seat_of(table.verdict.winner),) if table.verdict.winner else SEATS
        return Prompt(Ask.LOSSES, tuple(seat for seat in owing if table.forces[seat].losses is None))
    if battle := table.battle:
        if any(ending.final for ending in endings_due(table)):
            return Prompt(Ask.TIME_UP, (battle.active,))
        return Prompt(Ask.WITHDRAWAL if battle.withdrawal_due else Ask.TURN, (battle.active,))
    if (step := table.script[table.step]).task is Task.LISTS:
        return Prompt(Ask.LISTS, _yet_to_answer(table), (step,), table.step + 1)
    if table.attacker is None:
        until = past_roles(table.script)
        return Prompt(*_roles(table), table.script[table.step : until], until)
    if table.saves_due:
        return Prompt(Ask.DONE, (table.seat_of(Side.DEFENDER),), (step,), table.step + 1)
    return _card(table)


def may_reveal_early(table: MissionTable, card: Prompt) -> tuple[int, ...]:
    """Outside a fair fight, the protocol suggests checking each list while its owner deploys."""
    if table.procedure.roles is Roles.DIE or card.ask not in (Ask.DONE, Ask.COUNT):
        return ()
    deploying = {seat for step in card.steps if step.stage is Stage.PLATOONS for seat in actors(table, step)}
    return tuple(seat for seat in card.seats if seat in deploying and table.forces[seat].secret)


StepTest = Callable[[Instruction], bool]


def on_card(table: MissionTable, seat: int | None, test: StepTest) -> bool:
    """Whether the current card has such a step, for this seat or for either."""
    card = prompt(table)
    if table.attacker is None or (card.goes and seat not in (None, *card.seats)):
        return False
    return any(test(step) and seat in (None, *actors(table, step)) for step in card.steps)


def has_reached(table: MissionTable, seat: int | None, test: StepTest) -> bool:
    """Whether such a step is on the current card or behind it. One taken in turn is, once this seat's go has come."""
    card = prompt(table)
    waiting = card.goes and seat not in (None, *card.goes[: table.go + 1])
    so_far = table.script[: table.step if waiting else max(table.step, card.until)]
    return table.attacker is not None and any(test(step) and seat in (None, *actors(table, step)) for step in so_far)


def laid_in_battle(table: MissionTable) -> bool:
    """Then the players are copying a position, and no zone says where a team stands."""
    return table.bearings.laid_at == len(table.script)
