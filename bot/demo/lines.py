"""Reads what is typed in the console: a slash command with its options, or a form's fields."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from discord import AppCommandOptionType as Type

from bot.demo.club import Club
from bot.matching import Names, fold

_QUOTED = r'"(?:\\.|[^"\\])*"'


class BadLine(Exception):
    """A line that Discord's own client would not have let through."""


def split_pairs(text: str, separator: str, names: Iterable[str]) -> dict[str, str]:
    """`a:1 b:two words c:"x, y"` as a dict. A value runs until the next `name:`, unless it is in quotes."""
    known = list(names)
    marks = list(re.finditer(rf"(?:^|\s)([^\W\d][\w-]*){separator}(?!//|\\)\s*({_QUOTED}(?=\s|$))?", text))
    if text[: marks[0].start() if marks else None].strip():
        raise BadLine(f"Write each value as NAME{separator}VALUE. The names are: {', '.join(known) or 'none'}.")
    pairs = {}
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        if mark[1] not in known:
            raise BadLine(f"There is no '{mark[1]}' here. The names are: {', '.join(known) or 'none'}.")
        rest = text[mark.end() : following.start() if following else None]
        quoted = re.sub(r'\\(["\\n])', lambda m: "\n" if m[1] == "n" else m[1], mark[2][1:-1]) if mark[2] else ""
        pairs[mark[1]] = quoted + rest.rstrip()
    return pairs


def _names(spec: Any) -> list[str]:
    return list(dict.fromkeys([spec["name"], *(spec.get("name_localizations") or {}).values()]))


def _find(specs: list[Any], word: str, path: list[str]) -> Any:
    for spec in specs:
        if word.lower() in _names(spec):
            return spec
    offered = ", ".join(spec["name"] for spec in specs)
    raise BadLine(f"After /{' '.join(path)} comes one of: {offered}.")


def read_command(club: Club, specs: list[Any], line: str) -> tuple[str, dict[str, Any]]:
    """The command's English name and its options' values. Spanish names work too."""
    path: list[str] = []
    rest = line.removeprefix("/")
    while not path or (specs and specs[0]["type"] in (Type.subcommand.value, Type.subcommand_group.value)):
        word, _space, rest = rest.strip().partition(" ")
        found = _find(specs, word, path)
        path.append(found["name"])
        specs = found.get("options") or []
    by_name = {name: spec for spec in specs for name in _names(spec)}
    pairs = split_pairs(rest, ":", by_name)
    return " ".join(path), {by_name[name]["name"]: _value(club, by_name[name], text) for name, text in pairs.items()}


def read_file(path: str) -> tuple[str, bytes]:
    try:
        return Path(path).name, Path(path).expanduser().read_bytes()
    except OSError as error:
        raise BadLine(f"Cannot read {path}: {error.strerror}.") from None


def _value(club: Club, spec: Any, text: str) -> Any:
    if choices := spec.get("choices"):
        by_value = {choice["value"]: [str(choice["value"])] for choice in choices}
        by_name = {choice["value"]: _names(choice) for choice in choices}
        for names in (by_value, by_name):
            if (chosen := Names(names).find(text)) is not None:
                return chosen
        raise BadLine(f"{spec['name']} takes one of: {', '.join(map(str, by_value))}.")
    try:
        match Type(spec["type"]):
            case Type.integer:
                return int(text)
            case Type.number:
                return float(text.replace(",", "."))
            case Type.boolean:
                return {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}[fold(text)]
            case Type.user:
                return club.member(text.removeprefix("@"))
            case Type.channel:
                return club.channel(text.removeprefix("#"))
            case Type.role:
                return club.guild.roles["@everyone" if fold(text) == "everyone" else text.removeprefix("@")]
            case Type.attachment:
                return read_file(text)
    except (ValueError, KeyError):
        raise BadLine(f"{spec['name']} takes a value of type {Type(spec['type']).name}, not '{text}'.") from None
    return text
