"""The limits of a table's numbers. Imported games are checked against them."""

from typing import Annotated

from pydantic import Field

MAX_PLATOONS = 25
MAX_TEAMS = 200
MAX_GLIDERS = 8
"""In one platoon, and also the most platoons that come by glider."""
MAX_OBJECTIVES = 10
MAX_TURNS = 99
MAX_POINTS = 9
MAX_TITLE = 80
MAX_ARMY_POINTS = 100_000


Face = Annotated[int, Field(ge=1, le=6)]
Faces = Annotated[tuple[Face, ...], Field(max_length=MAX_TEAMS)]
Platoons = Annotated[int, Field(ge=0, le=MAX_PLATOONS)]
ObjectiveNumber = Annotated[int, Field(ge=1, le=MAX_OBJECTIVES)]
Turn = Annotated[int, Field(ge=1, le=MAX_TURNS)]
Points = Annotated[int, Field(ge=0, le=MAX_POINTS)]
Gliders = Annotated[tuple[Annotated[int, Field(ge=1, le=MAX_GLIDERS)], ...], Field(max_length=MAX_GLIDERS)]
Fingerprint = Annotated[str, Field(pattern=r"^([0-9a-f]{64})?$")]
