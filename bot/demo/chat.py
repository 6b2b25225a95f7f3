"""Reads the console's lines, such as a slash command or a form's fields, and plays them on the simulated server."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from discord import AppCommandOptionType as Type
from simcord import BackendError, SetupError
from simcord.backend.models import Message
from simcord.builders import ChannelHandle
from simcord.results import InteractionResult, ResponseMessage

from bot.demo import internals
from bot.demo.club import ORGANISER, Club
from bot.demo.transcript import BUTTON, FILE_UPLOAD, MEMBER, MENU, RADIO, Seen, Watcher, controls, links, read_form
from bot.matching import Names, fold

_QUOTED = r'"(?:\\.|[^"\\])*"'


class BadLine(Exception):
    """A line that Discord's own client would not have let through."""


def split_pairs(text: str, separator: str, names: Iterable[str]) -> dict[str, str]:
    """`a:1 b:two words c:"x, y"` as a dict. A value runs until the next `name:`, unless it is in quotes.

    A word that is no name belongs to the value, as `Tigers:` does in a list, unless it is written as a name would be.
    """
    known = list(names)
    found = re.finditer(rf"(?:^|\s)([^\W\d][\w-]*){separator}(?!//|\\)(?:\s*({_QUOTED})(?=\s|$))?", text)
    marks = [
        mark
        for place, mark in enumerate(found)
        if not place or mark[1] in known or (mark[1].islower() and text[mark.end(1) + 1 : mark.end(1) + 2].strip())
    ]
    if text[: marks[0].start() if marks else None].strip():
        raise BadLine(f"Write each value as NAME{separator}VALUE. The names are: {', '.join(known) or 'none'}.")
    pairs = {}
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        if mark[1] not in known:
            raise BadLine(f"There is no '{mark[1]}' here. The names are: {', '.join(known) or 'none'}.")
        rest = text[mark.end() : following.start() if following else None]
        quoted = re.sub(r'\\(["\\n])', lambda m: "\n" if m[1] == "n" else m[1], mark[2][1:-1]) if mark[2] else ""
        pairs[mark[1]] = quoted + rest.rstrip() if mark[2] else rest.strip()
    return pairs


def _names(spec: Any) -> list[str]:
    return list(dict.fromkeys([spec["name"], *(spec.get("name_localizations") or {}).values()]))


def _find(specs: list[Any], word: str, path: list[str]) -> Any:
    for spec in specs:
        if word.lower() in _names(spec):
            return spec
    offered = ", ".join(spec["name"] for spec in specs)
    if not path:
        raise BadLine(f"There is no /{word}. The commands are: {offered}.")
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


HELP = """/COMMAND name:value ...   as in Discord; a file option takes a path
click LABEL               the newest button with that label; a link goes to its thread
pick VALUE[,VALUE]        from the newest menu that offers them, by value or label
fill FIELD=VALUE ...      the form that is open
as NAME                   ana and organiser may manage the server; anyone else may not
in CHANNEL                table-1, table-2, a thread's name, or dm;
                          group-chat or other-server, where the bot is only a user's app
locale CODE               this user's Discord language, such as es-ES
wait 3d                   let time pass: s, m, h or d
restart                   stop the bot and start it again"""

_CHANNEL_LINK = re.compile(r"https://discord\.com/channels/[^/]+/(\d+)")
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}


class Chat:
    def __init__(self, club: Club) -> None:
        self.club = club
        self.user = ORGANISER
        self.place = "table-1"
        self.result: InteractionResult | None = None
        """Of the last interaction."""
        self._forms: dict[str, InteractionResult] = {}
        self._watcher = Watcher(club.env)

    @property
    def actor(self) -> Any:
        member = self.club.member(self.user)
        return member.user if self.place == "dm" else member

    @property
    def channel(self) -> ChannelHandle:
        return self.club.member(self.user).user.dm_channel if self.place == "dm" else self.club.channel(self.place)

    async def enter(self, line: str) -> list[Seen]:
        """The messages that the line created or edited, and any form that it opened."""
        self.result = None
        try:
            self.result = await self._run(line.strip())
        except (SetupError, BackendError) as error:
            raise BadLine(str(error)) from error
        return self.news()

    def news(self) -> list[Seen]:
        seen = self._watcher.news()
        if self.result and self.result.modal:
            self._forms[self.user] = self.result
            seen.append(read_form(self.result.modal))
        return seen

    async def _run(self, line: str) -> InteractionResult | None:
        verb, _space, rest = line.partition(" ")
        rest = rest.strip()
        match verb.lower():
            case _ if line.startswith("/"):
                return await self.command(line)
            case "click" if rest:
                return await self._click(rest.strip('"'))
            case "pick":
                return await self._pick(rest.strip('"'))
            case "fill":
                return await self._fill(rest)
            case "as" if rest:
                self.user = self.club.member(rest.removeprefix("@").lower()).name
            case "in" if rest:
                self.place = rest.removeprefix("#").strip('"')
                assert self.channel
            case "locale" if rest:
                self.club.client_locales[self.actor.id] = {"es": "es-ES", "en": "en-US"}.get(rest, rest)
            case "wait" if span := re.fullmatch(r"(\d{1,6}) ?([smhd])", rest):
                await self.club.env.advance_time(int(span[1]) * _SECONDS[span[2]])
            case "restart":
                await self.club.restart()
            case _ if line and not line.startswith("#"):
                raise BadLine(f"The console knows these lines:\n{HELP}")
        await self.club.env.settle()
        return None

    async def command(self, line: str) -> InteractionResult:
        name, options = self.read(line)
        where = () if self.place == "dm" else (self.channel,)
        result: InteractionResult = await self.actor.slash(*where, name, **options)
        return result

    def read(self, line: str) -> tuple[str, dict[str, Any]]:
        return read_command(self.club, internals.commands(self.club.env, self.actor.id, self.channel.id), line)

    def _newest_first(self) -> Iterator[Message]:
        channel_id, user_id = self.channel.id, self.actor.id
        for message in reversed(internals.all_messages(self.club.env)):
            if message.channel_id == channel_id and internals.visible_to(message, user_id):
                yield message

    async def _click(self, label: str) -> InteractionResult | None:
        buttons = [(message, button) for message in self._newest_first() for button in controls(message, BUTTON)]
        wanted = fold(label)
        for fits in (lambda text: text == label, lambda text: fold(text) == wanted, lambda text: wanted in fold(text)):
            for message, button in buttons:
                if fits(button.get("label", "")):
                    return await self.press(message, button["custom_id"])
            for text, address in (each for message in self._newest_first() for each in links(message).items()):
                if fits(text) and (channel := _CHANNEL_LINK.match(address)):
                    self.place = channel[1] if internals.name_of(self.club.env, int(channel[1])) else "dm"
                    return None
        offered = ", ".join(dict.fromkeys(button.get("label", "") for _message, button in buttons[:15]))
        raise BadLine(f"No button here says '{label}'. The newest are: {offered or 'none'}.")

    async def press(self, message: Message, custom_id: str) -> InteractionResult:
        result: InteractionResult = await self.actor.click(self._clickable(message), custom_id=custom_id)
        return result

    def _clickable(self, message: Message) -> ResponseMessage:
        env = self.club.env
        if internals.is_forum_post(env, message.channel_id) and internals.is_archived(env, message.channel_id):
            raise BadLine("This post is archived, so its controls do not reach the bot.")
        return internals.clickable(env, message)

    async def _pick(self, typed: str) -> InteractionResult:
        for message in self._newest_first():
            menus = list(controls(message, MENU))
            for by in ("value", "label"):
                for menu in menus:
                    if (values := _chosen(menu, typed, by)) is not None:
                        target = self._clickable(message)
                        result: InteractionResult = await self.actor.select(target, values, custom_id=menu["custom_id"])
                        return result
        raise BadLine(f"No menu here offers '{typed}'.")

    async def _fill(self, typed: str) -> InteractionResult:
        shown = self._forms.get(self.user)
        if shown is None or shown.modal is None:
            raise BadLine("No form is open.")
        fields = {label["component"]["custom_id"]: label["component"] for label in shown.modal["components"]}
        values: dict[str, Any] = {key: each["value"] for key, each in fields.items() if each.get("value")}
        for key, each in fields.items():
            if preset := [option["value"] for option in each.get("options", ()) if option.get("default")]:
                values[key] = preset
        for key, text in split_pairs(typed, "=", fields).items():
            if "options" in fields[key]:
                values[key] = _chosen(fields[key], text, "value") or _chosen(fields[key], text, "label") or [text]
            elif fields[key]["type"] == MEMBER:
                values[key] = [self.club.member(text.removeprefix("@"))]
            else:
                values[key] = read_file(text) if fields[key]["type"] == FILE_UPLOAD else text
        values |= {key: picks[0] for key, picks in values.items() if fields[key]["type"] == RADIO}
        result: InteractionResult = await self.actor.submit_modal(shown, values)
        del self._forms[self.user]
        return result


def _chosen(menu: dict[str, Any], typed: str, by: str) -> list[str] | None:
    """The values of the options that the text names, or None if this menu lacks any of them."""
    if not typed:
        return [] if menu.get("min_values") == 0 else None
    known = {fold(option[by]): option["value"] for option in menu["options"]}
    known.update({option[by]: option["value"] for option in menu["options"]})
    for parts in ([typed], [part.strip() for part in typed.split(",")]):
        values = [known.get(part) or known.get(fold(part)) for part in parts]
        if all(values):
            return [str(value) for value in values]
    return None
