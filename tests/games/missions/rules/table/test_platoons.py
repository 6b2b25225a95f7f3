from dataclasses import replace

from bot.games.missions.rules.table.platoons import Platoon, Role, Team, TeamKind, apply_losses, platoons_lost, restore

KINDS = [TeamKind.INFANTRY, TeamKind.GUN, TeamKind.GUN, TeamKind.TRANSPORT]
GUNS = Platoon(1, "Paks", tuple(Team(n, "-", kind) for n, kind in enumerate(KINDS, 1))).called("Paks")


def left(platoon):
    return [team.name for team in platoon.alive]


def test_losses_spare_the_commander_and_the_transport_longest():
    assert left(apply_losses(GUNS, 2)) == ["Paks 1", "Paks 4"]
    assert left(apply_losses(apply_losses(GUNS, 2), 1)) == ["Paks 4"]
    assert apply_losses(GUNS, 0) == GUNS == restore(apply_losses(GUNS, 9), 4)


def test_a_platoon_is_lost_with_its_last_part_and_a_warrior_never_is():
    gone, part = apply_losses(GUNS, 4), Platoon(2, "Section", (Team(5, "Section"),), part_of=1)
    assert platoons_lost([gone]) == platoons_lost([gone, apply_losses(part, 1)]) == 1
    assert platoons_lost([gone, part]) == platoons_lost([replace(gone, role=Role.WARRIOR)]) == 0
