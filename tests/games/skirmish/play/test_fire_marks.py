from dataclasses import replace

from bot.games.skirmish.play.fire_marks import with_fire_marked
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.rules.squads.units import Man
from bot.rules.dice.source import ScriptedDice
from tests.games.skirmish.on_map import box, mapped
from tests.games.skirmish.squads import named
from tests.games.skirmish.turns import FIRST_WINS, SECOND_WINS, KeptTurn


def man(name, at):
    return {"name": name, "tv": "3", "weapons": "Kar98k +0", "at": at}


def fire_after(turn, decision, *faces):
    """For a decision of the second side. Whatever these faces leave to be rolled is low."""
    position, beats = turn.rules.apply(turn.position, 1, decision, ScriptedDice([*faces, *[1, 1, 2] * 20]))
    return [each for each in with_fire_marked(position.skirmish, beats).tabletop.trails if each.fired]


def test_held_fire_ends_where_it_saw_a_runner_and_not_behind_the_house_that_he_reached():
    houses = [("building", box(20, 24, 46, 28)), ("building", box(54, 24, 80, 28))]
    turn = KeptTurn(mapped([man("Puig", (41, 20))], [man("Smith", (50, 60))], houses), *FIRST_WINS)
    turn.act("Puig", "run", to=((60, 20),))
    (shot,) = fire_after(turn, turn.action("Smith", "shoot", "Puig"), *SECOND_WINS)
    assert (shot.what, shot.path[0], shot.path[1][1]) == ("missed", (50, 60), 20)
    assert 45.5 < shot.path[1][0] < 48


def test_a_melee_is_a_hit_on_its_loser():
    turn = KeptTurn(mapped([man("Puig", (50, 50))], [man("Smith", (50, 60))]), *FIRST_WINS)
    turn.act("Puig", "assault", "Smith")
    (blow,) = fire_after(turn, "let-go", 1, 1, 2, 6, 6, 5)
    assert (blow.what, blow.piece, blow.target) == ("hit", f"u{turn['Smith'].id}", f"u{turn['Puig'].id}")


def test_only_a_man_who_fell_on_foot_leaves_a_cross():
    truck = {"name": "Truck", "tv": "3", "type": "light", "at": (90, 90)}
    skirmish = mapped([man("Puig", (10, 10)), man("Roca", (20, 10)), man("Vila", (30, 10)), truck])
    out = (Man(out=True),)
    for name, change in (
        ("Puig", {"men": out}),
        ("Roca", {"fled": True}),
        ("Vila", {"men": out, "aboard": named(skirmish, "Truck").id}),
    ):
        skirmish = skirmish.with_unit(replace(named(skirmish, name), **change))
    assert [(each.name, each.at) for each in SKIRMISH.table(skirmish).fallen] == [("Puig", (10, 10))]
