"""A named force at a table: naming and splitting its platoons, holding them back, bringing them on, and losses."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from bot.engine.rules import SEATS
from bot.errors import Refusal
from bot.games.missions.rules import special
from bot.games.missions.rules.forces.fitting import fitted, inheriting, spec_of, specs_of
from bot.games.missions.rules.forces.listed import ListedPlatoon, read_platoon_name
from bot.games.missions.rules.map.teams import back_on_the_map
from bot.games.missions.rules.procedure import Share, Side
from bot.games.missions.rules.table.bounds import MAX_PLATOONS, MAX_TEAMS
from bot.games.missions.rules.table.platoons import (
    MAX_FORCE_TEAMS,
    MAX_PLATOON_TEAMS,
    VEHICLES,
    Location,
    Platoon,
    Team,
    TeamKind,
    apply_losses,
    held,
    is_destroyed,
    posted,
    rested,
    restore,
    with_parts,
)
from bot.games.missions.rules.table.reports import PlatoonNews
from bot.games.missions.rules.table.reserves import ForceNumbers
from bot.games.missions.rules.table.scoring import LARGE_FORCE
from bot.games.missions.rules.table.state import MissionTable, Moved, harmed_by_hand, is_hidden, known_platoons
from bot.i18n import Domain
from bot.markup import plain
from bot.matching import fold

_ = Domain("forces")


def check_may_change(table: MissionTable) -> None:
    if table.verdict:
        raise Refusal(_.lazy("The battle is over, so its forces no longer change."))


def in_play(table: MissionTable, seat: int) -> bool:
    """Whether something has happened to a named platoon, so that the force can no longer be written anew."""
    return any(
        each.post is not Location.TABLE or each.came_from or each.alive != each.teams or table.on_map(seat, each)
        for each in table.forces[seat].roster
    )


def within_limits(teams: Sequence[int]) -> bool:
    """Whether a force may have platoons of so many teams."""
    return len(teams) <= MAX_PLATOONS and max(teams) <= MAX_PLATOON_TEAMS and sum(teams) <= MAX_FORCE_TEAMS


def _with_roster(table: MissionTable, seat: int, roster: Sequence[Platoon]) -> MissionTable:
    if not within_limits([len(platoon.teams) for platoon in roster]):
        raise Refusal(
            _.lazy(
                "A force holds up to {platoons} platoons and {teams} teams, with {each} teams in a platoon.",
                platoons=MAX_PLATOONS,
                teams=MAX_FORCE_TEAMS,
                each=MAX_PLATOON_TEAMS,
            )
        )
    # The map could not tell apart the namesakes of one who runs both sides.
    beside = [*roster, *(table.forces[1 - seat].roster if table.solo else ())]
    names = [name for each in beside for name in dict.fromkeys([each.name, *(team.name for team in each.teams)])]
    uses = Counter(map(fold, names))
    if twice := [name for name in names if uses[fold(name)] > 1]:
        raise Refusal(_.lazy("Two platoons or teams would be called **{name}**. Rename one.", name=plain(twice[0])))
    return table.with_force(seat, roster=tuple(roster))


def enlist(table: MissionTable, seat: int, listed: Sequence[ListedPlatoon]) -> Moved:
    """The list is the whole force or, once that is `in_play`, is added to it."""
    if not listed:
        raise Refusal(_.lazy("Say how many teams it has, as in `Rifles: 7` or `Panzers: 4 tanks`."))
    force = table.forces[seat]
    roster = list(force.roster) if in_play(table, seat) else []
    if any(each.alive != each.teams for each in roster):
        # Its size decides whether its first loss is free, so platoons that come after a loss do not add to it.
        table = table.with_force(seat, platoons=force.size)
    kept = len(roster)
    team_ids = count(max((team.id for each in roster for team in each.teams), default=0) + 1)
    for each in listed:
        kinds_and_keys = zip(each.teams, each.team_profiles or [""] * len(each.teams), strict=True)
        teams = tuple(Team(next(team_ids), each.name, kind, profile=key) for kind, key in kinds_and_keys)
        whole = (roster[-1].part_of or roster[-1].id) if each.part and roster[kept:] else None
        platoon = Platoon(
            _free_id(roster), each.name, teams, each.role, each.ratings, part_of=whole, profiles=each.profiles
        )
        roster.append(_with_earlier_profiles(platoon, force.roster).called(each.name))
    after = _with_roster(table, seat, roster)
    # In the battle the opponent may have to allow it, so they read what it adds.
    added = roster[kept:] if table.battle and not (is_hidden(after, seat) or only_names(table, after, seat)) else []
    return after, [
        PlatoonNews("named", seat),
        *(PlatoonNews("added", seat, each.name, len(each.teams)) for each in added),
    ]


def _with_earlier_profiles(platoon: Platoon, earlier: Sequence[Platoon]) -> Platoon:
    """A list that is typed again loses no profile of a platoon that keeps its name and its armour."""
    namesake = next((each for each in earlier if fold(each.name) == fold(platoon.name)), None)
    if platoon.profiles or namesake is None or platoon.ratings.armour not in (None, namesake.ratings.armour):
        return platoon
    return inheriting(platoon, namesake)


def _free_id(roster: Sequence[Platoon]) -> int:
    taken = {each.id for each in roster} | {each.part_of for each in roster}
    return next(number for number in count(1) if number not in taken)


def is_secret(table: MissionTable, seat: int, platoon: Platoon) -> bool:
    """Whether the opponent may not yet know of it."""
    return all(each.id != platoon.id for each in known_platoons(table, seat))


def _public_name(table: MissionTable, seat: int, platoon: Platoon) -> str:
    return "" if is_secret(table, seat, platoon) else platoon.name


def split(table: MissionTable, seat: int, platoon: Platoon, team_ids: Collection[int], name: str) -> Moved:
    """Move teams to a new part of their platoon or, before the battle, attach them to the platoon with that name."""
    roster, name = table.forces[seat].roster, read_platoon_name(name)
    # Neither part takes a passed test to other teams, or leaves a failed one behind.
    platoon = replace(platoon, passes=0, may_dig=False)
    leaving = tuple(team for team in platoon.teams if team.id in team_ids)
    staying = replace(platoon, teams=tuple(team for team in platoon.teams if team not in leaving))
    host = next((each for each in roster if fold(each.name) == fold(name) and each.id != platoon.id), None)
    if host and host not in with_parts(roster, platoon) and (table.battle or host.post is not platoon.post):
        raise Refusal(_.lazy("Teams join another platoon only before the battle, and if both start in the same place."))
    if not staying.teams and not (host and (platoon.part_of or len(with_parts(roster, platoon)) == 1)):
        raise Refusal(_.lazy("Leave at least one team in **{name}**.", name=plain(platoon.name)))
    if host:
        failed = tuple((Counter(host.failed) | Counter(platoon.failed)).elements())
        part = replace(host, teams=host.teams + leaving, passes=0, may_dig=False, failed=failed).called(host.name)
        part = fitted(part, [*specs_of(host), *(spec_of(platoon, team) for team in leaving)])
    else:
        part = replace(platoon, id=_free_id(roster), teams=leaving, part_of=platoon.part_of or platoon.id).called(name)
    changed = {each.id: each for each in (*roster, staying, part)}
    after = _with_roster(table, seat, [each for each in changed.values() if each.teams])
    return after, [PlatoonNews("split", seat, _public_name(after, seat, part), len(leaving))]


def take_losses(table: MissionTable, seat: int, platoon: Platoon, teams: int) -> Moved:
    """A negative number brings destroyed teams back, to mend a mistake."""
    after = harmed_by_hand(table, apply_losses(platoon, teams)) if teams > 0 else restore(platoon, -teams)
    if not (change := abs(len(platoon.alive) - len(after.alive))):
        raise Refusal(
            _.lazy("**{name}** has no teams left.", name=plain(platoon.name))
            if teams > 0
            else _.lazy("**{name}** has lost no teams.", name=plain(platoon.name))
        )
    changed = back_on_the_map(table.with_platoons(seat, after), seat, platoon)
    name = _public_name(table, seat, platoon) or _public_name(changed, seat, platoon)
    return changed, [PlatoonNews("losses" if teams > 0 else "restored", seat, name, change, len(after.alive))]


def only_names(before: MissionTable, after: MissionTable, seat: int) -> bool:
    """Whether a force gets its first names, for no more platoons than it counted or else too few for a free loss."""
    named = sum(each.counts for each in after.forces[seat].roster)
    return not before.forces[seat].roster and named <= (before.forces[seat].platoons or LARGE_FORCE - 1)


def by_name(
    table: MissionTable, seat: int, picked: Mapping[Location, Collection[int]], said: ForceNumbers
) -> ForceNumbers:
    """What was `said`, with the numbers that follow from the platoons picked for each post."""
    roster, posts = [each for each in table.forces[seat].roster if each.counts], dict[int, Location]()
    for platoon in roster:
        chosen = [post for post, ids in picked.items() if platoon.id in ids]
        if len(chosen) > 1:
            raise Refusal(_.lazy("**{name}** is picked twice. Give it one place.", name=plain(platoon.name)))
        posts[platoon.id] = chosen[0] if chosen else Location.TABLE
    tally = Counter(posts.values())
    if tally[Location.GLIDERS] != len(said.gliders):
        raise Refusal(_.lazy("Give one number of gliders for each platoon that you picked for them, in their order."))
    starting = [each for each in roster if posts[each.id] is not Location.RESERVE]
    reserves = table.procedure.reserves_of(table.side_of(seat))
    motorised = [each for each in starting if each.has(*VEHICLES)]
    if reserves and reserves.share is Share.MOBILE and len(motorised) > 1:
        raise Refusal(_.lazy("Mobile Reserves: only one platoon with vehicles may start on the table."))
    return replace(
        said,
        platoons=len(roster),
        reserves=tally[Location.RESERVE],
        ambush=tally[Location.AMBUSH],
        armoured=sum(each.has(TeamKind.TANK) for each in starting),
        posts=tuple(posts.items()),
    )


def with_posts(table: MissionTable, seat: int, posts: Mapping[int, Location]) -> MissionTable:
    roster = table.forces[seat].roster
    moving = [each for each in roster if posts.get(each.id, each.post) is not each.post]
    return table.with_platoons(seat, *(part for each in moving for part in posted(roster, each, posts[each.id])))


def with_entries(table: MissionTable, seat: int, faces: Sequence[int]) -> MissionTable:
    """Keep dice for where platoons come on, if there are named platoons to use them on a map."""
    force = table.forces[seat]
    if not (force.roster and table.tabletop):
        return table
    return table.with_force(seat, entries=(*force.entries, *faces)[-MAX_TEAMS:])


def _arrives(table: MissionTable, seat: int) -> bool:
    return seat == table.attacker and bool(table.procedure.landing or table.procedure.airborne)


def is_prepared(table: MissionTable, seat: int) -> bool:
    """Whether a force has Prepared Positions. One that lands or drops in has none."""
    return not _arrives(table, seat) and table.rules.uses(special.PREPARED_POSITIONS.key)


def dug_in(table: MissionTable) -> MissionTable:
    """The forces as the battle begins: `rested`, gone to ground, and in any Prepared Positions."""
    for seat in SEATS:
        prepares = is_prepared(table, seat)
        roster = (
            each.with_teams(_prepared(team) if prepares else _lying_low(table, seat, team) for team in each.alive)
            if each.post is Location.TABLE
            else each
            for each in table.forces[seat].roster
        )
        table = table.with_force(seat, roster=tuple(map(rested, roster)))
    return table


def _lying_low(table: MissionTable, seat: int, team: Team) -> Team:
    """The pack has every team begin so. In edition 1 the players mark them."""
    waiting = table.edition > 1 and not _arrives(table, seat)
    return team.marked("gone-to-ground") if waiting and not team.fired else team


def _prepared(team: Team) -> Team:
    on_foot = team.kind in (TeamKind.INFANTRY, TeamKind.GUN)
    return (team.marked("dug-in") if on_foot else team).marked("gone-to-ground", on=not team.fired)


@dataclass(frozen=True, slots=True)
class Transfer:
    platoon: Platoon
    to: Location

    @property
    def key(self) -> str:
        """Its name in a control."""
        return f"{self.platoon.id}.{self.to}"


def platoons_due(table: MissionTable, seat: int, post: Location) -> int:
    """How many more platoons are named for this post than the count leaves there. Negative if too few are."""
    force, withdrawing = table.forces[seat], table.battle and table.side_of(seat) is Side.DEFENDER
    counted = {
        Location.RESERVE: force.reserves,
        Location.AMBUSH: force.ambush,
        Location.GLIDERS: len(force.gliders),
        Location.WITHDRAWN: table.battle.withdrawn if table.battle and withdrawing else 0,
    }
    return len(held(force.roster, post)) - counted[post]


def may_come_on(table: MissionTable, seat: int, post: Location) -> bool:
    """Either it is due, or it is the player's own choice in their turn: an ambush, or a floating reserve."""
    if post is Location.WITHDRAWN:
        return False
    floating = post is Location.RESERVE and table.procedure.landing and seat == table.attacker
    own_turn = table.battle is not None and table.battle.active == seat
    return platoons_due(table, seat, post) > 0 or (own_turn and bool(floating or post is Location.AMBUSH))


def come_on(table: MissionTable, seat: int, platoon: Platoon, entry: int | None = None) -> MissionTable:
    """One that was not due lowers its post's count. It uses up the `entry` die."""
    force = table.forces[seat]
    if platoon.post in (Location.RESERVE, Location.AMBUSH) and platoons_due(table, seat, platoon.post) <= 0:
        counter = "reserves" if platoon.post is Location.RESERVE else "ambush"
        table = table.with_force(seat, **{counter: max(getattr(force, counter) - 1, 0)})
    if entry in force.entries:
        place = force.entries.index(entry)
        table = table.with_force(seat, entries=force.entries[:place] + force.entries[place + 1 :])
    return table.with_platoons(seat, *posted(force.roster, platoon, Location.TABLE, entry))


def transfers(table: MissionTable, seat: int) -> Iterator[Transfer]:
    """What this player can do now by picking a platoon. On a map, one comes on by being placed."""
    roster = table.forces[seat].roster
    for platoon in (each for each in roster if each.counts and not table.verdict):
        if is_destroyed(roster, platoon):
            floats = table.procedure.landing and seat == table.attacker and platoon.has(TeamKind.INFANTRY)
            if floats and table.battle and table.battle.active == seat:
                yield Transfer(platoon, Location.RESERVE)
            continue
        if platoon.post is Location.TABLE and not (platoon.came_from or table.on_map(seat, platoon)):
            yield from (
                Transfer(platoon, to) for to in (Location.RESERVE, Location.AMBUSH) if platoons_due(table, seat, to) < 0
            )
        if platoon.post is not Location.TABLE and not table.tabletop and may_come_on(table, seat, platoon.post):
            yield Transfer(platoon, Location.TABLE)
        if platoon.post in (Location.TABLE, Location.AMBUSH) and platoons_due(table, seat, Location.WITHDRAWN) < 0:
            yield Transfer(platoon, Location.WITHDRAWN)


def transfer(table: MissionTable, seat: int, wanted: Transfer) -> Moved:
    platoon, force = wanted.platoon, table.forces[seat]
    if wanted.to is Location.TABLE:
        news = PlatoonNews("sprung" if platoon.post is Location.AMBUSH else "arrived", seat, platoon.name)
        return come_on(table, seat, platoon), [news]
    parts = posted(force.roster, platoon, wanted.to)
    if wanted.to is Location.AMBUSH:
        return table.with_platoons(seat, *parts), [PlatoonNews("ambush", seat)]
    if wanted.to is Location.WITHDRAWN:
        if platoon.post is Location.AMBUSH:
            table = come_on(table, seat, platoon)
        return table.with_platoons(seat, *parts), [PlatoonNews("withdrawn", seat, platoon.name)]
    if is_destroyed(force.roster, platoon):
        parts = [_next_wave(part) for part in parts]
        if platoons_due(table, seat, Location.RESERVE) >= 0:
            table = table.with_force(seat, reserves=min(force.reserves + 1, force.platoons or 0))
    return table.with_platoons(seat, *parts), [PlatoonNews("reserve", seat, platoon.name)]


def _next_wave(platoon: Platoon) -> Platoon:
    """Overwhelming Force brings back a destroyed platoon's infantry."""
    return platoon.with_teams(
        replace(each, destroyed=False) for each in platoon.teams if each.kind is TeamKind.INFANTRY
    )
