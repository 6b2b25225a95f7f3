import pytest

from bot.games.tactics.rules.cards import BANNED, STANCE_OF, TYPE_OF, Effect, GameCard, Role, Side, Stance
from bot.games.tactics.rules.starter import STARTER
from tests.games.tactics.rules.box import HALF_TRACK, MEDIC, RIFLES, SCOUT, TRUCK


def roles(stance):
    return {role.value for role, found in STANCE_OF.items() if found is stance}


def test_troops_are_offensive_or_defensive_as_on_the_sheet():
    assert set(TYPE_OF) == set(Role)
    assert roles(Stance.DEFENSIVE) == {"light", "command", "medic", "mortar", "mechanic", "prone", "smoke-grenade"}
    assert roles(Stance.OFFENSIVE) == {
        *("heavy", "special", "sniper", "flamethrower", "tank", "bomber"),
        *("mg", "hmg", "howitzer", "smoke-screen"),
    }
    assert roles(Stance.BOTH) == {
        *("hmg-team", "grenadiers", "bazooka", "infantry-weapon"),
        *("gun", "anti-aircraft", "armed-transport", "fighter"),
    }
    assert {"contradictory-orders", "paratrooper", "general", "c47"} == BANNED


@pytest.mark.parametrize("side", Side)
def test_the_starter_set_has_every_role_for_each_side(side):
    assert {card.role for card in STARTER if card.serves(side)} == set(Role)


def test_unarmed_transports_and_recon_do_not_count_for_the_situation():
    assert [card.threatens for card in (TRUCK, SCOUT, HALF_TRACK, RIFLES, MEDIC)] == [False, False, True, True, True]


@pytest.mark.parametrize(
    "wrong", [{"cost": -1}, {"life": 0}, {"key": "a:b"}, {"name": "x" * 41}, {"effect": Effect.MINES}]
)
def test_an_impossible_card_is_rejected(wrong):
    with pytest.raises(ValueError):
        GameCard(**{"key": "a", "role": Role.TANK, "cost": 1, **wrong})
