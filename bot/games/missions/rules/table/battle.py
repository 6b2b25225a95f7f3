"""Steps 13 and 14: the turns, what each one rolls, and the end of the battle."""

from dataclasses import replace

from bot.errors import Refusal
from bot.games.missions.rules.map import objectives
from bot.games.missions.rules.map.objectives import OBJECTIVE_TURNS, survey
from bot.games.missions.rules.procedure import (
    Arrival,
    FirstRoll,
    Instruction,
    Light,
    Reserves,
    Scatter,
    Side,
    Task,
    Who,
)
from bot.games.missions.rules.table import forces
from bot.games.missions.rules.table.bounds import MAX_PLATOONS, MAX_TURNS
from bot.games.missions.rules.table.claims import complete_claim, counted_losses, forgiven
from bot.games.missions.rules.table.platoons import Location, held, is_destroyed
from bot.games.missions.rules.table.prompt import endings_due, prompt, seats_of
from bot.games.missions.rules.table.reports import (
    DAWN_BREAKS,
    GLIDER_FINDS_ZONE,
    GliderLanding,
    Lost,
    Note,
    Purpose,
    Report,
    Roll,
    TurnBegan,
    Verdict,
    Withdrawal,
)
from bot.games.missions.rules.table.reserves import bring_on, dice_due
from bot.games.missions.rules.table.roles import roll_off
from bot.games.missions.rules.table.scoring import (
    Claim,
    Losses,
    Score,
    by_losses,
    without_winner,
)
from bot.games.missions.rules.table.shooting import after_a_turn
from bot.games.missions.rules.table.state import Battle, MissionTable, Moved, is_kept
from bot.games.missions.rules.turn.morale import company_wavers
from bot.games.missions.rules.turn.phases import between_turns
from bot.i18n import Domain, Text
from bot.rules.dice.source import Dice

_ = Domain("battle")

DAWN_FROM = 3
WITHDRAWAL_TURNS = range(3, 8)


def fighting(table: MissionTable) -> Battle:
    assert table.battle is not None
    return table.battle


def begin(table: MissionTable, reports: list[Report], dice: Dice) -> Moved:
    rule = table.procedure.first_turn
    if isinstance(rule, Side):
        first = table.seat_of(rule)
    else:
        bonus = table.seat_of(Side.DEFENDER) if rule is FirstRoll.DEFENDER else table.finished_first
        roll = roll_off("first-turn", dice, bonus)
        first, reports = roll.winner, [*reports, roll]
    table = _with_early_losses(forces.dug_in(table))
    table, started = _start_turn(replace(table, step=len(table.script), battle=Battle(first)), dice)
    return table, reports + started


def _with_early_losses(table: MissionTable) -> MissionTable:
    """Morale leaves out what the Preliminary Bombardment and the Ambuscade have destroyed."""
    for seat, force in enumerate(table.forces):
        roster = (
            replace(each.with_teams(replace(team, lost_early=team.destroyed) for team in each.teams), morale_due=False)
            for each in force.roster
        )
        table = table.with_force(seat, roster=tuple(roster))
    return table


def in_last_turn(table: MissionTable) -> bool:
    """Whether the turn counter can go no further."""
    return fighting(table).elapsed + 1 == 2 * MAX_TURNS


def next_turn(table: MissionTable, dice: Dice) -> Moved:
    battle = fighting(table)
    if in_last_turn(table):
        raise Refusal(_.lazy("I count up to turn {most}. End the battle with `/mission score`.", most=MAX_TURNS))
    if owed := owed_withdrawal(table):
        raise Refusal(owed)
    table = after_a_turn(between_turns(table), battle.active)
    lifted = [Note("smoke-lifted", 1 - battle.active)] if fighting(table).smoke != battle.smoke else []
    table, reports = _start_turn(table.with_battle(elapsed=battle.elapsed + 1), dice)
    return table, [*reports, *lifted]


def _start_turn(table: MissionTable, dice: Dice) -> Moved:
    battle = fighting(table)
    table = table.with_battle(below_half=company_wavers(table, battle.active))
    reports: list[Report] = [TurnBegan(battle.turn, battle.active), *survey(table)]
    if not any(ending.final for ending in endings_due(table)):
        for part in (_dawn, _withdrawal, _reserves, _airborne):
            table, more = part(table, dice)
            reports += more
    return table, reports


def _dawn(table: MissionTable, dice: Dice) -> Moved:
    battle = fighting(table)
    first_roll = 2 * (DAWN_FROM - 1) + (table.side_of(battle.first) is Side.ATTACKER)
    if table.light is not Light.DAWN or battle.elapsed < first_roll:
        return table, []
    faces = tuple(dice.many(battle.elapsed - first_roll + 1))
    return replace(table, light=Light.DAY) if max(faces) >= DAWN_BREAKS else table, [Roll("dawn", faces)]


def _withdrawal(table: MissionTable, _dice: Dice) -> Moved:
    battle = fighting(table)
    defending = table.side_of(battle.active) is Side.DEFENDER
    if not (table.procedure.withdrawal and defending and battle.turn in WITHDRAWAL_TURNS):
        return table, []
    reports: list[Report] = [Note("objective-removed", battle.active)] if battle.turn in OBJECTIVE_TURNS else []
    if len(choices := objectives.removable(table)[1]) == 1:
        table, reports = objectives.remove(table, battle.active, choices[0])
    if not is_kept(table, battle.active):
        return replace(table, battle=replace(battle, withdrawal_due=True)), reports
    roster = table.forces[battle.active].roster
    present = [*held(roster, Location.TABLE), *held(roster, Location.AMBUSH)]
    table, counted = withdraw(table, sum(not is_destroyed(roster, each) for each in present))
    return table, reports + counted


def platoons_to_withdraw(table: MissionTable) -> list[forces.Transfer]:
    """The named platoons of which the defender must take one off in this turn."""
    seat = fighting(table).active
    return [each for each in forces.transfers(table, seat) if each.to is Location.WITHDRAWN and is_kept(table, seat)]


def owed_withdrawal(table: MissionTable) -> Text | None:
    """What Strategic Withdrawal has yet to take off the table before this turn can end."""
    if not table.procedure.withdrawal:
        return None
    if platoons_to_withdraw(table):
        return _.lazy("Before you end the turn, pick the platoon that withdraws. `/mission status` has the menu.")
    seat, choices = objectives.removable(table)
    if choices and seat == fighting(table).active:
        return _.lazy("Before you end the turn, pick the objective to take away. `/mission status` has the buttons.")
    return None


def _reserves(table: MissionTable, dice: Dice) -> Moved:
    battle = fighting(table)
    reserves, waiting = table.procedure.reserves_of(table.side_of(battle.active)), table.forces[battle.active].reserves
    if not (reserves and waiting and (reserves.arrival is Arrival.RESCUE or dice_due(reserves.arrival, battle.turn))):
        return table, []
    arrivals = bring_on(reserves, battle.turn, waiting, dice, battle.active)
    if reserves.scatter is Scatter.SCATTERED:
        table = forces.with_entries(table, battle.active, arrivals.entries)
    return table.with_force(battle.active, reserves=arrivals.left), [arrivals]


def next_reserve_roll(table: MissionTable, reserves: Reserves) -> tuple[int, int] | None:
    """The turn of a side's next roll, and its dice. None for reserves that need none, and once the battle is over."""
    if table.verdict:
        return None
    coming = 1
    if battle := table.battle:
        yet_to_play = battle.active == battle.first != table.seat_of(reserves.side)
        coming = battle.turn + (not yet_to_play)
    due = ((turn, dice_due(reserves.arrival, turn)) for turn in range(coming, coming + 3))
    return next(((turn, dice) for turn, dice in due if dice), None)


def _airborne(table: MissionTable, dice: Dice) -> Moved:
    """The attacker's first move: the gliders land, and the platoons that are not in reserve come on."""
    battle, seat = fighting(table), table.seat_of(Side.ATTACKER)
    force = table.forces[seat]
    if not (table.procedure.airborne and battle.turn == 1 and battle.active == seat and force.platoons):
        return table, []
    reports: list[Report] = []
    astray = list[int]()
    for platoon, gliders in enumerate(force.gliders, 1):
        search = dice.roll(6)
        found = search >= GLIDER_FINDS_ZONE
        astray += [] if found else [platoon]
        reports.append(GliderLanding(platoon, search, tuple(dice.many(gliders)) if found else ()))
    if force.first_wave:
        reports.append(Roll("first-wave", tuple(dice.many(force.first_wave))))
    missed = {
        each.id: Location.RESERVE
        for place, each in enumerate(held(force.roster, Location.GLIDERS), 1)
        if place in astray
    }
    table = forces.with_posts(table, seat, missed)
    return table.with_force(seat, reserves=force.reserves + len(astray), gliders=()), reports


def withdraw(table: MissionTable, platoons: int) -> Moved:
    """Strategic Withdrawal, given the defender's platoons on the table."""
    battle = fighting(table)
    step = Withdrawal(platoons, battle.delay)
    delay, withdrawn = 0 if step.withdraws else battle.delay + 1, min(battle.withdrawn + step.withdraws, MAX_PLATOONS)
    battle = replace(battle, delay=delay, withdrawn=withdrawn, withdrawal_due=False)
    return replace(table, battle=battle), [step]


def spring_ambush(table: MissionTable) -> Moved:
    seat = table.seat_of(Side.DEFENDER)
    return table.with_force(seat, ambush=table.forces[seat].ambush - 1), [Note("ambush-sprung", seat)]


def floating_moves(table: MissionTable) -> dict[str, int]:
    """How the attacker can change the floating reserve in their own turn: a platoon leaves it, or returns to it.

    A named force does this platoon by platoon.
    """
    force = table.force_of(Side.ATTACKER)
    if not table.procedure.landing or fighting(table).active != table.attacker or force.roster:
        return {}
    return {key: by for key, by in {"out": -1, "back": 1}.items() if 0 <= force.reserves + by <= (force.platoons or 0)}


def change_floating(table: MissionTable, by: int) -> Moved:
    seat = table.seat_of(Side.ATTACKER)
    note = Note("refloated" if by > 0 else "embarked", seat)
    return table.with_force(seat, reserves=table.forces[seat].reserves + by), [note]


def rolls_on_offer(table: MissionTable) -> tuple[Purpose, ...]:
    """The rolls that this turn may need, for as many platoons, craft or teams as the players see on the table."""
    battle, offered = fighting(table), list[Purpose]()
    attacking = table.side_of(battle.active) is Side.ATTACKER
    if table.light is not Light.DAY:
        offered.append("visibility")
    if table.procedure.landing and attacking:
        offered += ["drift", "craft"]
    if attacking and any(isinstance(report, GliderLanding) and report.runs for report in table.news):
        offered.append("crash")
    return tuple(offered)


def roll_for(table: MissionTable, purpose: Purpose, count: int, dice: Dice) -> Moved:
    return table, [Roll(purpose, tuple(dice.many(count)))]


def reminders(table: MissionTable) -> tuple[Instruction, ...]:
    """The instructions to recall now: those for the active side's first turn, or for the start of the battle."""
    battle, procedure = fighting(table), table.procedure
    # Where the first turn is rolled for, the roll's report already says who starts.
    recalled = (Task.REMIND, Task.FIRST_TURN) if isinstance(procedure.first_turn, Side) else (Task.REMIND,)
    return tuple(
        step
        for step in (*procedure.steps, *procedure.reminders)
        if step.task in recalled
        and battle.turn == 1
        and (battle.elapsed == 0 if step.by is Who.BOTH else battle.active in seats_of(table, step.by))
    )


def end(table: MissionTable, winner: Side | None) -> Moved:
    """The score follows at once where the table has counted the losses that give it."""
    table = table.with_force(0, losses=None).with_force(1, losses=None)
    table, reports = replace(table, verdict=Verdict(winner), score=None), list[Report]([Verdict(winner)])
    for seat in prompt(table).seats:
        if (lost := counted_losses(table, seat)) is not None:
            table, more = report_losses(table, seat, Losses(lost, bool(forgiven(table, seat))))
            reports += more
    return table, reports


def company_broke(table: MissionTable, side: Side) -> Moved:
    after, reports = end(table, side.other)
    return after, [Note("broke", table.seat_of(side)), *reports]


def report_losses(table: MissionTable, seat: int, losses: Losses) -> Moved:
    assert table.verdict is not None
    winner, table = table.verdict.winner, table.with_force(seat, losses=losses)
    if prompt(table).seats:
        return table, [Lost(seat, losses)]
    if winner:
        return conclude(table, by_losses(winner, losses))
    attacker, defender = (table.force_of(side).losses or losses for side in Side)
    return conclude(table, without_winner(attacker, defender))


def conclude(table: MissionTable, score: Score) -> Moved:
    return replace(table, verdict=Verdict(score.winner), score=score), [score]


def settle(table: MissionTable, claim: Claim) -> Moved:
    """End the game as typed, at any stage, or correct its score. It may raise `AmbiguousClaim`."""
    table, claim = complete_claim(table, claim)
    winner, score = claim.winner if isinstance(claim.winner, Side) else None, claim.score(table.procedure)
    after, reports = conclude(table, score) if score else end(table, winner)
    return after, [*([Note("broke", table.seat_of(winner.other))] if winner and claim.broke else []), *reports]
