"""What a run of a turn leaves on the map for its players to see: lines of fire and blasts."""

from collections.abc import Sequence

from bot.games.skirmish.rules.squads.state import Skirmish


def with_fire_marked(skirmish: Skirmish, beats: Sequence[object]) -> Skirmish:
    return skirmish
