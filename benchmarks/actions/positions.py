"""Seeded positions of each size. Where a limit comes before ten times the usual, a large game stops at the limit."""

from dataclasses import replace
from itertools import count
from math import cos, sin, tau
from random import Random

from benchmarks.actions.rows import LARGE, USUAL
from bot.games.missions.ai.ready import BARE_TABLE, deployed, random_map, with_ready_forces
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.forces.generic import GENERIC
from bot.games.missions.rules.table.bounds import MAX_PLATOONS
from bot.games.missions.rules.table.platoons import MAX_FORCE_TEAMS, MAX_PLATOON_TEAMS, Platoon, Ratings, Team, piece_id
from bot.games.missions.rules.table.state import MissionTable
from bot.games.skirmish.rules.map.pieces import standing_at
from bot.games.skirmish.rules.referee import MAX_VEHICLES
from bot.games.skirmish.rules.squads.state import MAX_UNITS, Skirmish
from bot.games.skirmish.rules.squads.units import MAX_MEN, Man, Unit
from bot.games.skirmish.rules.squads.weapons import read_weapons
from bot.games.skirmish.rules.turn.needs import round_of, with_round
from bot.league.rules.season import Entrant, LeagueRound, Match, RoundPlan, Season
from bot.league.rules.verdicts import by_points
from bot.rules.dice.source import SeededDice
from bot.tabletop.rules.layouts import random_layout
from bot.tabletop.rules.measures import length, nearest_on_table, rounded
from bot.tabletop.rules.model import MAX_FEATURES, MAX_LAPS, MAX_OUTLINE, MAX_PIECES, Feature, Piece, Point, Tabletop
from bot.tabletop.rules.terrain import TERRAIN_KINDS

_KINDS = ("wood", "crops", "hedge", "ruins", "vegetation", "wall", "rough", "wood", "rocky", "building")


def anywhere(table: Tabletop, random: Random, top: float = 0, bottom: float = 1) -> Point:
    """A point between these shares of the table's depth."""
    return rounded((table.width * random.uniform(0.03, 0.97), table.height * random.uniform(top, bottom)))


def with_terrain(table: Tabletop, size: str, random: Random) -> Tabletop:
    """The largest has as many pieces of terrain and as long outlines as a map takes, with an import's corners."""
    if size == USUAL:
        return replace(table, features=random_layout(table, SeededDice(random.getrandbits(32))))
    corners = 8 if size == LARGE else MAX_OUTLINE
    outline = (MAX_LAPS / 2 if size == LARGE else MAX_LAPS - 0.1) * 2 * (table.width + table.height) / MAX_FEATURES
    features = []
    for number in range(1, MAX_FEATURES):
        kind, (x, y) = _KINDS[number % len(_KINDS)], anywhere(table, random)
        sweep = tau / 3 if TERRAIN_KINDS[kind].linear else tau
        turn, stretch = random.uniform(0, tau), random.uniform(0.6, 1.6)
        spokes = [(turn + sweep * n / corners, 1 + random.uniform(-2, 2) / corners) for n in range(corners)]
        shape = [(stretch * far * cos(angle), far * sin(angle)) for angle, far in spokes]
        scale = outline / length([*shape, *shape[: sweep == tau]])
        points = (nearest_on_table(table, rounded((x + scale * dx, y + scale * dy))) for dx, dy in shape)
        features.append(Feature(number, kind, tuple(points)))
    return replace(table, features=tuple(features))


def with_pieces(table: Tabletop, pieces: int, random: Random) -> Tabletop:
    added = [Piece(f"p{n}", f"Piece {n}", n % 2, anywhere(table, random), 1.25) for n in range(1, pieces + 1)]
    return replace(table, pieces=(*table.pieces, *added), last_id=pieces)


def crowded_skirmish(start: Skirmish, size: str, random: Random) -> Skirmish:
    """A scenario's game with two full squads, in range and with all the vehicles allowed. The largest has teams."""
    side = 180 if size == LARGE else 260
    table = with_terrain(Tabletop(side, side), size, random)
    table = table if size == LARGE else with_pieces(table, MAX_PIECES - 2 * MAX_UNITS, random)
    men = (Man(),) * (1 if size == LARGE else MAX_MEN)
    arms = read_weapons("Rifle, Grenade" if size == LARGE else "MG42, Bazooka, Grenade, Mortar, MP40, Rifle")
    guns = read_weapons("75 mm gun, MG34")
    squads = replace(start.squads[0], units=()), replace(start.squads[1], units=())
    skirmish = replace(start, squads=squads, tabletop=table, next_id=2 * MAX_UNITS + 1)
    for seat, squad in enumerate(start.squads):
        units = [
            Unit(number, f"Unit {number}", random.randint(3, 5), "team" if men[1:] else "model", men, weapons=arms)
            for number in range(seat * MAX_UNITS + 1, (seat + 1) * MAX_UNITS + 1)
        ]
        units[0] = replace(units[0], traits=("leader",))
        cars = (replace(each, type="light", drive="wheeled", armour=2, weapons=guns) for each in units[-MAX_VEHICLES:])
        units[-MAX_VEHICLES:] = cars
        units[-1] = replace(units[-1], type="heavy", drive="tracked", armour=8)
        skirmish = skirmish.with_squad(seat, replace(squad, units=tuple(units)))
        for unit in units:
            skirmish = standing_at(skirmish, unit, anywhere(table, random, 0.35 + 0.18 * seat, 0.47 + 0.18 * seat))
    objective = round_of(start).objective
    return with_round(skirmish, objective=objective and replace(objective, centre=(side / 2, side / 2)))


def _roster(seat: int, size: str) -> tuple[Platoon, ...]:
    """Every team that a force may have: in platoons of the usual size, or the most platoons with the largest one."""
    sizes = [6] * (MAX_FORCE_TEAMS // 6) if size == LARGE else [MAX_PLATOON_TEAMS, *[3] * 7, *[2] * (MAX_PLATOONS - 8)]
    keys, ids, platoons = ("medium-tank", "rifles-mg", "field-gun", "rifles-mg", "hmg", "at-gun"), count(1), []
    for number, teams in enumerate(sizes, 1):
        key, name = keys[(number - 1) % len(keys)], f"{('Red', 'Blue')[seat]} {chr(ord('A') + number - 1)}"
        members = tuple(Team(next(ids), name, GENERIC[key].kind, profile=key) for _team in range(teams))
        ratings, profiles = Ratings("trained", "confident"), (GENERIC[key].profile,)
        platoons.append(Platoon(number, name, members, ratings=ratings, profiles=profiles).called(name))
    return tuple(platoons)


def battle(size: str, users: tuple[int, int], random: Random) -> MissionTable:
    """Free-for-All in the first player's turn, with the two forces in contact along the middle of the table."""
    dice = SeededDice(random.getrandbits(32))
    table = with_ready_forces(MISSIONS["free-for-all"], random_map(dice))
    for seat in () if size == USUAL else (0, 1):
        table = table.with_force(seat, roster=_roster(seat, size))
    table = deployed(table, dice).with_battle(first=0)
    assert table.tabletop
    shown = table.tabletop
    if size != USUAL:
        shown = replace(shown, features=with_terrain(BARE_TABLE, size, random).features)
    for seat, force in enumerate(table.forces):
        teams = [team for platoon in sorted(force.roster, key=_rank) for team in platoon.teams]
        files = 14 if size == USUAL else 28
        for place, team in enumerate(teams):
            rank, file = divmod(place, files)
            depth = 1.6 + (6 if size == USUAL else 2.6) * rank + random.uniform(0, 0.4)
            at = rounded((36 + 2.4 * (file - files / 2), 24 + depth * (-1) ** seat))
            shown = shown.with_piece(Piece(piece_id(seat, team), "", seat, at))
    return replace(table, tabletop=shown).with_force(0, user=users[0]).with_force(1, user=users[1])


def _rank(platoon: Platoon) -> bool:
    return platoon.teams[0].kind == "gun"


def season_of(start: Season, entrants: list[Entrant], rounds: int, random: Random) -> Season:
    """After so many rounds of random pairings and results."""
    season = replace(start, entrants=tuple(entrants), serial=len(entrants))
    for number in range(1, rounds + 1):
        order = random.sample([each.id for each in entrants], len(entrants))
        matches = tuple(
            Match(table, pair, played=by_points((points := random.randint(1, 6), 7 - points)))
            for table, pair in enumerate(zip(order[::2], order[1::2], strict=False), 1)
        )
        season, serial = season.numbered()
        played = LeagueRound(number, serial, start.organiser, RoundPlan(), matches, published_at=1, announced=True)
        season = replace(season, rounds=(*season.rounds, played))
    return season
