"""The missions, for the random-play test."""

from dataclasses import replace
from random import Random

from bot.engine.rules import SEATS
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.table.game import RULES
from bot.games.missions.rules.table.platoons import Location
from bot.games.missions.rules.table.prompt import Ask, prompt
from bot.games.missions.rules.table.setup import headless_table
from bot.games.missions.rules.turn.phases import TurnMove, out_of_order
from bot.rules.dice.source import SeededDice
from tests.engine.subjects import Subject

PACK = list(MISSIONS.values())
_OPENING = ("force", "seal")
_HASTY = ("ending", "winner", "broken", "foothold", "passed", "plan")


def start(seed):
    """Each mission from its first step, and then thrice from the middle of a battle: random play soon ends one."""
    table, random, dice = headless_table(PACK[seed % len(PACK)]), Random(seed), SeededDice(seed)
    if seed < len(PACK):
        return table
    for seat in SEATS:
        for offer in RULES.legal_moves(table, seat):
            if offer.what in _OPENING:
                table, _report = RULES.apply(table, seat, offer.moves[0], dice)
    turns = random.randrange(4, 16)
    while not (table.battle and table.battle.elapsed >= turns) and prompt(table).ask is not Ask.TIME_UP:
        if table.score:  # A company has failed its morale.
            break
        seat = RULES.awaited(table)[0].seat
        offers = [each for each in RULES.legal_moves(table, seat) if each.what not in _HASTY]
        # The table's own questions are listed first.
        offer = offers[0] if random.random() < 0.6 else random.choice(offers)
        table, _report = RULES.apply(table, seat, random.choice(offer.moves), dice)
    return table


def with_other_secrets(table, seat):
    """A company given ahead, the steps waived, and under a sealed list each platoon that has not shown itself."""
    force, changes = table.forces[seat], {}
    if force.pledged:
        changes["pledged"] = None
    if force.waivers and not table.battle and set(force.waivers) != {"reveal"}:
        changes["waivers"] = tuple(each for each in force.waivers if each == "reveal")
    if force.secret:
        roster = tuple(each.called(f"Other {each.id}") if _unseen(each) else each for each in force.roster)
        changes |= {"roster": roster} if roster != force.roster else {}
    return table.with_force(seat, **changes) if changes else None


def _unseen(platoon):
    untouched = platoon == replace(platoon, post=Location.TABLE, came_from=None) and platoon.alive == platoon.teams
    return platoon.post is Location.AMBUSH or untouched


def warns_of(table, seat, move):
    return isinstance(move, TurnMove) and any(out_of_order(table, seat, move.phase))


SUBJECT = Subject(RULES, start, 4 * len(PACK), with_other_secrets, warns_of=warns_of)
