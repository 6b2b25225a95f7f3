"""Small boards for tests, with cards of their own so that tuning the starter set changes nothing here."""

from dataclasses import replace

from bot.games.tactics.rules.cards import Effect, GameCard, Role, Side, Type
from bot.games.tactics.rules.setup import as_square as at
from bot.games.tactics.rules.simulator.board import Army, Board, BoardSeat, BoardUnit, Feature, label
from bot.rules.dice.source import ScriptedDice, SeededDice


def card(key, role, cost=1, **numbers):
    usual = {"move": 1, "range": 2, "to_hit": 6, "penetration": 1, "damage": 1, "defence": 1, "life": 2}
    return GameCard(key, role, cost, **{**usual, **numbers})


def support(effect, strength=1, cost=1):
    return GameCard(effect.value, Role.SUPPORT, cost, effect=effect, strength=strength)


def gear(effect, strength=1, role=Role.INFANTRY_WEAPON):
    return GameCard(f"gear-{effect}", role, 1, effect=effect, strength=strength, fits=(Type.INFANTRY,))


UNARMED = {"range": 0, "to_hit": 0, "damage": 0, "penetration": 0}
RIFLES = card("r", Role.LIGHT)
COMMAND = card("c", Role.COMMAND, 2)
TANK = card("t", Role.TANK, 4, move=2, to_hit=5, kill=9, penetration=4, damage=2, defence=4, life=3)
GUN = card("g", Role.GUN, 3, move=0, range=4, penetration=4, damage=2)
FLAK = card("f", Role.ANTI_AIRCRAFT, 2, range=3, to_hit=7)
TRUCK = card("k", Role.TRANSPORT, move=3, **UNARMED)
RECON = card("s", Role.RECON, move=3)
MEDIC = card("m", Role.MEDIC, move=2, **UNARMED)
MECHANIC = card("w", Role.MECHANIC, move=2, **UNARMED)
BOMBER = card("b", Role.BOMBER, 3, to_hit=5, penetration=5, damage=2)
WOOD = GameCard("wood", Role.TERRAIN, 1, effect=Effect.COVER, strength=1)
WIRE = GameCard("wire", Role.WIRE, 1, effect=Effect.OBSTACLE)


def mine(kind, square, **state):
    return BoardUnit(BoardSeat.PLAYER, kind, at(square), **state)


def theirs(kind, square, **state):
    return BoardUnit(BoardSeat.AI, kind, at(square), **state)


def board(*units, active=BoardSeat.PLAYER, points=10, turn=5, terrain=(), **changes):
    """The AI's HQ is at E1 and the player's at F6."""
    features = tuple(Feature(kind, at(square)) for kind, square in terrain)
    armies = Army(Side.AXIS, points, turn=turn), Army(Side.ALLIES, points, turn=turn)
    return replace(Board(*armies, active=active, units=units, terrain=features), **changes)


def targets(actions):
    return {label(action.target) for action in actions}


class Loaded(ScriptedDice):
    """The script, and then seeded dice."""

    def __init__(self, *faces):
        super().__init__(faces)
        self.rest = SeededDice(0)

    def roll(self, sides):
        return super().roll(sides) if self.left else self.rest.roll(sides)
