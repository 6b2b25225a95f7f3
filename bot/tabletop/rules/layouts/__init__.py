"""Whole tables of terrain: ready ones, a random one, and any table's fitted to another size."""

from bot.tabletop.rules.layouts.ready import LAYOUTS, ready_layout
from bot.tabletop.rules.layouts.scattered import random_layout
from bot.tabletop.rules.layouts.sketch import fitted

__all__ = ["LAYOUTS", "fitted", "random_layout", "ready_layout"]
