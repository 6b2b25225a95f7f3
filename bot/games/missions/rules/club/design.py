"""What a club has changed in a mission. It is stored, and is copied into each table that plays it."""

import hashlib
import re
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, TypeAdapter

from bot.games.missions.rules.procedure import Side
from bot.markup import tidy

MAX_NAME, MAX_TEXT, MAX_INCHES, MAX_AMBUSH = 60, 500, 72, 3
FIRST_NUMBER = 101
MARKUP = "*_~`|<>@#\\[]/"
"""A name has none of these, so it is safe both where Discord reads Markdown and where it does not."""

Holding = Literal["base", "none", "normal", "delayed", "scattered", "delayed-scattered"]
"""A side's reserves: as in the base mission, none, or at least half its platoons by one of these rules."""

_REFERENCE = re.compile(r"club\.[0-9a-f]{16}")


def _name(text: str) -> str:
    if not text or text != tidy(text) or set(text) & set(MARKUP):
        raise ValueError("not a mission's name")
    return text


Prose = Annotated[str, Field(max_length=MAX_TEXT)]
Key = Annotated[str, Field(max_length=40)]


@dataclass(frozen=True, slots=True)
class Design:
    based_on: Key
    name: Annotated[str, Field(max_length=MAX_NAME), AfterValidator(_name)]
    story: Prose = ""
    """This and the orders are the base mission's while they are empty."""
    attacker_orders: Prose = ""
    defender_orders: Prose = ""
    club_rules: Prose = ""
    """In the club's own words, for the players to apply."""
    special_rules: Annotated[tuple[Key, ...], Field(max_length=20)] = ()
    """Those in force among the rules that a club may add or remove."""
    distances: Annotated[tuple[tuple[Key, Annotated[int, Field(ge=1, le=MAX_INCHES)]], ...], Field(max_length=5)] = ()
    reserves: tuple[Holding, Holding] = ("base", "base")
    """The attacker's and the defender's."""
    ambush: Annotated[int, Field(ge=1, le=MAX_AMBUSH)] = 1
    """How many platoons may lie in ambush, if a special rule allows any."""
    picture: Annotated[str, Field(pattern=r"^([0-9a-f]{64})?$")] = ""
    """The SHA-256 of a JPEG that the server keeps."""

    def holding(self, side: Side) -> Holding:
        return self.reserves[side is Side.DEFENDER]


@dataclass(frozen=True, slots=True)
class ClubMission:
    """One version of a server's mission. An edit makes another, so whatever names this one never changes."""

    server: Annotated[int, Field(ge=1, lt=2**63)]
    number: Annotated[int, Field(ge=FIRST_NUMBER, le=999)]
    design: Design

    @property
    def reference(self) -> str:
        return "club." + hashlib.sha256(CLUB_MISSION.dump_json(self, exclude_defaults=True)).hexdigest()[:16]

    def without_prose(self) -> "ClubMission":
        """All that the log needs."""
        bare = replace(self.design, story="", attacker_orders="", defender_orders="", club_rules="", picture="")
        return replace(self, design=bare)


CLUB_MISSION = TypeAdapter(ClubMission)


def is_reference(text: str) -> bool:
    return bool(_REFERENCE.fullmatch(text))
