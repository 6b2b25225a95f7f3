"""A club's mission as a file. docs/club-missions.md describes the format."""

import base64
import json
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, ValidationError

from bot.encoding import read_text
from bot.errors import Refusal
from bot.games.missions.rules.catalogue import MISSIONS, find_mission
from bot.games.missions.rules.club import editing
from bot.games.missions.rules.club.building import rules_on_offer, unchanged
from bot.games.missions.rules.club.design import MAX_AMBUSH, Design, Holding
from bot.games.missions.rules.club.distances import usual_distances
from bot.i18n import Domain, Listed
from bot.integers import whole_number
from bot.markup import quote

_ = Domain("club")

FORMAT, VERSION = "sitrep-mission", 1
MAX_BYTES = 2**20


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class _Reserves(_Part):
    attacker: Holding = "base"
    defender: Holding = "base"


class _File(_Part):
    format: Literal["sitrep-mission"]
    version: Literal[1]
    based_on: str
    name: str
    story: str = ""
    attacker_orders: str = ""
    defender_orders: str = ""
    club_rules: str = ""
    special_rules: Annotated[list[str], Field(max_length=50)] | None = None
    distances: Annotated[dict[str, str], Field(max_length=10)] = {}
    reserves: _Reserves = _Reserves()
    ambush: Annotated[int, Field(ge=1, le=MAX_AMBUSH)] | None = None
    picture: Base64Bytes | None = None


def write(design: Design, picture: bytes | None) -> bytes:
    document = {
        "format": FORMAT,
        "version": VERSION,
        "based_on": MISSIONS[design.based_on].number,
        "name": design.name,
        **{key: getattr(design, key) for key in editing.TEXTS},
        "special_rules": design.special_rules,
        "distances": usual_distances(design.based_on) | dict(design.distances),
        "reserves": dict(zip(("attacker", "defender"), design.reserves, strict=True)),
        "ambush": design.ambush,
        "picture": base64.b64encode(picture).decode() if picture else None,
    }
    return json.dumps(document, ensure_ascii=False, indent=2).encode() + b"\n"


def _parsed(data: bytes) -> _File:
    decoded = read_text(data)
    try:
        document = json.loads(decoded.text if decoded else "")
    except json.JSONDecodeError as error:
        text = _.lazy(
            "That file is not valid JSON: look at line {line}. `/mission export` gives a sample.", line=error.lineno
        )
        raise Refusal(text) from None
    except (RecursionError, ValueError):
        document = None
    if not (decoded and isinstance(document, dict) and document.get("format") == FORMAT):
        raise Refusal(_.lazy("That is not a mission's file. `/mission export` makes one."))
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise Refusal(_.lazy("That file is from a newer Sitrep. Ask this bot's host to upgrade it."))
    try:
        file = _File.model_validate(document)
    except ValidationError as error:
        places = dict.fromkeys(quote(".".join(map(str, each["loc"]))) for each in error.errors()[:8])
        text = _.lazy(
            "In that file, these are missing, unknown or wrong: {keys}. Compare it with one from `/mission export`.",
            keys=Listed(places),
        )
        raise Refusal(text) from None
    decoded.require_legible(file.name, _.lazy("Save it as UTF-8, and send it again."))
    return file


def read(data: bytes) -> tuple[Design, bytes | None]:
    """The design, and its picture as it came. What the file leaves out is as in the base mission."""
    file = _parsed(data)
    base = find_mission(str(whole_number(file.based_on) or file.based_on))
    design = editing.with_texts(
        unchanged(base, file.name), file.name, {key: getattr(file, key) for key in editing.TEXTS}
    )
    if file.special_rules is not None:
        built_in = {rule.key for rule in base.rules if rule not in rules_on_offer(base)}
        design = editing.with_rules(design, set(file.special_rules) - built_in)
    reserves = (file.reserves.attacker, file.reserves.defender)
    design = replace(
        editing.with_distances(design, file.distances), reserves=reserves, ambush=file.ambush or design.ambush
    )
    return design, file.picture
