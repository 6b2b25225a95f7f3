"""The fields in which a game's state keeps what came with its last pass."""

from typing import Annotated

from pydantic import Field

MAX_NOTE = 1000

PassNote = Annotated[str, Field(max_length=MAX_NOTE)]
PhotoCount = Annotated[int, Field(ge=0, le=10**6)]
