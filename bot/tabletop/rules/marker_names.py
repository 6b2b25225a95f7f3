"""The names that players give to things on a table that are not troops, in all three languages."""

import re

from bot.matching import fold

_NAMES = re.compile(
    r"""
    (smoke(\ screen|\ bombardment)?|smokescreen|((cortina|pantalla)\ de\ )?(humo|fum)
    |(.*\ )?(marker|template|token)|(marcador|plantilla)(\ .*)?|ranged\ in
    |wreck|restos|restes|crater|fire|fuego|foc
    |minefield|mines?|minas?|campo?\ (de\ min[ae]s|mina(do|t))|(barbed\ )?wire|alambrada|filferrada
    )(\ ?[0-9]+|\ [a-z])?
    """,
    re.VERBOSE,
)


def names_a_marker(name: str) -> bool:
    """`Smoke 2` does, and `Smoke mortars` does not."""
    return _NAMES.fullmatch(fold(name)) is not None
