"""Whatever a club asks for is a mission that holds together, or a refusal."""

from dataclasses import replace
from random import Random
from typing import get_args

import pytest

from bot.errors import Refusal
from bot.games.missions.play import mission_file
from bot.games.missions.present.briefs import SECTIONS, brief_card
from bot.games.missions.present.maps import map_png
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.club import editing
from bot.games.missions.rules.club.building import built, rules_on_offer, unchanged
from bot.games.missions.rules.club.design import ClubMission, Holding
from bot.games.missions.rules.club.distances import usual_distances
from bot.games.missions.rules.layout import EntryEdge, Zone
from bot.games.missions.rules.procedure import Side
from bot.games.missions.rules.table.script import past_roles, script


def mission(number, **changes):
    base = next(each for each in MISSIONS.values() if each.number == number)
    return built(ClubMission(1, 101, replace(unchanged(base, "Ours"), **changes)))


def random_design(base, random):
    typed = {
        key: str(max(1, usual + random.choice([0, 0, -7, -3, 2, 5, 20])))
        for key, usual in usual_distances(base.key).items()
    }
    design = editing.with_distances(unchanged(base, "Ours"), typed)
    design = editing.with_rules(design, [rule.key for rule in rules_on_offer(base) if random.random() < 0.25])
    reserves = tuple(random.choice(["base", "base", *get_args(Holding)]) for _side in Side)
    return replace(design, reserves=reserves, ambush=random.randint(1, 3))


@pytest.mark.parametrize("base", MISSIONS.values(), ids=MISSIONS)
def test_with_no_change_it_plays_as_its_base(base):
    own = mission(base.number)
    assert (own.procedure, own.layout, own.rules) == (base.procedure, base.layout, base.rules)
    assert 0 < len(usual_distances(base.key)) <= 5


@pytest.mark.parametrize("base", MISSIONS.values(), ids=MISSIONS)
def test_any_design_is_refused_or_holds_together(base):
    random, made = Random(base.number), []
    for _design in range(150):
        club = ClubMission(1, 101, random_design(base, random))
        try:
            made.append(own := built(club))
        except Refusal:
            continue
        opening = past_roles(script(base.key))
        assert script(base.key, own.revision, club)[:opening] == script(base.key)[:opening]
        assert mission_file.read(mission_file.write(club.design, None)) == (club.design, None)
        assert all(brief_card(own, section).title for section in SECTIONS)
    assert all(map_png(each, "en").startswith(b"\x89PNG") for each in made[:2]) and made


def test_a_distance_changes_the_step_and_the_zone():
    own = mission(5, distances=(("gap", 12),))
    assert "12″/30\xa0cm or more from the centre line" in str(own.procedure.setup[0].text)
    assert own.layout.all(Zone)[0].area.right == 36 - 12


def test_new_reserves_come_on_behind_their_zone():
    own = mission(5, reserves=("normal", "none"))
    assert own.layout.all(EntryEdge) == [EntryEdge(Side.ATTACKER, "left", 0, 48)]
    assert [rule.key for rule in own.rules] == ["ambush", "prepared-positions", "reserves"]


@pytest.mark.parametrize(
    ("number", "changes", "words"),
    [
        (5, {"special_rules": ("ambush", "immediate-ambush")}, "“Ambush” does not go with “Immediate Ambush”"),
        (13, {"special_rules": ("dawn",)}, "“Darkness” does not go with “Dawn”"),
        (14, {"special_rules": ("ambush",)}, "“Ambuscade”"),
        (7, {"special_rules": ("interdiction",)}, "“Interdiction” does not go with “No reserves”"),
        (5, {"special_rules": ("strategic-withdrawal",)}, "“Strategic Withdrawal” cannot be changed"),
        (10, {"reserves": ("none", "base")}, "“Random Deployment”"),
        (17, {"reserves": ("normal", "base")}, "“The attacker's reserves” cannot be changed"),
        (5, {"reserves": ("base", "scattered")}, "whole long edge"),
        (
            5,
            {"distances": (("from_edges", 4), ("gap", 36))},
            "With “From the centre line to a zone” at 36″/90\xa0cm, there",
        ),
        (1, {"distances": (("from_centre", 8),)}, "outside their deployment zone"),
        (7, {"distances": (("strip", 30),)}, "would overlap"),
        (8, {"distances": (("closest", 50),)}, "that far apart"),
        (5, {"distances": (("strip", 4),)}, "no distance “strip”"),
    ],
)
def test_a_contradiction_is_refused_by_name(number, changes, words):
    with pytest.raises(Refusal) as refusal:
        mission(number, **changes)
    assert words in str(refusal.value)
