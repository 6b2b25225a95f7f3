"""Steps 1 to 12: the seats, the sealed lists, who attacks, and deployment one card at a time."""

from collections.abc import Collection
from dataclasses import replace

from bot.engine.rules import SEATS
from bot.errors import Refusal
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.club.design import ClubMission
from bot.games.missions.rules.mission import REVISION, Mission
from bot.games.missions.rules.procedure import Light, Roles, Side, Stage, Task
from bot.games.missions.rules.table import battle, forces
from bot.games.missions.rules.table.bounds import MAX_TEAMS
from bot.games.missions.rules.table.prompt import (
    Ask,
    Prompt,
    applies,
    is_idle,
    is_ready_to_reveal,
    prompt,
    waivers_on_offer,
)
from bot.games.missions.rules.table.reports import BOMBARDMENT_HITS, Declared, Note, Report, Roll, StepsDone
from bot.games.missions.rules.table.reserves import Count, ForceNumbers, count
from bot.games.missions.rules.table.roles import Company, CompanyType, Decision, by_companies, by_die, roll_off
from bot.games.missions.rules.table.script import past_roles, script_of
from bot.games.missions.rules.table.state import (
    Force,
    HeadlessTable,
    MissionTable,
    Moved,
    Terms,
    Waiver,
    known_platoons,
)
from bot.games.missions.rules.turn.surprise import surprised
from bot.i18n import Domain
from bot.rules.dice.source import Dice

_ = Domain("battle")


def reach(table: MissionTable, place: int, reports: list[Report], dice: Dice) -> Moved:
    """Go to the first step from `place` on that applies, and roll what it rolls. After the last, start the battle."""
    whole, table = table.script, replace(table.unanswered(), go=0, saves_due=False)
    while place < len(whole) and not applies(table, whole[place]):
        place += 1
    if place == len(whole):
        return battle.begin(surprised(table), reports, dice)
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


def all_set(table: MissionTable, seat: int, dice: Dice) -> Moved:
    """Done, with nothing more for the set-up to wait for."""
    return _finish(table, plan(table, seat, None, waivers_on_offer(table)), [], dice)


def finished_first(table: MissionTable, seat: int, dice: Dice) -> Moved:
    return _finish(table, replace(table, finished_first=seat), [Note("finished-first", seat)], dice)


def choose_night(table: MissionTable, night: bool, dice: Dice) -> Moved:
    note = Note("night-attack" if night else "day-attack", table.seat_of(Side.ATTACKER))
    return _finish(table, replace(table, light=Light.DAWN if night else Light.DAY), [note], dice)


def bombard(table: MissionTable, teams: int | None, dice: Dice) -> Moved:
    if teams is None or teams > MAX_TEAMS:
        raise Refusal(_.lazy("Give a number of teams from 0 to {most}.", most=MAX_TEAMS))
    faces = tuple(dice.many(teams))
    reports: list[Report] = [Roll("bombardment", faces)] if faces else []
    if max(faces, default=0) < BOMBARDMENT_HITS:
        return _finish(table, table, reports, dice)
    # The bombardment is the last step on its card, and now has one of its own.
    return replace(table, step=prompt(table).until - 1, saves_due=True), reports


def count_force(table: MissionTable, seat: int, said: ForceNumbers) -> tuple[Company | None, Count]:
    """The force's company, as declared or else as said, and its numbers once the mission has checked them."""
    company = table.forces[seat].company or (Company(said.company) if said.company else None)
    said = replace(said, company=company.type if company else None)
    return company, count(table.procedure, table.side_of(seat), seat, said)


def take_count(table: MissionTable, seat: int, said: ForceNumbers, dice: Dice) -> Moved:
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


NO_MANS_LAND = "no-mans-land"
NO_TERMS = Terms()
_FORTIFIED = Company(CompanyType.FORTIFIED)


def new_table(
    mission_key: str, host: int | None, opponent: int | None, terms: Terms = NO_TERMS, club: ClubMission | None = None
) -> Moved:
    table = MissionTable(
        mission_key, (Force(host), Force(opponent)), revision=REVISION, terms=terms, club=club, edition=2
    )
    return replace(table, light=table.procedure.light), [Note("opened")]


def headless_table(mission: Mission) -> MissionTable:
    """The first state of any mission, with no players."""
    return HeadlessTable(
        mission.key,
        (Force(None), Force(None)),
        light=mission.procedure.light,
        revision=mission.revision,
        edition=2,
        given=mission,
        given_script=script_of(mission.procedure),
    )


def seat_user(
    table: MissionTable, seat: int, user: int | None, *, handed_over: bool = False, own_lists: Collection[str] = ()
) -> Moved:
    """A force's secrets go with its seat only if its player has `handed_over` both, and a league's list never does.

    `own_lists` are the fingerprints of the lists that the new player sealed in this game.
    """
    force, reports = table.forces[seat], list[Report]()
    if leaving := force.user:
        table = table.with_notes(lambda note: replace(note, user=note.user or leaving) if note.seat == seat else note)
    if not handed_over or force.handed_in:
        table = table.with_force(seat, roster=known_platoons(table, seat))
        # An open seat keeps its seal, so that nobody is rid of their list by leaving and coming back.
        if user and force.secret and force.seal not in own_lists:
            table, reports = _without_list(table, seat), [Note("list-withheld", seat)]
    table, returned = _with_own_list(table.with_force(seat, user=user, pledged=None, waivers=()), seat, own_lists)
    reports = returned or reports
    if user is None or table.solo:
        return table, [Note("both-sides" if user else "vacated", seat), *reports]
    return table, [Note("took-over" if leaving else "seated", seat), *reports]


def _without_list(table: MissionTable, seat: int) -> MissionTable:
    if (force := table.forces[seat]).handed_in:
        table = replace(table, lists_aside=(*table.lists_aside, force.seal)[-2:])
    return table.with_force(seat, seal="", answered=False, handed_in=False)


def _with_own_list(table: MissionTable, seat: int, own_lists: Collection[str]) -> Moved:
    """Give a player who comes back their league's list again, unless the lists have been opened."""
    own = next((each for each in table.lists_aside if each in own_lists), None)
    if own is None or all(step.task is not Task.REVEAL for step in table.script[table.step :]):
        return table, []
    table = replace(table, lists_aside=tuple(each for each in table.lists_aside if each != own))
    return hand_in(table.with_force(seat, revealed=False), seat, own)


def lists_step(table: MissionTable) -> int:
    return next(place for place, step in enumerate(table.script) if step.task is Task.LISTS)


def _past_sealing(table: MissionTable) -> bool:
    """Whether the players have told or placed anything that a new list could be written against."""
    following, placed = lists_step(table) + 1, bool(table.tabletop and table.tabletop.pieces)
    begun = table.step > following or (table.step == following and (table.go > 0 or placed))
    return begun or table.companies != (None, None) or table.verdict is not None


_LISTS_FIXED = _.lazy(
    "Lists are sealed in step 1, and this table is past it. To play with other lists, start anew with `/mission setup`."
)


def check_may_seal(table: MissionTable, seat: int, *, lost: bool) -> None:
    """Refuse once anything has followed the sealing, unless the list is sealed again because it was `lost`."""
    if (table.lists_fixed or _past_sealing(table)) and not (lost and table.forces[seat].secret):
        raise Refusal(_LISTS_FIXED)
    larger = table.procedure.roles is Roles.AGREED and table.attacker in (None, seat)
    if table.forces[seat].handed_in and not (larger or lost):
        raise Refusal(_.lazy("You handed this list in to the league, so it cannot be changed at the table."))
    if table.step < lists_step(table):
        raise Refusal(_.lazy("Name the attacker first: in this mission their list is 25% larger."))


def after_undo(now: MissionTable, earlier: MissionTable) -> MissionTable:
    """Nobody forgets what was said after the sealing, so from then on undo neither removes a seal nor allows one."""
    seals = [force.seal for force in now.forces]
    if now.solo or _past_sealing(earlier) or not (now.lists_fixed or (any(seals) and _past_sealing(now))):
        return earlier
    if any(seal and seal != force.seal for seal, force in zip(seals, earlier.forces, strict=True)):
        raise Refusal(_LISTS_FIXED)
    return replace(earlier, lists_fixed=True)


def seal(table: MissionTable, seat: int, fingerprint: str, *, lost: bool = False) -> Moved:
    check_may_seal(table, seat, lost=lost)
    note = Note("sealed-again" if table.forces[seat].seal else "sealed", seat, fingerprint)
    return _listed(table.with_force(seat, seal=fingerprint, revealed=False), (seat,)), [note]


def hand_in(table: MissionTable, seat: int, fingerprint: str) -> Moved:
    """A league's list at a new table. Where the attacker's list is larger, they may replace theirs."""
    table = table.with_force(seat, seal=fingerprint, handed_in=True)
    return _listed(table, (seat,)), [Note("sealed", seat, fingerprint)]


def go_without_lists(table: MissionTable, seats: tuple[int, ...]) -> Moved:
    """Whoever has a league's list keeps it."""
    seals = {seat: table.forces[seat].seal for seat in seats}
    return _listed(table, seats), [Note("sealed" if key else "no-list", seat, key) for seat, key in seals.items()]


def _listed(table: MissionTable, seats: tuple[int, ...]) -> MissionTable:
    if table.step != lists_step(table):
        return table
    for seat in seats:
        table = table.with_force(seat, answered=True)
    return table if prompt(table).seats else replace(table.unanswered(), step=table.step + 1)


def asks_company(table: MissionTable, seat: int) -> bool:
    """Whether who attacks may yet depend on this force's company."""
    by_company = table.procedure.roles in (Roles.COMPANIES, Roles.DIE)
    return by_company and table.attacker is None and table.forces[seat].company is None


def may_plan(table: MissionTable, seat: int) -> bool:
    return asks_company(table, seat) or bool(waivers_on_offer(table))


def plan(table: MissionTable, seat: int, company: Company | None, waivers: Collection[Waiver] | None) -> MissionTable:
    """None leaves either as it was."""
    if company and asks_company(table, seat):
        table = table.with_force(seat, pledged=company)
    if waivers is not None and (offered := waivers_on_offer(table)):
        behind = [each for each in table.forces[seat].waivers if each not in offered]
        table = table.with_force(seat, waivers=(*behind, *(each for each in offered if each in waivers)))
    return table


def with_pledges(moved: Moved, dice: Dice) -> Moved:
    """Declare the companies that were given ahead, if the table is asking. A fair fight asks only who is fortified."""
    table, reports = moved
    for seat in SEATS:
        ask, company = prompt(table).ask, table.forces[seat].pledged
        if company and ask in (Ask.COMPANY, Ask.DIE):
            table, more = table.with_force(seat, pledged=None), list[Report]()
            if ask is Ask.COMPANY:
                table, more = declare(table, seat, company, dice)
            elif company.type is CompanyType.FORTIFIED:
                table, more = declare_fortified(table, seat)
            reports = [*reports, *more]
    return table, reports


def declare(table: MissionTable, seat: int, company: Company, dice: Dice) -> Moved:
    return _settle(table.with_force(seat, company=company), [Declared(seat, company)], dice)


def declare_fortified(table: MissionTable, seat: int) -> Moved:
    """Record a fortified company in a fair fight, which asks nothing else about companies."""
    return table.with_force(seat, company=_FORTIFIED), [Note("fortified", seat)]


def choose_right(table: MissionTable, seat: int, use: bool, dice: Dice) -> Moved:
    company = table.forces[seat].company
    assert company is not None
    table = table.with_force(seat, company=company.choosing(use))
    return _settle(table, [Note("used-right" if use else "waived-right", seat)], dice)


def give_up_fortifications(table: MissionTable, seat: int, dice: Dice) -> Moved:
    company = (table.forces[seat].company or _FORTIFIED).unfortified()
    return _settle(table.with_force(seat, company=company).unanswered(), [Note("gave-up-fortifications", seat)], dice)


def keep_fortifications(table: MissionTable, seats: tuple[int, ...], dice: Dice) -> Moved:
    reports: list[Report] = [Note("kept-fortifications", seat) for seat in seats]
    for seat in seats:
        table = table.with_force(seat, answered=True)
    if prompt(table).seats:
        return table, reports
    table = replace(table, mission=NO_MANS_LAND, club=None, step=1, light=MISSIONS[NO_MANS_LAND].procedure.light)
    return _assign(table, [*reports, Note("no-mans-land")], by_die(dice), dice)


def roll_for_attacker(table: MissionTable, dice: Dice) -> Moved:
    return _assign(table, [], by_die(dice), dice)


def name_attacker(table: MissionTable, seat: int, dice: Dice) -> Moved:
    return _assign(table, [], Decision(seat, "agreed" if table.procedure.roles is Roles.AGREED else "named"), dice)


def _settle(table: MissionTable, reports: list[Report], dice: Dice) -> Moved:
    """Decide who attacks, unless a player has yet to answer."""
    waiting = prompt(table)
    first, second = (table.companies[seat] for seat in SEATS)
    if waiting.seats or waiting.ask is Ask.FORTIFICATIONS or not (first and second):
        return table, reports
    rolled = table.procedure.roles is Roles.DIE
    return _assign(table, reports, by_die(dice) if rolled else by_companies((first, second), dice), dice)


def _assign(table: MissionTable, reports: list[Report], decision: Decision, dice: Dice) -> Moved:
    step = past_roles(table.script)
    return reach(replace(table, attacker=decision.attacker, step=step), step, [*reports, decision], dice)
