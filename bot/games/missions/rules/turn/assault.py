"""The assault step: a whole assault as one move, and the standing orders that let it need no answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import dist
from typing import ClassVar, Literal

from bot.engine.rules import MoveNotOpen
from bot.errors import Refusal
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.map.ground import scale_of
from bot.games.missions.rules.table.forces import is_secret
from bot.games.missions.rules.table.platoons import Phase, Platoon, Tally, Team, TeamKind, is_pinned
from bot.games.missions.rules.table.state import MissionTable, fielded
from bot.games.missions.rules.turn import assault_fire, harm, morale, pathing, volley_dice, walking
from bot.games.missions.rules.turn.assault_odds import Odds, odds_of
from bot.games.missions.rules.turn.assault_plan import UNSAID, Charge, Said, charge_of, chargers_of, charges_in_reach
from bot.games.missions.rules.turn.assault_rounds import (
    ATTACKER,
    DEFENDER,
    Blow,
    Defeat,
    Fought,
    Melee,
    Reason,
    TopSave,
)
from bot.games.missions.rules.turn.beats import Beat, Named, NamedTeam
from bot.games.missions.rules.turn.going import moves_of
from bot.games.missions.rules.turn.overruling import NAMES, better_than
from bot.games.missions.rules.turn.pathing import STUCK, Gait, TeamMove
from bot.games.missions.rules.turn.phases import Played, TurnMove
from bot.games.missions.rules.turn.saves import Strike
from bot.games.missions.rules.turn.volley_dice import Shot
from bot.games.missions.rules.turn.volleys import WorkedOut
from bot.i18n import Domain, Text, number
from bot.markup import plain
from bot.rules.caching import cached_by_identity
from bot.rules.dice.source import Dice
from bot.tabletop.rules.model import Point

_ = Domain("assault")

WORTH_TRYING = 0.4
"""The least chance of winning at which an assault is proposed."""
NEAR_OBJECTIVE = Inches(12)
"""Ours: a winner heads for an objective that is this near."""
_MOST_EFFORT = 150
"""Over all the assaults whose odds are worked out at once. It is a fraction of a second."""


@dataclass(frozen=True, slots=True)
class Charged(Beat):
    """It opens an assault's beats, with the verdict."""

    who: Named
    target: Named
    won: bool
    chargers: Tally
    defenders: Tally
    """These two count the teams that were to be within reach."""
    mapped: bool
    said: Said = UNSAID
    kind: Literal["charged"] = "charged"


@dataclass(frozen=True, slots=True)
class GaveWay(Beat):
    who: Named
    reason: Reason
    captured: Tally = 0
    """Its teams that cannot get away."""
    inches: Tally = 0
    """How far it falls back."""
    kind: Literal["gave-way"] = "gave-way"


@dataclass(frozen=True, slots=True)
class Advanced(Beat):
    """The winner's move."""

    who: Named
    inches: Tally
    to: Literal["objective", "position", "anywhere"]
    """`anywhere` is for the players to make, on their own table."""
    kind: Literal["advanced"] = "advanced"


class _OnTheTable(Melee):
    """The assault itself, which changes the table and tells of every die."""

    def __init__(self, plan: Charge, dice: Dice) -> None:
        super().__init__(plan.engagement, dice)
        self.plan, self.beats = plan, list[Beat]()
        self.table = plan.table.with_platoons(plan.seat, replace(plan.attacker, assaulted=True))
        self.seats = plan.seat, 1 - plan.seat

    def platoon(self, side: int) -> Platoon:
        return self.table.platoon(self.seats[side], (self.plan.attacker, self.plan.target)[side].id)

    def named(self, side: int) -> Named:
        return Named.of(self.seats[side], self.platoon(side))

    def _take(self, played: Played) -> None:
        self.table = played[0]
        self.beats += played[1]
        for side in (ATTACKER, DEFENDER):
            teams = self.platoon(side).teams
            self.destroyed[side] = {team.id for team in teams if team.destroyed}
            self.bailed[side] = {team.id for team in teams if "bailed-out" in team.markers}
            self.bogged[side] = {team.id for team in teams if "bogged" in team.markers}

    def _move(self, side: int, teams: Sequence[Team], moves: Sequence[TeamMove]) -> None:
        """With no map, it only records that these teams have moved."""
        if self.plan.mapped:
            self._take(walking.carry_out(self.table, self.seats[side], moves, self.dice))
        else:
            moved = self.platoon(side).with_teams(map(walking.after_moving, teams))
            self.table = self.table.with_platoons(self.seats[side], moved)

    def _spots(self, side: int) -> list[Point]:
        """Where its teams stood as the fight began."""
        ids = {each.id for each in self.engagement.parties[side].fighters}
        teams = [team for team in self.platoon(side).teams if team.id in ids]
        return [*pathing.positions(self.plan.after_the_charge, self.seats[side], teams).values()]

    def _free(self, side: int) -> list[Team]:
        """Those that took part, and can move."""
        ids = {each.id for each in self.engagement.parties[side].fighters if not each.fixed}
        ids |= {team.id for team in self.plan.chargers if side == ATTACKER}
        return [team for team in self.platoon(side).alive if team.id in ids and STUCK.isdisjoint(team.markers)]

    def keeps_nerve(self, side: int, trial: Literal["tank-terror", "counterattack"]) -> bool:
        test = morale.motivation_test(self.table, self.seats[side], self.platoon(side), trial, self.dice)
        self.beats.append(test)
        return test.passed

    def charge(self) -> None:
        seat = self.plan.seat
        self._move(ATTACKER, self.plan.chargers, self.plan.moves)
        for going, teams in () if self.plan.mapped else self.plan.bogging.items():
            tests, failed = walking.bogging_tests(self.table, seat, self.platoon(ATTACKER), teams, going, self.dice)
            bogged = (team.marked("bogged") for team in self.platoon(ATTACKER).alive if team.id in failed)
            self._take((self.table.with_platoons(seat, self.platoon(ATTACKER).with_teams(bogged)), [*tests]))

    def take_defensive_fire(self) -> int:
        strikes = list[Strike]()
        for volley in assault_fire.defensive_fire(self.table, self.plan):
            if volley.ready and self.platoon(ATTACKER).alive:
                played = volley_dice.fire(self.table, assault_fire.going_on_from(volley, len(strikes)), self.dice)
                strikes += (strike for each in played[1] if isinstance(each, Shot) for strike in each.strikes)
                self._take(played)
        return assault_fire.repelling_hits(strikes)

    def land(self, side: int, round_number: int, faces: Sequence[int], blows: Sequence[Blow]) -> None:
        target = self.platoon(1 - side)
        teams = {team.id: team for team in target.teams}
        saves = tuple(
            TopSave(
                NamedTeam(each.target.id, teams[each.target.id].name), each.target.top, each.tank_assault, each.face
            )
            for each in blows
            if each.target.top is not None
        )
        needs, assumed = self.engagement.parties[side].skill, self.platoon(side).ratings.skill is None
        who, felled = (self.named(side), self.named(1 - side)), len(blows) - len(saves)
        self.beats.append(Fought(*who, round_number, needs, tuple(faces), saves, felled, assumed))
        results = [(teams[each.target.id], each.harm) for each in blows]
        near = [each.id for each in self.present(1 - side, round_number)]
        self._take(harm.suffer(self.table, self.seats[1 - side], target, results, self.dice, near))

    def give_way(self, defeat: Defeat) -> None:
        """The loser leaves behind what cannot move, falls back, and is pinned down."""
        side, seat, house = defeat.loser, self.seats[defeat.loser], self.table.house
        if defeat.reason in ("terror", "no-contact"):
            self.beats.append(GaveWay(self.named(side), defeat.reason))
            return
        if not self.platoon(side).alive:
            return
        stranded, teams = {each.id for each in self.stranded(defeat)}, self._free(side)
        far = house.assault_reach + house.charge * bool(defeat.rounds)
        far = min(far, *(moves_of(self.platoon(side), team)[0] for team in teams)) if teams else 0
        self.beats.append(GaveWay(self.named(side), defeat.reason, len(stranded), far))
        captured: list[harm.Result] = [(team, "destroyed") for team in self.platoon(side).alive if team.id in stranded]
        self._take(harm.suffer(self.table, seat, self.platoon(side), captured, self.dice, stranded))
        self._take(harm.pin(self.table, seat, self.platoon(side)))
        if far:
            enemy = self._spots(1 - side) if self.plan.mapped else []
            self._move(side, teams, pathing.away_from(self.table, seat, self.platoon(side), enemy, Gait(far), teams))

    def advance(self) -> None:
        """The attacker's move after a win. No vehicle risks bogging down for it."""
        far, seat, teams = self.table.house.consolidation, self.plan.seat, self._free(ATTACKER)
        if not (far and teams):
            return
        if not self.plan.mapped:
            self.beats.append(Advanced(self.named(ATTACKER), far, "anywhere"))
            return
        shown, platoon = pathing.map_of(self.table), self.platoon(ATTACKER)
        here = pathing.centre_of(pathing.positions(self.table, seat, teams).values())
        objectives = (each.at for each in shown.pieces if each.symbol == "objective")
        near = [at for at in objectives if dist(here, at) <= NEAR_OBJECTIVE * scale_of(shown)]
        aim = min(near, key=lambda at: dist(here, at)) if near else pathing.centre_of(self._spots(DEFENDER))
        gait = Gait(far, keep_off=self.table.house.assault_reach)
        moves = pathing.in_formation(self.table, seat, platoon, aim, gait, teams)
        while risking := [team for due in walking.bogging_due(self.table, platoon, moves).values() for team in due]:
            teams = [team for team in teams if team not in risking]
            moves = pathing.in_formation(self.table, seat, platoon, aim, gait, teams)
        if moves:
            self.beats.append(Advanced(self.named(ATTACKER), far, "objective" if near else "position"))
            self._move(ATTACKER, teams, moves)


def _name(platoon: Platoon) -> str:
    return f"**{plain(platoon.name)}**"


@dataclass(frozen=True)
class Prospect:
    """What a player can know of an assault before choosing it."""

    plan: Charge
    weighed: bool = True
    """False if too many are in reach for the odds of all to be worked out."""

    @cached_property
    def fire(self) -> tuple[WorkedOut, ...]:
        return assault_fire.defensive_fire(self.plan.after_the_charge, self.plan)

    @property
    def missing(self) -> list[str]:
        """The fields of `Said` that must stand in for profiles which these platoons lack."""
        tops = [key for key in self.plan.unknown_armour if key not in self.plan.said.given]
        return [*assault_fire.missing_from(self.fire), *tops]

    @cached_property
    def odds(self) -> Odds | None:
        return odds_of(self.plan.engagement, self.fire) if self.weighed and not self.missing else None

    @property
    def effort(self) -> int:
        """What its odds cost, in teams and shots. A volley costs as much as five."""
        teams = sum(len(party.fighters) for party in self.plan.engagement.parties)
        return teams + sum(5 + each.shots for each in self.fire) if self.weighed else 0

    @property
    def worth_trying(self) -> bool:
        return self.odds is not None and self.odds.wins >= WORTH_TRYING

    @property
    def move(self) -> "Assault":
        return Assault(self.plan.attacker.id, self.plan.target.id, self.plan.said)


@dataclass(frozen=True, slots=True)
class Assault(TurnMove):
    name: ClassVar[str] = "assault"
    phase: ClassVar[Phase] = "assault"

    attacker: int
    target: int
    said: Said = UNSAID
    advance: bool = True
    """Whether the attacker takes the winner's move. A defender that wins stays in its position."""

    def planned(self, table: MissionTable, seat: int) -> Charge:
        """Refuses an assault that cannot be fought."""
        attacker = table.platoon(seat, self.attacker)
        target = next((each for each in fielded(table, 1 - seat) if each.id == self.target), None)
        if target is None or not attacker.in_action:
            raise MoveNotOpen
        if is_secret(table, seat, attacker):
            raise Refusal(_.lazy("That platoon is still secret, and an assault would name it. Reveal your list first."))
        if not chargers_of(attacker):
            raise Refusal(
                _.lazy(
                    "{name} has no team that can charge. Transports cannot, nor bailed-out or bogged tanks.",
                    name=_name(attacker),
                )
            )
        plan = charge_of(table, seat, attacker.id, target.id, self.said)
        if not (plan.in_contact(ATTACKER) and plan.in_contact(DEFENDER)):
            raise Refusal(_.lazy("{name} has no way through to that platoon. Move it nearer.", name=_name(attacker)))
        if not plan.can_strike:
            raise Refusal(
                _.lazy("Tanks do not hit tanks in an assault. Pick another target, or change that in the house rules.")
            )
        return plan

    def play(self, table: MissionTable, seat: int, dice: Dice) -> Played:
        plan = self.planned(table, seat)
        if Prospect(plan).missing:
            raise Refusal(_.lazy("Some of those teams have no profile. `/mission assault` asks for their numbers."))
        fight = _OnTheTable(plan, dice)
        defeat = fight.run()
        fight.give_way(defeat)
        won = defeat.loser == DEFENDER
        if won and self.advance:
            fight.advance()
        table, tests = morale.after_step(fight.table, dice)
        sides = fight.named(ATTACKER), fight.named(DEFENDER)
        opening = Charged(*sides, won, plan.in_contact(ATTACKER), plan.in_contact(DEFENDER), plan.mapped, self.said)
        return table, [opening, *fight.beats, *tests]

    def objections(self, table: MissionTable, seat: int) -> Sequence[Text]:
        plan = self.planned(table, seat)
        return [*_objections(plan), *_favours(plan)]

    def ends_phase(self, after: MissionTable, seat: int) -> bool:
        return not any(charges_in_reach(after, seat))


def _favours(plan: Charge) -> Iterator[Text]:
    """What the attacker has said that the map or the profiles deny, and that is the better for them."""
    said, own = plan.said, replace(plan, said=UNSAID)
    if not said.given:
        return
    if plan.mapped:
        given, known = ([each.in_contact(side) for side in (ATTACKER, DEFENDER)] for each in (plan, own))
        if given[ATTACKER] > known[ATTACKER] or given[DEFENDER] != known[DEFENDER]:
            text = _.lazy("On the map, the teams in the first round are {chargers} against {defenders}.")
            yield text.format(chargers=known[ATTACKER], defenders=known[DEFENDER])
        fire = assault_fire.defensive_fire(own.after_the_charge, own)
        silenced = {each.id for each in own.supporting} - {each.id for each in plan.supporting}
        for volley in (each for each in fire if each.shooter.id in silenced):
            yield _.lazy("On the map, {name} is near enough to fire in defence.", name=_name(volley.shooter))
        if said.concealed and any("concealed" not in each.conditions for each in fire):
            yield _.lazy("On the map, the charge is not concealed.")
    if (usual := assault_fire.overruled_volley(plan)) is None:
        return
    # With no map, the teams in the first round are all that are sure to be near enough to fire.
    shots = usual.shots if plan.mapped else min(len(usual.firing), plan.in_contact(DEFENDER))
    name, numbers = usual.shooter.name, usual.numbers
    if said.shots is not None and said.shots < shots:
        yield better_than(name, NAMES["shots"], said.shots, usual.shots)
    if said.anti_tank is not None and said.anti_tank < numbers.get("anti_tank", 0):
        yield better_than(name, NAMES["anti_tank"], said.anti_tank, numbers["anti_tank"])
    if said.firepower and said.firepower > numbers.get("firepower", 6):
        yield better_than(name, NAMES["firepower"], f"{said.firepower}+", f"{numbers['firepower']}+")


def _objections(plan: Charge) -> Iterator[Text]:
    name, teams = _name(plan.attacker), chargers_of(plan.attacker)
    if plan.attacker.assaulted:
        yield _.lazy("{name} has already assaulted in this turn.", name=name)
    elif any(map(is_pinned, teams)):
        yield _.lazy("{name} is pinned down, and must rally before it assaults.", name=name)
    if any(team.pace == "double" for team in teams):
        yield _.lazy("{name} has moved at the double, so it cannot assault.", name=name)
    if any(team.kind is TeamKind.GUN for team in teams):
        yield _.lazy("{name} has only guns, which do not charge.", name=name)
    if not plan.in_reach:
        yield _.lazy(
            "{name} is {gap}″ from {target}, and a charge is {charge}.",
            name=name,
            gap=number(plan.gap or 0, "0.#"),
            target=_name(plan.target),
            charge=Inches(plan.table.house.charge),
        )


@dataclass(frozen=True, slots=True)
class SetStance(TurnMove):
    """The standing orders of a whole force: these platoons break off when assaulted, and the others counterattack."""

    name: ClassVar[str] = "stance"
    phase: ClassVar[None] = None

    breaking_off: tuple[int, ...] = ()

    def play(self, table: MissionTable, seat: int, dice: Dice) -> Played:
        """It has no beat, which could name a secret platoon."""
        roster = table.forces[seat].roster
        if not (roster and {each.id for each in roster}.issuperset(self.breaking_off)):
            raise MoveNotOpen
        ordered = (
            replace(each, stance="break-off" if each.id in self.breaking_off else "counterattack") for each in roster
        )
        return table.with_force(seat, roster=tuple(ordered)), []


@cached_by_identity(4)
def prospects(table: MissionTable, seat: int) -> list[Prospect]:
    """The assaults in reach, the likeliest to win first."""
    found, effort = list[Prospect](), 0
    for plan in charges_in_reach(table, seat):
        found.append(Prospect(plan, weighed=effort < _MOST_EFFORT))
        effort += found[-1].effort
    return sorted(found, key=lambda each: -each.odds.wins if each.odds else 1)


def suggestions(table: MissionTable, seat: int) -> Sequence[TurnMove]:
    return [each.move for each in prospects(table, seat) if each.worth_trying]
