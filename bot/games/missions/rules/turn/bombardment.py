"""A battery's bombardment as a move, what speaks against one, and those that the bot proposes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

from bot.errors import Refusal
from bot.games.missions.rules.map.template import half_side
from bot.games.missions.rules.table.bounds import MAX_PLATOONS
from bot.games.missions.rules.table.forces import is_secret
from bot.games.missions.rules.table.platoons import TO_HIT, Number, Phase, Platoon, piece_id
from bot.games.missions.rules.table.state import MissionTable, Smoke, fielded
from bot.games.missions.rules.turn import gunnery, harm, morale
from bot.games.missions.rules.turn.beats import Beat, Named
from bot.games.missions.rules.turn.gunnery import Barrage, Hindrance, Lay, Located, NumbersNeeded
from bot.games.missions.rules.turn.overruling import better_than
from bot.games.missions.rules.turn.phases import Played, TurnMove
from bot.games.missions.rules.turn.salvo import Bombarded, Key, average_harm, chance_of_hits, roll_salvo
from bot.games.missions.rules.turn.sight import spot_of
from bot.games.missions.rules.turn.volleys import in_meeting_engagement
from bot.i18n import Domain, Text
from bot.markup import plain
from bot.rules.dice.source import Dice
from bot.tabletop.rules.grid import square_name
from bot.tabletop.rules.model import Point, Trail

_ = Domain("artillery")

USUAL_TEAMS = 3
"""Proposed as under the template, where no map can count them."""
PINNING_WORTH = 0.3
"""Of a team that is destroyed."""

_HINDRANCES: dict[Hindrance, Text] = {
    "bailed-out": _.lazy("**{name}** cannot bombard: its crews have bailed out."),
    "bogged": _.lazy("**{name}** is bogged down, so it cannot bombard."),
    "fired": _.lazy("**{name}** has already fired in this turn."),
    "moved": _.lazy("**{name}** has moved in this turn, so it cannot bombard."),
    "pinned": _.lazy("**{name}** is pinned down, so it cannot bombard."),
    "no-smoke": _.lazy("**{name}** has no smoke."),
    "out-of-range": _.lazy("That is out of the range of **{name}**."),
}
_BETTER_WHEN_HIGHER: tuple[Key, ...] = ("guns", "teams", "save", "anti_tank")


@dataclass(frozen=True, slots=True)
class Bombardment(TurnMove):
    name: ClassVar[str] = "bombardment"
    phase: ClassVar[Phase] = "shooting"

    shooter: Number
    target: Number | None = None
    """An enemy platoon. On a map, and with no `at`, the template goes where it covers most of it."""
    at: Point | None = None
    smoke: bool = False
    given: dict[Key, int] = field(default_factory=dict, hash=False)
    """The player's numbers, which win over the bot's."""
    concealed: bool = False
    """This and the next are for a target that is on no map."""
    bulletproof: bool = False

    def play(self, table: MissionTable, seat: int, dice: Dice) -> Played:
        table, beats = bombard(table, seat, self, dice)
        table, tests = morale.after_step(table, dice)
        return table, [*beats, *tests]

    def objections(self, table: MissionTable, seat: int) -> Sequence[Text]:
        return list(_objections(table, seat, *worked_out(table, seat, self)))

    def ends_phase(self, after: MissionTable, seat: int) -> bool:
        return False


def batteries(table: MissionTable, seat: int) -> list[Platoon]:
    """Those on the table that have artillery, or may have."""
    return [each for each in fielded(table, seat) if gunnery.guns_of(each)]


def in_action(table: MissionTable, seat: int, platoon_id: int) -> Platoon:
    """It refuses one that a bombardment may not name."""
    platoon = table.platoon(seat, platoon_id)
    if is_secret(table, seat, platoon):
        raise Refusal(_.lazy("That platoon is still secret, and a bombardment would name it. Put it on the map first."))
    if not platoon.in_action:
        raise Refusal(_.lazy("**{name}** is not on the table. Pick another platoon.", name=plain(platoon.name)))
    return platoon


def _aiming_points(table: MissionTable, seat: int, target: Platoon, teams: Sequence[Located]) -> list[Point]:
    """Its teams: first those on which the template spares friends, and among them those where it covers most."""

    def merit(at: Point) -> tuple[int, int]:
        under = gunnery.under_template(table, at, teams)
        return sum(each.seat == seat for each in under), -len(under)

    return sorted((each.at for each in teams if each.platoon is target and each.at), key=merit)


def _is_open(table: MissionTable, seat: int, lay: Lay) -> bool:
    guns = gunnery.guns_of(lay.battery)
    return any(not gunnery.hindrance(table, seat, lay, each) for each in guns)


def lay_of(table: MissionTable, seat: int, move: Bombardment) -> Lay:
    battery = in_action(table, seat, move.shooter)
    target = None if move.target is None else in_action(table, 1 - seat, move.target)
    lay = Lay(battery, target, move.at, move.smoke, move.concealed, move.bulletproof, move.given)
    if move.at and not (table.tabletop and table.tabletop.holds(move.at)):
        raise Refusal(_.lazy("That point is not on the map. Name a platoon as the target."))
    if move.at is None and target is None:
        raise Refusal(_.lazy("A bombardment needs a target. Name a platoon or, on a map, a square."))
    if move.at or target is None or not table.on_map(1 - seat, target):
        return lay
    lays = [replace(lay, at=at) for at in _aiming_points(table, seat, target, gunnery.on_the_map(table))]
    reached = [each for each in lays if _is_open(table, seat, each)] or lays
    seen = gunnery.spotted(table, seat, target)
    return next((each for each in reached if each.at in seen), reached[0])


def worked_out(table: MissionTable, seat: int, move: Bombardment) -> tuple[Lay, Barrage]:
    """Raises a `Refusal` for one that cannot be fired at all."""
    lay = lay_of(table, seat, move)
    return lay, gunnery.work_out(table, seat, lay)


def overruled(lay: Lay, barrage: Barrage) -> tuple[Key, ...]:
    return tuple(key for key, value in lay.given.items() if barrage.own.get(key, value) != value)


def _too_good(lay: Lay, barrage: Barrage) -> Iterator[Key]:
    """Only the players know whether a target on no map is concealed, and a rating that nobody has given."""
    own = dict(barrage.own)
    if barrage.target and not (lay.at and barrage.target.ratings.skill):
        own["ranging"] = TO_HIT[barrage.target.ratings.skill or "conscript"]
    if lay.battery.ratings.skill is None:
        del own["skill"]
    for key, value in lay.given.items():
        if key in own and (value > own[key] if key in _BETTER_WHEN_HIGHER else value < own[key]):
            yield key


def _objections(table: MissionTable, seat: int, lay: Lay, barrage: Barrage) -> Iterator[Text]:
    name = plain(lay.battery.name)
    if in_meeting_engagement(table):
        yield _.lazy("Meeting Engagement allows no bombardment in the first player's first turn.")
    if all(lay.battery.profile_of(team) and not gunnery.artillery_of(lay.battery, team) for team in barrage.firing):
        yield _.lazy("**{name}** has no artillery in its profiles.", name=name)
    reasons = dict.fromkeys(gunnery.hindrance(table, seat, lay, team) for team in barrage.firing)
    yield from (_HINDRANCES[each].format(name=name) for each in reasons if each)
    if not barrage.seen:
        yield _.lazy("No platoon's leading team sees the aiming point, so nobody can spot for **{name}**.", name=name)
    for key in _too_good(lay, barrage):
        yield better_than(lay.battery.name, gunnery.NAMES[key], lay.given[key], barrage.own[key])


def _having_fired(table: MissionTable, seat: int, lay: Lay, barrage: Barrage) -> MissionTable:
    """The guns fire nothing else in this turn. Platoons remember the numbers that no profile has."""
    battery, given = lay.battery, lay.given
    guns = (replace(team.marked("gone-to-ground", on=False), fired=("gun", "small-arms")) for team in barrage.firing)
    if not any(gunnery.artillery_of(battery, team) for team in barrage.firing):
        was = battery.shelling
        said = replace(
            was, firepower=given.get("firepower", was.firepower), anti_tank=given.get("anti_tank", was.anti_tank)
        )
        battery = replace(battery, shelling=said)
    table = table.with_platoons(seat, battery.with_teams(guns))
    for each in barrage.caught:
        if each.who and each.defence.armoured and not (platoon := table.platoon(each.who.seat, each.who.id)).profiles:
            shelling = replace(platoon.shelling, armour=each.defence.armour)
            table = table.with_platoons(each.who.seat, replace(platoon, shelling=shelling))
    return table


def _marked(table: MissionTable, seat: int, lay: Lay, barrage: Barrage, *, ranged_in: bool) -> MissionTable:
    """With its template, its smoke or its miss on the map."""
    if lay.at is None or (shown := table.tabletop) is None:
        return table
    if ranged_in and lay.smoke:
        if table.battle is None:
            return table
        return table.with_battle(smoke=(*table.battle.smoke, Smoke(seat, lay.at))[-2 * MAX_PLATOONS :])
    gun = barrage.firing[0]
    path, what = (spot_of(table, seat, gun) or lay.at, lay.at), piece_id(seat, gun)
    trail = (
        Trail(what, seat, path, "template", radius=half_side(shown)) if ranged_in else Trail(what, seat, path, "missed")
    )
    return replace(table, tabletop=shown.with_trails([trail]))


def _suffered(table: MissionTable, fired: Bombarded, dice: Dice) -> Played:
    beats, rolls = list[Beat](), fired.by_team
    for who in dict.fromkeys(each.who for each in fired.caught if each.who):
        platoon = table.platoon(who.seat, who.id)
        teams = {team.id: team for team in platoon.teams}
        hits = [each for each in rolls if each.caught.who == who and each.save]
        results = [(teams[each.caught.teams[each.place].id], each.harm) for each in hits]
        under = [team.id for each in fired.caught if each.who == who for team in each.teams]
        table, lost = harm.suffer(table, who.seat, platoon, results, dice, under)
        beats += lost
        if len(hits) >= table.house.bombardment_pins:
            table, pinned = harm.pin(table, who.seat, platoon)
            beats += pinned
    return table, beats


def bombard(table: MissionTable, seat: int, move: Bombardment, dice: Dice) -> Played:
    """Without platoon morale, which follows all of a step's fire."""
    lay, barrage = worked_out(table, seat, move)
    fired = Bombarded(
        barrage.salvo,
        roll_salvo(barrage.salvo, barrage.caught, dice),
        tuple(barrage.caught),
        seat,
        Named.of(seat, lay.battery),
        Named.of(1 - seat, barrage.target) if barrage.target else None,
        square_name(table.tabletop, lay.at) if table.tabletop and lay.at else "",
        lay.smoke,
        barrage.modifiers,
        overruled(lay, barrage),
        barrage.assumed,
    )
    table = _marked(_having_fired(table, seat, lay, barrage), seat, lay, barrage, ranged_in=fired.ranged_in)
    table, beats = _suffered(table, fired, dice)
    return table, [fired, *beats]


@dataclass(frozen=True, slots=True)
class Proposal:
    move: Bombardment
    worth: float
    """The teams that it stops on average, and a little for pinning their platoon."""


def _worth(table: MissionTable, barrage: Barrage) -> float:
    exposed = sum(each.count for each in barrage.caught if not each.defence.armoured)
    pinning = chance_of_hits(barrage.salvo, exposed, table.house.bombardment_pins)
    return float(average_harm(barrage.salvo, barrage.caught, "destroyed", "bailed-out")) + PINNING_WORTH * float(
        pinning
    )


def aimed_at(table: MissionTable, seat: int, battery: Platoon, target: Platoon) -> Bombardment:
    """As the bot would lay it, whether or not our rules allow it."""
    move = Bombardment(battery.id, target.id)
    if table.on_map(1 - seat, target):
        return replace(move, at=lay_of(table, seat, move).at)
    return replace(move, given={"teams": min(len(target.alive), USUAL_TEAMS)})


def proposals(table: MissionTable, seat: int, battery: Platoon) -> list[Proposal]:
    """One for each enemy platoon, the best first. None breaks a rule, covers a friend or needs a number."""
    if (
        in_meeting_engagement(table)
        or battery not in batteries(table, seat)
        or not _is_open(table, seat, Lay(battery, None, None))
    ):
        return []
    if not (battery.shelling.firepower or any(gunnery.artillery_of(battery, team) for team in battery.alive)):
        return []
    found = []
    for target in fielded(table, 1 - seat):
        if table.on_map(seat, battery) and not table.on_map(1 - seat, target):
            continue
        try:
            lay, barrage = worked_out(table, seat, move := aimed_at(table, seat, battery, target))
        except NumbersNeeded:
            continue
        friendly = any(each.who and each.who.seat == seat for each in barrage.caught)
        if not (friendly or any(_objections(table, seat, lay, barrage))) and (worth := _worth(table, barrage)):
            found.append(Proposal(move, worth))
    return sorted(found, key=lambda each: -each.worth)


def suggestions(table: MissionTable, seat: int) -> Sequence[Bombardment]:
    """Each battery's best comes before any second best."""
    ranked = [each for battery in batteries(table, seat) for each in enumerate(proposals(table, seat, battery))]
    return [each.move for _rank, each in sorted(ranked, key=lambda pair: (pair[0], -pair[1].worth))]
