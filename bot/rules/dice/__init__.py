"""Dice: where faces come from, and the expressions that players type."""
