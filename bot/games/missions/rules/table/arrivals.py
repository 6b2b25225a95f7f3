"""Which named platoons come on, or go off, when the dice and the counts say how many."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.games.missions.rules.procedure import Side
from bot.games.missions.rules.table.platoons import Platoon, Post, TeamKind, held, is_destroyed, posted
from bot.games.missions.rules.table.reports import PlatoonNews
from bot.games.missions.rules.table.state import MissionTable, Moved


@dataclass(frozen=True, slots=True)
class Transfer:
    platoon: Platoon
    to: Post

    @property
    def key(self) -> str:
        """Its name in a control."""
        return f"{self.platoon.id}.{self.to}"


def due(table: MissionTable, seat: int, post: Post) -> int:
    """How many more platoons are named for this post than the count leaves there. Negative if too few are."""
    force, withdrawing = table.forces[seat], table.battle and table.side_of(seat) is Side.DEFENDER
    counted = {
        Post.RESERVE: force.reserves,
        Post.AMBUSH: force.ambush,
        Post.GLIDERS: len(force.gliders),
        Post.WITHDRAWN: table.battle.withdrawn if table.battle and withdrawing else 0,
    }
    return len(held(force.roster, post)) - counted[post]


def may_come_on(table: MissionTable, seat: int, post: Post) -> bool:
    """Either it is due, or it is the player's own choice in their turn: an ambush, or a floating reserve."""
    if post is Post.WITHDRAWN:
        return False
    floating = post is Post.RESERVE and table.procedure.landing and seat == table.attacker
    own_turn = table.battle is not None and table.battle.active == seat
    return due(table, seat, post) > 0 or (own_turn and bool(floating or post is Post.AMBUSH))


def come_on(table: MissionTable, seat: int, platoon: Platoon, entry: int | None = None) -> MissionTable:
    """One that was not due lowers its post's count. It uses up the `entry` die."""
    force = table.forces[seat]
    if platoon.post in (Post.RESERVE, Post.AMBUSH) and due(table, seat, platoon.post) <= 0:
        counter = "reserves" if platoon.post is Post.RESERVE else "ambush"
        table = table.with_force(seat, **{counter: max(getattr(force, counter) - 1, 0)})
    if entry in force.entries:
        place = force.entries.index(entry)
        table = table.with_force(seat, entries=force.entries[:place] + force.entries[place + 1 :])
    return table.with_platoons(seat, *posted(force.roster, platoon, Post.TABLE, entry))


def transfers(table: MissionTable, seat: int) -> Iterator[Transfer]:
    """What this player can do now by picking a platoon. On a map, one comes on by being placed."""
    roster = table.forces[seat].roster
    for platoon in (each for each in roster if each.counts and not table.verdict):
        if is_destroyed(roster, platoon):
            floats = table.procedure.landing and seat == table.attacker and platoon.has(TeamKind.INFANTRY)
            if floats and table.battle and table.battle.active == seat:
                yield Transfer(platoon, Post.RESERVE)
            continue
        if platoon.post is Post.TABLE and not (platoon.came_from or table.on_map(seat, platoon)):
            yield from (Transfer(platoon, to) for to in (Post.RESERVE, Post.AMBUSH) if due(table, seat, to) < 0)
        if platoon.post is not Post.TABLE and not table.tabletop and may_come_on(table, seat, platoon.post):
            yield Transfer(platoon, Post.TABLE)
        if platoon.post in (Post.TABLE, Post.AMBUSH) and due(table, seat, Post.WITHDRAWN) < 0:
            yield Transfer(platoon, Post.WITHDRAWN)


def transfer(table: MissionTable, seat: int, wanted: Transfer) -> Moved:
    platoon, force = wanted.platoon, table.forces[seat]
    if wanted.to is Post.TABLE:
        news = PlatoonNews("sprung" if platoon.post is Post.AMBUSH else "arrived", seat, platoon.name)
        return come_on(table, seat, platoon), [news]
    parts = posted(force.roster, platoon, wanted.to)
    if wanted.to is Post.AMBUSH:
        return table.with_platoons(seat, *parts), [PlatoonNews("ambush", seat)]
    if wanted.to is Post.WITHDRAWN:
        if platoon.post is Post.AMBUSH:
            table = come_on(table, seat, platoon)
        return table.with_platoons(seat, *parts), [PlatoonNews("withdrawn", seat, platoon.name)]
    if is_destroyed(force.roster, platoon):
        parts = [_next_wave(part) for part in parts]
        if due(table, seat, Post.RESERVE) >= 0:
            table = table.with_force(seat, reserves=min(force.reserves + 1, force.platoons or 0))
    return table.with_platoons(seat, *parts), [PlatoonNews("reserve", seat, platoon.name)]


def _next_wave(platoon: Platoon) -> Platoon:
    """Overwhelming Force brings back a destroyed platoon's infantry."""
    return platoon.with_teams(
        replace(each, destroyed=False) for each in platoon.teams if each.kind is TeamKind.INFANTRY
    )
