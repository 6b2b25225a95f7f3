"""A blast on the map: one entry of the log for everyone whom it catches."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.errors import Refusal
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.list_steps import name_entry, story
from bot.games.skirmish.play.rolls import Applied, AskedTest, said
from bot.games.skirmish.play.squad_rolls import UNAPPLIED
from bot.games.skirmish.rules.hands import check
from bot.games.skirmish.rules.map.blasts import Caught, caught
from bot.games.skirmish.rules.map.pieces import base_of
from bot.games.skirmish.rules.result import Result
from bot.games.skirmish.rules.rolling import roll
from bot.games.skirmish.rules.squads.finding import find_unit
from bot.games.skirmish.rules.squads.harm import Harm, play_out
from bot.games.skirmish.rules.squads.known import Cast
from bot.games.skirmish.rules.squads.markers import require_active
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.needs import is_kept
from bot.i18n import Domain
from bot.markup import plain
from bot.play.game import Step
from bot.rules.dice.source import Dice, ScriptedDice
from bot.store.records import Event, Json
from bot.tabletop.play.free_table import FREE_TABLE
from bot.tabletop.rules.grid import square_name
from bot.tabletop.rules.model import Point
from bot.tabletop.rules.reading import Reader

_ = Domain("squads")

BLAST = "squad.blast"


@dataclass(frozen=True, slots=True)
class Blast:
    asked_test: AskedTest
    at: str
    """As typed. With nothing, it falls on the asked test's enemy."""
    radius: int | None
    by_hand: bool = False
    """The player typed dice."""


def survey(skirmish: Skirmish, user_id: int, blast: Blast) -> tuple[Json, list[Caught]]:
    """Where it falls, as the log has that, and whom it catches."""
    if (table := SKIRMISH.table(skirmish)) is None:
        raise Refusal(FREE_TABLE.missing)
    if blast.radius is None:
        raise Refusal(_.lazy("Add `radius`: how many centimetres the weapon's blast reaches."))
    if blast.asked_test.request.models or blast.by_hand:
        raise Refusal(_.lazy("With `radius` I count the models and roll for them. Leave out `models` and `dice`."))
    asked_test, side = blast.asked_test, skirmish.side_for(user_id)
    check(asked_test.request)
    if firer := find_unit(skirmish, asked_test.unit.ref, side) if asked_test.unit else None:
        require_active(firer)
    at = Reader.of(table).point(blast.at) if blast.at.strip() else _on_the_enemy(skirmish, side, asked_test)
    where = {"at": list(at), "square": square_name(table, at), "radius": blast.radius, "label": asked_test.label}
    return where, caught(skirmish, at, blast.radius, asked_test.request, firer)


def _on_the_enemy(skirmish: Skirmish, side: int, asked_test: AskedTest) -> Point:
    if not asked_test.enemy:
        raise Refusal(_.lazy("Add `at`: the point where it falls, such as `H5`."))
    enemy = find_unit(skirmish, asked_test.enemy.ref, 1 - side)
    if not (base := base_of(skirmish, enemy)):
        raise Refusal(_.lazy("{name} is not on the map. Give the point in `at`.", name=plain(enemy.name)))
    return base.at


def blast_step(skirmish: Skirmish, user_id: int, blast: Blast, dice: Dice) -> Step[None]:
    where, victims = survey(skirmish, user_id, blast)
    results, tests = [(each.unit, roll(each.request, dice)) for each in victims], []
    for each, (_unit, result) in zip(victims, results, strict=True):
        faces = [face for one in result.rolls for thrown in one.scores[0].thrown for (face,) in thrown.dice]
        test = {"distance": each.distance, "request": each.request.to_json(), "faces": faces, **said(result)}
        tests.append({"id": each.unit.id, **name_entry(skirmish, each.unit), **test})
    if is_kept(skirmish):
        harmful = any(result.effects for _unit, result in results)
        return Step(BLAST, None, {**where, "tests": tests, "changes": [], **({UNAPPLIED: True} if harmful else {})})
    applied = blast_effects(skirmish, results, dice)
    return Step(BLAST, None, {**where, "tests": tests, **applied.data}, applied.state)


def blast_effects(skirmish: Skirmish, results: Sequence[tuple[Unit, Result]], dice: Dice) -> Applied:
    harm = Harm(skirmish, dice)
    for unit, result in results:
        play_out(harm, result, Cast(None, unit))
    return Applied(harm.skirmish, story(skirmish, harm.skirmish, harm.changes))


def logged_result(test: Json) -> Result:
    """Raises one of `UNREADABLE`."""
    request = AskedTest.from_json(test).request
    check(request)
    return roll(request, ScriptedDice(test["faces"]))


def replays(event: Event, _previous: Event | None = None) -> bool:
    """Further dice may follow the table's, to find who is hit in a crowded vehicle."""
    tests = event.data["tests"]
    faces = [(6, face) for test in tests for face in test["faces"]]
    return faces == list(event.dice[: len(faces)]) and all(
        said(logged_result(test)).items() <= test.items() for test in tests
    )
