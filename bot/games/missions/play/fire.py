"""Volleys and tests in a channel: loose, or between the platoons of its table."""

from collections.abc import Collection
from typing import Any, Literal

from pydantic import TypeAdapter

from bot.errors import UNREADABLE, Refusal
from bot.games.missions.play.forces import find_platoon, visible_platoons
from bot.games.missions.play.kind import MISSION
from bot.games.missions.play.seating import own_seats
from bot.games.missions.rules.fire import casualties
from bot.games.missions.rules.fire.numbers import Aim, TestKind, is_long_range, remembering
from bot.games.missions.rules.fire.volley import Fired, Volley, fire
from bot.games.missions.rules.table.bounds import SEATS
from bot.games.missions.rules.table.force_list import SKILL_NAMES
from bot.games.missions.rules.table.platoons import Found, Platoon, Post, Team
from bot.games.missions.rules.table.state import MissionTable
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
Recovery = Literal["pinned", "bailed-out"]

_VOLLEY = TypeAdapter(Volley)


def in_action(table: MissionTable, actor: Actor, whose: Whose) -> list[Found]:
    """The platoons on the table that this user may name. Whoever runs both sides may name any."""
    own = own_seats(table, actor)
    seats = own if whose == "own" or table.solo else [seat for seat in SEATS if own and seat not in own]
    return [
        (seat, each) for seat, each in visible_platoons(table, actor, seats) if each.alive and each.post is Post.TABLE
    ]


def _table(game: Game, actor: Actor) -> MissionTable:
    table = game.state_of(MISSION)
    require_player(game, actor)
    if table.verdict:
        raise Refusal(_.lazy("The battle is over, so its forces no longer change."))
    return table


def named(game: Game, actor: Actor, whose: Whose, typed: str) -> Found | None:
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


def reference(found: Found | None) -> str:
    return f"#{found[0]}.{found[1].id}" if found else ""


def _entry(table: MissionTable, found: Found) -> Json:
    return {"label": found[1].name, "ref": reference(found), "user": table.forces[found[0]].user or 0}


def _labels(teams: Collection[Team]) -> list[Json]:
    return [{"label": team.name} for team in teams]


def _said(fired: Fired) -> Json:
    return {"hits": fired.hits, "destroyed": fired.count("destroyed"), "bailed": fired.count("bailed-out")}


def volley_of(game: Game, aim: Aim, long_range: bool | None) -> Volley:
    """The map gives the range, if the player does not."""
    if long_range is None and aim.shooter and aim.target:
        long_range = is_long_range(game.state, aim.shooter, aim.target)
    numbers: dict[str, Any] = {key: aim.numbers[key] for key in aim.wanted}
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
    """`aim` is complete."""
    fired = fire(volley := volley_of(game, aim, long_range), dice)
    data = {"volley": _VOLLEY.dump_python(volley, mode="json"), **_said(fired), "recalled": list(aim.recalled)}
    if not (aim.shooter or aim.target):
        return LooseRoll(FIRED, None, data).step(game, actor.user_id)
    if aim.shooter and aim.target and aim.shooter[0] == aim.target[0]:
        raise Refusal(_.lazy("Those two platoons are on the same side. Pick an enemy as the target."))
    table = remembering(game.state_of(MISSION), aim)
    if aim.shooter:
        data["shooter"] = _entry(table, aim.shooter)
    if aim.target:
        seat, before = aim.target[0], _now(table, aim.target)
        table = casualties.suffer(table, seat, before, fired)
        data["target"] = {
            **_entry(table, aim.target),
            "earlier": before.hits,
            **_changes(before, _now(table, aim.target)),
        }
    return Step(FIRED, None, data, table, aside=True)


def _now(table: MissionTable, found: Found) -> Platoon:
    return next(each for each in table.forces[found[0]].roster if each.id == found[1].id)


def fired_in(event: Event) -> Fired:
    """Raises one of `UNREADABLE`."""
    dice = ScriptedDice(face for _sides, face in event.dice)
    fired = fire(_VOLLEY.validate_python(event.data["volley"]), dice)
    if dice.left:
        raise ValueError("the volley has more dice than it called for")
    return fired


def replays(event: Event, _previous: Event | None = None) -> bool:
    try:
        return _said(fired_in(event)).items() <= event.data.items()
    except UNREADABLE:
        return False


def shares(event: Event, _previous: Event | None) -> Shares:
    """The saves are the target's player's."""
    fired, saver = fired_in(event), event.data.get("target", {}).get("user") or event.user_id
    own = [(event.user_id, 6, face) for face in (*fired.to_hit, *fired.firepower)]
    return Shares([*own, *((int(saver), 6, face) for face in fired.saves)])


def with_casualties(game: Game, actor: Actor) -> list[Found]:
    """This user's platoons whose results can still be moved."""
    table = _table(game, actor)
    return [
        (seat, each)
        for seat in own_seats(table, actor)
        for each in table.forces[seat].roster
        if casualties.movable(each)
    ]


def move_casualties(
    game: Game, actor: Actor, ref: str, destroyed: Collection[int], bailed: Collection[int]
) -> Step[None]:
    found, table = own_casualties(game, actor, ref), game.state_of(MISSION)
    after = casualties.reassign(table, *found, destroyed, bailed)
    data = {**_entry(table, found), **_changes(casualties.unharmed(found[1]), _now(after, found))}
    return Step(MOVED, None, data, after, aside=True)


def own_casualties(game: Game, actor: Actor, ref: str) -> Found:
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
    found: Found | None,
    rating: str | None,
) -> Step[None]:
    """A platoon remembers a `rating`."""
    data: dict[str, Any] = {"kind": kind, "needs": needs, "passed": sum(face >= needs for face in dice.many(count))}
    if found is None:
        return LooseRoll(TESTED, None, data).step(game, actor.user_id)
    table, (seat, platoon) = game.state_of(MISSION), found
    rated = {"skill" if rating in SKILL_NAMES else "motivation": rating} if rating else {}
    suffering = [each for each in ("pinned", "bailed-out") if any(each in team.markers for team in platoon.alive)]
    data |= {"platoon": _entry(table, found), "suffering": suffering if kind == "motivation" else []}
    return Step(TESTED, None, data, table.with_platoons(seat, platoon.rated(rated)), aside=True)


def test_replays(event: Event, _previous: Event | None = None) -> bool:
    try:
        return bool(sum(face >= event.data["needs"] for _sides, face in event.dice) == event.data["passed"])
    except UNREADABLE:
        return False


def recover(game: Game, actor: Actor, test: Event, what: Recovery) -> Step[None]:
    """After a passed motivation test: the whole platoon rallies, or a crew remounts for each pass."""
    found = named(game, actor, "own", test.data["platoon"]["ref"])
    if not (found and test.data["passed"] and what in test.data["suffering"]):
        raise Stale
    table, (seat, platoon) = game.state_of(MISSION), found
    teams = [team for team in platoon.alive if what in team.markers][
        : None if what == "pinned" else test.data["passed"]
    ]
    if not teams:
        raise Stale
    after = table.with_platoons(seat, platoon.with_teams(team.marked(what, on=False) for team in teams))
    return Step(RECOVERED, None, {**_entry(table, found), "what": what, "teams": _labels(teams)}, after, aside=True)
