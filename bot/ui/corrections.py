"""A refusal's buttons. Each sends the same command or form again, with one thing put right or despite a warning.

The request waits a day in a draft as Discord sent it. The buttons outlive a restart and work only for whoever asked.
"""

import re
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Annotated, Any, TypeVar

import discord

from bot.errors import AgainstTheRules, Correctable, Refusal, UnknownControl
from bot.i18n import Domain
from bot.markup import clip, tidy
from bot.present.card import Button, Card, Row, Tone
from bot.present.views import objection_lines
from bot.store.documents import DRAFT, DraftGroup
from bot.ui.arguments import within
from bot.ui.context import Context
from bot.ui.controls import action, run_control
from bot.ui.internals import read_command

_ = Domain("messages")

MAX_BUTTONS = 10

R = TypeVar("R")

_ACTION, _INSIST = "correct", "insist"
_TEXT_OPTION = discord.AppCommandOptionType.string.value
_GROUPS = (discord.AppCommandOptionType.subcommand.value, discord.AppCommandOptionType.subcommand_group.value)

Request = dict[str, Any]
"""An interaction's data."""


@dataclass(frozen=True, slots=True)
class _Refused:
    request: Request
    option: str
    values: list[str]
    """What each button puts in the option."""


@dataclass(frozen=True, slots=True)
class _Warned:
    request: Request


async def offer_corrections(ctx: Context, refusal: Correctable, *others: Row) -> None:
    """Answer with the refusal and its buttons, above any `others`. Raise it if it is unclear what to correct."""
    corrections = refusal.corrections[:MAX_BUTTONS]
    if not corrections or (place := _place(ctx.request, refusal)) is None:
        raise refusal
    option, before, after = place
    values = [f"{before}{each.value}{after}" for each in corrections]
    draft = await ctx.draft(_Refused(ctx.request, option, values), DraftGroup.BRIEF)
    style: Any = "primary" if len(corrections) == 1 else "secondary"

    def card() -> Card:
        labels = (clip(tidy(str(each.label)), 80) or "?" for each in corrections)
        buttons = [Button(label, _ACTION, (draft, index), style) for index, label in enumerate(labels)]
        return Card(content=f"{'❓' if refusal.question else '⚠️'} {refusal.text}", rows=[buttons, *others])

    await ctx.whisper(card)


async def offer_to_insist(ctx: Context, refusal: AgainstTheRules, *others: Row) -> None:
    """Answer with the rules that the request breaks and **Do it anyway**, above any `others`."""
    draft = await ctx.draft(_Warned(ctx.request), DraftGroup.BRIEF)
    await ctx.whisper(
        lambda: Card(
            "⚠️ " + _("That breaks the rules that I know"),
            f"{objection_lines(refusal.objections)}\n\n{refusal.text}",
            Tone.WARNING,
            rows=[[Button(_("Do it anyway"), _INSIST, (draft,), "danger")], *others],
        )
    )


@action(_ACTION, bound_to="none")
async def correct(ctx: Context, draft: str, index: Annotated[int, within(0, MAX_BUTTONS - 1)]) -> None:
    async with _used_once(ctx, draft, _Refused) as refused:
        if index >= len(refused.values):
            raise UnknownControl
        try:
            await _send_again(ctx, _corrected(refused.request, refused.option, refused.values[index]))
        except Correctable as refusal:
            await offer_corrections(ctx, refusal)


@action(_INSIST, bound_to="none")
async def insist(ctx: Context, draft: str) -> None:
    async with _used_once(ctx, draft, _Warned) as warned:
        ctx.actor = replace(ctx.actor, insists=True)
        await _send_again(ctx, warned.request)


@asynccontextmanager
async def _used_once(ctx: Context, draft: str, of_type: type[R]) -> AsyncIterator[R]:
    """The buttons of one refusal work once between them, unless what they send is refused too."""
    try:
        kept = await ctx.recall(draft, of_type)
        if not await ctx.store.documents.remove(ctx.actor.user_id, DRAFT, draft):
            raise UnknownControl
    except UnknownControl as lapsed:
        raise lapsed.reworded(_.lazy("That was already answered, or it has lapsed or is someone else's.")) from None
    try:
        yield kept
    except Refusal:
        await ctx.draft(kept, DraftGroup.BRIEF, draft)
        raise


async def _send_again(ctx: Context, request: Request) -> None:
    ctx.request = request
    if "custom_id" in request:
        await run_control(ctx)
        return
    try:
        command, values = await read_command(ctx.interaction, request)
    except discord.app_commands.AppCommandError:
        raise UnknownControl from None
    await command.extras["run"](ctx, *filter(None, [command.binding]), **values)


def _options(request: Request) -> list[Request]:
    """A command's own options, from under its groups."""
    options: list[Request] = request.setdefault("options", [])
    return _options(options[0]) if options and options[0]["type"] in _GROUPS else options


def _texts(request: Request) -> Iterator[tuple[str, Request]]:
    """Each typed option of a command or field of a form, by its name."""
    if "custom_id" not in request:
        yield from ((option["name"], option) for option in _options(request) if option["type"] == _TEXT_OPTION)
    for wrapper in request.get("components", ()):
        fields = wrapper.get("components") or [wrapper.get("component", {})]
        yield from ((field["custom_id"], field) for field in fields if field.get("value"))


def _place(request: Request, refusal: Correctable) -> tuple[str, str, str] | None:
    """The option to correct, and what stays of it before and after the correction."""
    texts = {name: field["value"] for name, field in _texts(request)}
    if refusal.option:
        return (refusal.option, "", "") if refusal.option in texts or "custom_id" not in request else None
    if not (words := refusal.typed.split()):
        return None
    typed = r"\s+".join(map(re.escape, words))
    # The whole of an option, or else a whole item in its list, or else some of its words.
    for before, after in ((r"^\s*", r"\s*$"), (r"(?:^|[,;\n])\s*", r"\s*(?:[,;\n]|$)"), (r"(?<!\w)", r"(?!\w)")):
        pattern = re.compile(f"{before}({typed}){after}", re.IGNORECASE)
        if found := [(name, text, at) for name, text in texts.items() if (at := pattern.search(text))]:
            name, text, at = found[0]
            return (name, text[: at.start(1)], text[at.end(1) :]) if len(found) == 1 else None
    return None


def _corrected(original: Request, option: str, value: str) -> Request:
    request = deepcopy(original)
    if field := dict(_texts(request)).get(option):
        field["value"] = value
    else:
        _options(request).append({"name": option, "type": _TEXT_OPTION, "value": value})
    return request
