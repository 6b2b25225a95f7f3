"""Steps 4 to 12: deployment, one card at a time."""

from collections.abc import Collection
from dataclasses import replace

from bot.engine.rules import SEATS
from bot.errors import Refusal
from bot.games.missions.rules.procedure import Light, Side, Stage, Task
from bot.games.missions.rules.table import battle, forces
from bot.games.missions.rules.table.bounds import MAX_TEAMS
from bot.games.missions.rules.table.prompt import Ask, Prompt, applies, is_ready_to_reveal, prompt
from bot.games.missions.rules.table.reports import Note, Report, Roll, StepsDone
from bot.games.missions.rules.table.reserves import Count, Muster, count
from bot.games.missions.rules.table.roles import Company, roll_off
from bot.games.missions.rules.table.state import MissionTable, Moved
from bot.games.missions.rules.table.waivers import is_idle
from bot.i18n import Domain
from bot.rules.dice.source import Dice

_ = Domain("battle")


def reach(table: MissionTable, place: int, reports: list[Report], dice: Dice) -> Moved:
    """Go to the first step from `place` on that applies, and roll what it rolls. After the last, start the battle."""
    whole, table = table.script, replace(table.unanswered(), go=0)
    while place < len(whole) and not applies(table, whole[place]):
        place += 1
    if place == len(whole):
        return battle.begin(table, reports, dice)
    table = replace(table, step=place)
    match whole[place].task:
        case Task.ROLL_OFF:
            roll = roll_off("choice", dice)
            return replace(table, chooser=roll.winner), [*reports, roll]
        case Task.RANDOM_DEPLOYMENT if platoons := table.force_of(Side.ATTACKER).first_wave:
            faces = tuple(dice.many(platoons))
            return forces.with_entries(table, table.seat_of(Side.ATTACKER), faces), [*reports, Roll("quadrants", faces)]
        case Task.WIND:
            return table, [*reports, Roll("wind", (dice.roll(6),))]
        case Task.CURRENT:
            return table, [*reports, Roll("current", (dice.roll(6),))]
    card = prompt(table)
    return _next_go(table, card, 0, reports, dice) if card.goes else (table, reports)


def _next_go(table: MissionTable, card: Prompt, start: int, reports: list[Report], dice: Dice) -> Moved:
    """Hand a step that is taken in turn to the next player who has something to do in it, or else go past it."""
    stage = next(step.stage for step in card.steps if step.first)
    for go, seat in enumerate(card.goes[start:], start):
        if not is_idle(table, seat, stage):
            return replace(table, go=go), reports
        reports = [*reports, Note("no-recce" if stage is Stage.MOVES else "no-independents", seat)]
    return reach(table, card.until, reports, dice)


def _finish(before: MissionTable, after: MissionTable, reports: list[Report], dice: Dice) -> Moved:
    """Complete the card that `before` was showing, and take `after` to the next step."""
    card, ambush = prompt(before), before.procedure.ambush
    tasks, defender = {step.task for step in card.steps}, before.seat_of(Side.DEFENDER)
    if Task.AMBUSH in tasks and ambush and after.forces[defender].platoons is None:
        after = after.with_force(defender, ambush=ambush.fewest)
    if Task.PLACE_AMBUSH in tasks:
        after = after.with_force(defender, ambush=0)
    stages = tuple(dict.fromkeys(step.stage for step in card.steps))
    reports = [StepsDone(stages), *reports]
    return _next_go(after, card, before.go + 1, reports, dice) if card.goes else reach(after, card.until, reports, dice)


def done(table: MissionTable, dice: Dice) -> Moved:
    return _finish(table, table, [], dice)


def finished_first(table: MissionTable, seat: int, dice: Dice) -> Moved:
    return _finish(table, replace(table, finished_first=seat), [Note("finished-first", seat)], dice)


def choose_night(table: MissionTable, night: bool, dice: Dice) -> Moved:
    note = Note("night-attack" if night else "day-attack", table.seat_of(Side.ATTACKER))
    return _finish(table, replace(table, light=Light.DAWN if night else Light.DAY), [note], dice)


def bombard(table: MissionTable, teams: int | None, dice: Dice) -> Moved:
    if teams is None or teams > MAX_TEAMS:
        raise Refusal(_.lazy("Give a number of teams from 0 to {most}.", most=MAX_TEAMS))
    return _finish(table, table, [Roll("bombardment", tuple(dice.many(teams)))] if teams else [], dice)


def count_force(table: MissionTable, seat: int, said: Muster) -> tuple[Company | None, Count]:
    """The force's company, as declared or else as said, and its numbers once the mission has checked them."""
    company = table.forces[seat].company or (Company(said.company) if said.company else None)
    said = replace(said, company=company.type if company else None)
    return company, count(table.procedure, table.side_of(seat), seat, said)


def muster(table: MissionTable, seat: int, said: Muster, dice: Dice) -> Moved:
    company, counted = count_force(table, seat, said)
    after = table.with_force(
        seat,
        answered=True,
        company=company,
        platoons=counted.platoons,
        reserves=counted.reserves,
        ambush=counted.ambush,
        first_wave=counted.deployed,
        gliders=counted.gliders,
    )
    after = forces.with_posts(after, seat, dict(said.posts))
    if set(prompt(table).seats) - {seat}:
        return after, [counted]
    return _finish(table, after, [counted], dice)


def reveal_own(table: MissionTable, seat: int) -> Moved:
    return table.with_force(seat, revealed=True), [Note("revealed", seat, table.forces[seat].seal)]


def ready_to_reveal(table: MissionTable, seats: tuple[int, ...], lost: Collection[str], dice: Dice) -> Moved:
    """Mark the seats ready, and open all lists once every owner is. A ready owner whose list is `lost` has none."""
    assert prompt(table).ask is Ask.REVEAL
    after, reports = table, list[Report]()
    for seat in SEATS:
        gone = table.forces[seat].secret and table.forces[seat].seal in lost
        if seat in seats:
            after = after.with_force(seat, answered=True, seal="" if gone else table.forces[seat].seal)
            reports.append(Note("no-list" if gone else "ready", seat))
        elif gone and is_ready_to_reveal(table, seat):
            after = after.with_force(seat, answered=False, waivers=())
            reports.append(Note("list-lost", seat))
    if any(after.forces[seat].secret and not is_ready_to_reveal(after, seat) for seat in SEATS):
        return after, reports
    reports = [report for report in reports if report not in (Note("ready", 0), Note("ready", 1))]
    for seat in SEATS:
        if after.forces[seat].secret:
            after, opened = reveal_own(after, seat)
            reports += opened
    return _finish(table, after, reports, dice)
