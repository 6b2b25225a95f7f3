"""Volleys and tests in a channel: loose, or between the platoons of its table."""

from collections.abc import Collection
from typing import Any, Literal

from pydantic import TypeAdapter

from bot.engine.rules import SEATS
from bot.errors import Refusal
from bot.games.missions.play.forces import find_platoon, visible_platoons
from bot.games.missions.play.kind import MISSION
from bot.games.missions.play.moves import apply
from bot.games.missions.play.seating import own_seats
from bot.games.missions.rules.table import aiming, fire_objections, shooting
from bot.games.missions.rules.table.aiming import Aim
from bot.games.missions.rules.table.casualties import unharmed
from bot.games.missions.rules.table.forces import check_may_change, is_secret
from bot.games.missions.rules.table.moves import MoveCasualties, Recover, Shoot, TakeTest
from bot.games.missions.rules.table.platoons import Platoon, SeatPlatoon, Team, TestKind
from bot.games.missions.rules.table.shooting import (
    LONG_RANGE,
    Fired,
    Numbers,
    Volley,
    range_between,
    roll_test,
    roll_volley,
)
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn.beats import Tested
from bot.games.missions.rules.turn.fire_plan import FireOrder
from bot.games.missions.rules.turn.harm import movable_casualties
from bot.games.missions.rules.turn.volleys import Overruled
from bot.i18n import Domain
from bot.play.channels import Stale
from bot.play.declarations import Shares
from bot.play.game import Actor, Game, Step
from bot.play.loose import LooseRoll
from bot.play.seating import require_player
from bot.rules.dice.source import Dice, ScriptedDice
from bot.store.records import Event, Json

_ = Domain("fire")

FIRED, TESTED, MOVED, RECOVERED = "fire.volley", "fire.test", "fire.moved", "fire.recovered"

Whose = Literal["own", "enemy"]

_VOLLEY, _TESTS = TypeAdapter(Volley), TypeAdapter(list[Tested])


def in_action(table: MissionTable, actor: Actor, whose: Whose) -> list[SeatPlatoon]:
    """The platoons on the table that this user may name. Whoever runs both sides may name any."""
    own = own_seats(table, actor)
    seats = own if whose == "own" or table.solo else [seat for seat in SEATS if own and seat not in own]
    return [(seat, each) for seat, each in visible_platoons(table, actor, seats) if each.in_action]


def _table(game: Game, actor: Actor) -> MissionTable:
    table = game.state_of(MISSION)
    require_player(game, actor)
    check_may_change(table)
    return table


def named(game: Game, actor: Actor, whose: Whose, typed: str) -> SeatPlatoon | None:
    """`typed` is a name or, from a control, a `reference`. None if it is empty."""
    if not typed:
        return None
    among = in_action(table := _table(game, actor), actor, whose)
    if typed.startswith("#"):
        if found := next((each for each in among if reference(each) == typed), None):
            return found
        raise Refusal(_.lazy("That platoon is no longer on the table, or is not yours to pick."))
    if not among:
        raise Refusal(_.lazy("That side has no named platoon on the table. Leave it out, or use `/mission force`."))
    return find_platoon(table, among, typed)


def reference(found: SeatPlatoon | None) -> str:
    return f"#{found[0]}.{found[1].id}" if found else ""


def _entry(table: MissionTable, found: SeatPlatoon) -> Json:
    return {"label": found[1].name, "ref": reference(found), "user": table.forces[found[0]].user or 0}


def _labels(teams: Collection[Team]) -> list[Json]:
    return [{"label": team.name} for team in teams]


def _said(fired: Fired) -> Json:
    return {"hits": fired.hits, "destroyed": fired.count("destroyed"), "bailed": fired.count("bailed-out")}


def aim_of(
    game: Game,
    actor: Actor,
    given: Numbers,
    shooter: str,
    target: str,
    at_armour: bool | None,
    *,
    from_a_form: bool,
    far: bool | None,
) -> Aim:
    own, enemy = named(game, actor, "own", shooter), named(game, actor, "enemy", target)
    seen = aiming.seen_at(game.state, own, enemy, far) if enemy else aiming.Seen()
    moved = aiming.has_moved(game.state, own)
    return aiming.check_aim(Aim(given, own, enemy, at_armour, from_a_form, moved, seen=seen))


def order_of(game: Game, aim: Aim, long_range: bool | None) -> FireOrder | None:
    """For a platoon with profiles in its own turn, unless the player has typed the whole volley."""
    if not (aim.shooter and aim.target and aim.shooter[1].profiles) or all(key in aim.given for key in aim.wanted):
        return None
    table, seat = game.state_of(MISSION), aim.shooter[0]
    if table.battle is None or table.battle.active != seat or aim.target[0] == seat:
        return None
    sheltered = ("firepower" in aim.given and not aim.armoured) or None
    said = Overruled(long_range=long_range, bulletproof=sheltered).with_numbers(aim.given)
    return FireOrder(aim.shooter[1].id, aim.target[1].id, said)


def has_a_plan(game: Game, actor: Actor) -> bool:
    """Whether it is this user's turn, and all their platoons have the profiles to plan their fire by."""
    if game.kind != MISSION.key or (table := game.state_of(MISSION)).battle is None or table.verdict:
        return False
    roster = table.forces[table.battle.active].roster
    return table.battle.active in own_seats(table, actor) and bool(roster) and all(each.profiles for each in roster)


def is_secret_in(game: Game, found: SeatPlatoon | None) -> bool:
    return found is not None and is_secret(game.state, *found)


def volley_of(game: Game, aim: Aim, long_range: bool | None) -> Volley:
    """The map gives the range, if the player does not."""
    if long_range is None and aim.shooter and aim.target:
        long_range = (range_between(game.state, aim.shooter, aim.target) or 0) > LONG_RANGE
    numbers: dict[str, Any] = {key: aim.numbers[key] for key in aim.wanted}
    if aim.target or aim.shooter:
        numbers["range_bonus"] = game.state.house.long_range_armour
    return Volley(**numbers, long_range=bool(long_range and aim.armoured))


def _changes(before: Platoon, after: Platoon) -> Json:
    def bailed(platoon: Platoon) -> set[int]:
        return {team.id for team in platoon.alive if "bailed-out" in team.markers}

    return {
        "lost": _labels([team for team in before.alive if team.id not in {each.id for each in after.alive}]),
        "marked": _labels([team for team in after.alive if team.id in bailed(after) - bailed(before)]),
        "left": len(after.alive),
    }


def shoot(game: Game, actor: Actor, dice: Dice, aim: Aim, long_range: bool | None) -> Step[None]:
    if not aim.complete:
        raise Stale
    if is_secret_in(game, aim.shooter) or is_secret_in(game, aim.target):
        raise Refusal(
            _.lazy("That platoon is still secret, and a volley would name it. Put it on the map, or leave it out.")
        )
    volley, shooter, target = volley_of(game, aim, long_range), aim.shooter, aim.target

    def data_of(fired: Fired) -> dict[str, Any]:
        return {"volley": _VOLLEY.dump_python(volley, mode="json"), **_said(fired), "recalled": list(aim.recalled)}

    if shooter:
        seat = shooter[0]
    elif target:
        seat = 1 - target[0]
    else:
        return LooseRoll(FIRED, None, data_of(roll_volley(volley, dice))).step(game, actor.user_id)
    if target and target[0] == seat:
        raise Refusal(_.lazy("Those two platoons are on the same side. Pick an enemy as the target."))
    move = Shoot(volley, shooter[1].id if shooter else None, target[1].id if target else None, aim.given)
    before = game.state_of(MISSION)
    table, report = apply(before, seat, move, dice)
    assert report.fired is not None
    data = data_of(report.fired)
    if shooter:
        data["shooter"] = _entry(table, shooter)
    if target:
        data["target"] = {
            **_entry(table, target),
            "earlier": target[1].hits,
            **_changes(target[1], _now(table, target)),
        }
    if report.beats:
        data["tests"] = _TESTS.dump_python(_TESTS.validate_python(report.beats), mode="json")
    if table.edition > 1:
        data["settled"] = True
    if fire_objections.is_defensive(before, seat, shooter, target):
        data["defensive"] = True
    objections = fire_objections.to_volley(before, seat, volley, shooter, target)
    return Step(FIRED, None, data, table, aside=True, move=True, objections=objections)


def _now(table: MissionTable, found: SeatPlatoon) -> Platoon:
    return next(each for each in table.forces[found[0]].roster if each.id == found[1].id)


def tests_in(event: Event) -> list[Tested]:
    """A volley's second bail-outs. Their dice come last."""
    return _TESTS.validate_python(event.data.get("tests", []))


def _test_faces(event: Event) -> list[int]:
    return [face for test in tests_in(event) for _seat, face in test.rolled()]


def fired_in(event: Event) -> Fired:
    """Raises one of `UNREADABLE`."""
    dice = ScriptedDice(face for _sides, face in event.dice)
    fired = roll_volley(_VOLLEY.validate_python(event.data["volley"]), dice)
    if dice.left != _test_faces(event):
        raise ValueError("the volley has more dice than it called for")
    return fired


def replays(event: Event, _previous: Event | None = None) -> bool:
    return _said(fired_in(event)).items() <= event.data.items()


def shares(event: Event, _previous: Event | None) -> Shares:
    """The saves are the target's player's."""
    fired, saver = fired_in(event), event.data.get("target", {}).get("user") or event.user_id
    own = [(event.user_id, 6, face) for face in (*fired.to_hit, *fired.firepower)]
    return Shares([*own, *((int(saver), 6, face) for face in (*fired.saves, *_test_faces(event)))])


def with_casualties(game: Game, actor: Actor) -> list[SeatPlatoon]:
    """This user's platoons whose results can still be moved."""
    table = _table(game, actor)
    return [
        (seat, each)
        for seat in own_seats(table, actor)
        for each in table.forces[seat].roster
        if movable_casualties(each)
    ]


def move_casualties(
    game: Game, actor: Actor, ref: str, destroyed: Collection[int], bailed: Collection[int]
) -> Step[None]:
    found, table = own_casualties(game, actor, ref), game.state_of(MISSION)
    after, _report = apply(table, found[0], MoveCasualties(found[1].id, destroyed, bailed), ScriptedDice(()))
    data = {**_entry(table, found), **_changes(unharmed(found[1]), _now(after, found))}
    return Step(MOVED, None, data, after, aside=True, move=True)


def own_casualties(game: Game, actor: Actor, ref: str) -> SeatPlatoon:
    if found := next((each for each in with_casualties(game, actor) if reference(each) == ref), None):
        return found
    raise Refusal(_.lazy("Only its own player moves a platoon's losses, and only until they end their next turn."))


def take_test(
    game: Game,
    actor: Actor,
    dice: Dice,
    kind: TestKind,
    needs: int,
    count: int,
    found: SeatPlatoon | None,
    rating: str | None,
) -> Step[None]:
    """A platoon remembers a `rating`. The entry of one that is secret says only that."""
    data: dict[str, Any] = {"kind": kind, "needs": needs}
    if found is None:
        return LooseRoll(TESTED, None, data | {"passed": roll_test(needs, count, dice)}).step(game, actor.user_id)
    (seat, platoon), before = found, game.state_of(MISSION)
    table, report = apply(before, seat, TakeTest(platoon.id, needs, count, rating, kind), dice)
    suffering = shooting.suffering(platoon) if kind == "motivation" else []
    data["passed"] = report.passes
    if report.failed_to_dig:
        data["failed_to_dig"] = True
    data |= {"secret": True} if is_secret(before, *found) else {"platoon": _entry(table, found), "suffering": suffering}
    objections = list(fire_objections.to_test(before, found, kind, needs, count))
    return Step(TESTED, None, data, table, aside=True, move=True, objections=objections)


def test_replays(event: Event, _previous: Event | None = None) -> bool:
    return bool(sum(face >= event.data["needs"] for _sides, face in event.dice) == event.data["passed"])


def recover(game: Game, actor: Actor, test: Event, what: shooting.Recovery) -> Step[None]:
    found = named(game, actor, "own", test.data["platoon"]["ref"]) if what in test.data.get("suffering", ()) else None
    if found is None:
        raise Stale
    (seat, platoon), before = found, game.state_of(MISSION)
    if not (passes := min(test.data["passed"], platoon.passes)):
        raise Refusal(_.lazy("That test no longer counts. Take another with `/mission test`."))
    table, _report = apply(before, seat, Recover(platoon.id, what, passes), ScriptedDice(()))
    data = {**_entry(table, found), "what": what, "teams": _labels(shooting.recovering(platoon, what, passes))}
    objections = list(fire_objections.to_recovery(before, found))
    return Step(RECOVERED, None, data, table, aside=True, move=True, objections=objections)
