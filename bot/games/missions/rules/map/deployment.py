"""Where and when a team may be put on the map: deploying, arriving from reserve, or springing an ambush."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.games.missions.rules import special
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.layout import Area
from bot.games.missions.rules.map import timing
from bot.games.missions.rules.map.ground import ENTRY_DEPTH, Ground
from bot.games.missions.rules.procedure import Instruction, OnMap, Side, Stage, Task
from bot.games.missions.rules.table.arrivals import may_come_on
from bot.games.missions.rules.table.platoons import Platoon, Post, Role
from bot.games.missions.rules.table.state import MissionTable
from bot.i18n import Domain, Text
from bot.markup import plain
from bot.tabletop.rules.ground import sight_lines
from bot.tabletop.rules.measures import gap
from bot.tabletop.rules.model import Piece, Point, Tabletop
from bot.tabletop.rules.spots import Limits
from bot.tabletop.rules.terrain import TERRAIN_KINDS

_ = Domain("forces")

_BLOCKING = frozenset({"building", "bunker", "wood", "hill"})
"""Ours: these hide a team from an enemy when they lie between the two."""


@dataclass(frozen=True, slots=True)
class Berth:
    """Where a team may stand. Distances are in inches."""

    why: Text
    areas: Sequence[Area] = ()
    """With none, anywhere."""
    from_enemies: int = 0
    from_sighted: int = 0
    """From enemies that can see it."""
    cover_hides: bool = False

    def _limits(self, ground: Ground, shown: Tabletop, piece: Piece, from_enemies: int) -> Limits:
        # A platoon that is put down again must not trip over its own old places.
        again = piece.group and shown.piece(piece.id)
        others = [each for each in shown.pieces if each.id != piece.id and each.seat is not None]
        apart = [
            (each.at, each.radius + (each.seat != piece.seat) * from_enemies * ground.scale)
            for each in others
            if not (again and (each.seat, each.group) == (piece.seat, piece.group))
        ]
        return Limits([ground.zone(area) for area in self.areas], clear_of=apart)

    def _exposed(self, ground: Ground, shown: Tabletop, piece: Piece, at: Point) -> bool:
        there, reach = replace(piece, at=at), self.from_sighted * ground.scale
        near = [each for each in shown.pieces if each.seat not in (None, piece.seat) and gap(there, each) < reach]
        return any(
            line is not None and not (self.cover_hides and any(TERRAIN_KINDS[each.feature.kind].cover for each in line))
            for line in sight_lines(shown, [(each.at, at) for each in near], _BLOCKING)
        )

    def allows(self, ground: Ground, shown: Tabletop, piece: Piece, at: Point) -> bool:
        inside = self._limits(ground, shown, piece, self.from_enemies).allow(shown, at, piece.radius)
        return inside and not self._exposed(ground, shown, piece, at)

    def nearest(self, ground: Ground, shown: Tabletop, piece: Piece, at: Point) -> Point | None:
        """If the nearest spot is in the enemy's sight, the nearest that is far enough whoever sees it."""
        for distance in dict.fromkeys((self.from_enemies, max(self.from_enemies, self.from_sighted))):
            limits = self._limits(ground, shown, piece, distance)
            bases = [(each.at, each.radius) for each in shown.pieces if each.seat == piece.seat and each.id != piece.id]
            spot = replace(limits, clear_of=[*limits.clear_of, *bases]).nearest(shown, at, piece.radius)
            if spot and not self._exposed(ground, shown, piece, spot):
                return spot
        return None


def deploys(step: Instruction) -> bool:
    return step.stage is Stage.PLATOONS and step.task in (Task.DO, Task.ALTERNATE, Task.RANDOM_DEPLOYMENT)


def adds_independents(step: Instruction) -> bool:
    return step.stage is Stage.INDEPENDENTS


def places_ambush(step: Instruction) -> bool:
    return step.task is Task.PLACE_AMBUSH


def places_patrol(step: Instruction) -> bool:
    return step.on_map is OnMap.PATROL


def moves_freely(table: MissionTable, seat: int) -> bool:
    """In the battle, and in the opening moves before it."""
    return bool(table.battle) or timing.reached(
        table, seat, lambda step: step.stage is Stage.MOVES and not places_ambush(step)
    )


def objection(table: MissionTable, piece: Piece, platoon: Platoon | None) -> Text | None:
    """Why this is not the time to put it down. A piece that the players named freely has no platoon."""
    seat, name = piece.seat or 0, plain(platoon.name if platoon else piece.name)
    if table.attacker is None:
        return _.lazy("It is not yet time to deploy **{name}**.", name=name) if platoon else None
    if platoon and platoon.post is not Post.TABLE:
        springing = platoon.post is Post.AMBUSH and timing.now(table, seat, places_ambush)
        if springing or may_come_on(table, seat, platoon.post):
            return None
        if platoon.post is Post.AMBUSH:
            return _.lazy("**{name}** is in ambush, and this is not the time to spring it.", name=name)
        return _.lazy("**{name}** is held off the table, and no more platoons are due yet.", name=name)
    if platoon is None or timing.laid_in_battle(table):
        return None
    if table.placed(piece.id):
        steps = (deploys, adds_independents, places_ambush) if platoon.came_from or not platoon.counts else (deploys,)
        if not any(timing.now(table, seat, step) for step in steps):
            return _.lazy("**{name}** has already deployed. In the battle, use `/map move`.", name=name)
    elif not (table.battle or timing.reached(table, seat, deploys)):
        return _.lazy("It is not yet time to deploy **{name}**.", name=name)
    return None


def _ambush(ground: Ground, side: Side, name: str) -> Berth:
    if area := ground.layout.ambuscade:
        why = _.lazy(
            "**{name}** goes on your side of the road, more than {gap} from every enemy.",
            name=name,
            gap=special.AMBUSCADE_GAP,
        )
        return Berth(why, [ground.turned(area)], special.AMBUSCADE_GAP)
    why = _.lazy(
        "**{name}** ambushes from your deployment zone, more than {gap} from every enemy, and {sighted} from those "
        "that see it in the open.",
        name=name,
        gap=special.AMBUSH_GAP,
        sighted=special.AMBUSH_SIGHTED,
    )
    return Berth(why, ground.deployment(side), special.AMBUSH_GAP, special.AMBUSH_SIGHTED, cover_hides=True)


def _deploying(ground: Ground, side: Side, name: str, face: int | None) -> Berth:
    zones = ground.own_zones(side)
    if not zones and ground.layout.quarters:
        why = _.lazy(
            "**{name}** deploys in a quarter that the dice gave you, more than {sighted} from enemies that see it and "
            "{unseen} from the rest.",
            name=name,
            sighted=special.FROM_SIGHTED,
            unseen=special.FROM_UNSEEN,
        )
        return Berth(why, ground.quarters(face), special.FROM_UNSEEN, special.FROM_SIGHTED)
    why = _.lazy("**{name}** deploys wholly inside your zone, on no other team.", name=name)
    if stand_off := max((zone.stand_off for zone in zones), default=0):
        why = _.lazy(
            "**{name}** deploys wholly inside your zone, {gap} or more from every enemy.",
            name=name,
            gap=Inches(stand_off),
        )
    return Berth(why, ground.deployment(side), stand_off)


def berth(table: MissionTable, piece: Piece, platoon: Platoon | None, face: int | None) -> Berth | None:
    """Where it may go, with this die for its entry. None if that is for the players to say."""
    if table.attacker is None or piece.seat is None or (table.battle and platoon is None):
        return None
    ground, side, name = Ground.of(table), table.side_of(piece.seat), plain(platoon.name if platoon else piece.name)
    origin = platoon and (platoon.came_from or platoon.post)
    if origin is Post.AMBUSH:
        return _ambush(ground, side, name)
    if origin in (Post.GLIDERS, Post.WITHDRAWN) or (timing.laid_in_battle(table) and origin is Post.TABLE):
        return None
    if timing.now(table, piece.seat, places_patrol):
        why = _.lazy("The patrol goes on the flank of your objective, inside the marked area.")
        return Berth(why, ground.patrol(side))
    afloat = table.procedure.landing and side is Side.ATTACKER
    follows = platoon and platoon.role is not Role.PLATOON and ground.edges(side)
    drops = not (ground.deployment(side) or ground.layout.quarters)
    if not afloat and (origin is Post.RESERVE or (table.battle and (follows or drops))):
        why = _.lazy(
            "**{name}** comes on by the marked edge: put it within {depth} of it (our ruling), then move it.",
            name=name,
            depth=ENTRY_DEPTH,
        )
        return Berth(why, ground.entries(side, face))
    return _deploying(ground, side, name, face)


def entry_dice(table: MissionTable, seat: int, platoon: Platoon | None) -> Sequence[int | None]:
    """The dice that this platoon may come on by: its own, or else any that is left."""
    if platoon is None or platoon.entry:
        return [platoon.entry if platoon else None]
    takes_one = platoon.post is Post.RESERVE or (
        platoon.role is Role.PLATOON and platoon.post is Post.TABLE and not (table.battle or platoon.came_from)
    )
    left = sorted(set(table.forces[seat].entries))
    return left if takes_one and left else [None]
