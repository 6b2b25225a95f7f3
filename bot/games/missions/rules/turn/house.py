"""The rulings that rest on memory alone, each of which a table can change. Distances are in inches."""

from dataclasses import dataclass
from typing import Annotated, get_args, get_type_hints

from pydantic import Field

from bot.games.missions.rules.table.bounds import Face

Distance = Annotated[int, Field(ge=0, le=48)]
Modifier = Annotated[int, Field(ge=0, le=3)]
Factor = Annotated[int, Field(ge=1, le=3)]
Threshold = Annotated[int, Field(ge=1, le=20)]


@dataclass(frozen=True, slots=True)
class HouseRules:
    long_range_to_hit: Modifier = 1
    long_range_armour: Modifier = 1
    over_six_misses: bool = True
    """Otherwise a 6 always hits."""
    single_shot_to_hit: Modifier = 1
    """For a weapon with a rate of 1, after moving or while pinned."""
    unbog_by_skill: bool = True
    """Otherwise on 2+."""
    failed_platoon_destroyed: bool = True
    """Otherwise it is pinned down, and its tanks bail out."""
    company_tests_at_half: bool = False
    """Otherwise only with more platoons destroyed than on the table."""
    double_move: Factor = 2
    double_shots: Factor = 2
    """Against a team at the double."""
    dig_in_by_skill: bool = True
    """Otherwise it needs no die."""
    bombardment_hits: tuple[Face, Face, Face] = (5, 4, 3)
    """By a conscript, trained and veteran firer."""
    later_try_to_hit: Modifier = 1
    """For each failed try at ranging in."""
    bombardment_top_armour: bool = True
    """Otherwise side armour."""
    bombardment_pins: Threshold = 1
    """The hits that it takes."""
    charge: Distance = 4
    tank_terror: bool = True
    """Infantry test motivation to assault tanks."""
    defensive_fire: Distance = 8
    hits_to_repel: Threshold = 5
    tanks_to_repel: Threshold = 2
    assault_reach: Distance = 2
    tanks_hit_tanks: bool = False
    consolidation: Distance = 4


def limits_of(key: str) -> tuple[int, int]:
    """Of a rule that is one number."""
    _int, field = get_args(get_type_hints(HouseRules, include_extras=True)[key])
    low, high = field.metadata
    return low.ge, high.le
