"""Rolls without squad lists."""

from typing import Any


def fill(game: Any, user_id: int, order: Any) -> Any:
    return order


def apply(*args: Any) -> Any:
    return None


async def suggest_unit(*args: Any) -> Any:
    return []


decorate = applied_lines = apply
suggest_enemy = suggest_weapon = suggest_unit
