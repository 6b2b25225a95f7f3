"""Opening a refused form again as it was filled in. Discord closes a form when it is sent, and forgets its answers."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace

from bot.engine.rules import MoveNotOpen
from bot.errors import AgainstTheRules, Correctable, Refusal, UnknownControl
from bot.i18n import Text
from bot.present.card import Args, Button, Card, Form, Input
from bot.store.documents import DRAFT, DraftGroup
from bot.ui.context import Context, Render
from bot.ui.corrections import offer_corrections, offer_to_insist

Answers = dict[str, str | list[str]]
"""A form's texts and picks, by the keys of its fields."""


@dataclass(frozen=True, slots=True)
class Retry:
    """The button that reopens a form. Its action takes `args` and a draft's name, which it hands to `ask_filled`."""

    label: Text
    action: str
    args: Args
    shared: bool = False
    """The game's card has the same button, with no draft's name in it. The action calls `ask_as_refused`."""


async def _shared_draft(ctx: Context, retry: Retry) -> str:
    return DraftGroup.USUAL.name_for(f"{(await ctx.game()).id}:{retry.action}:{retry.args}")


async def _keep_answers(ctx: Context, retry: Retry) -> Button:
    """A file is left out, since a form cannot open with one."""
    answers = {key: value for key, value in ctx.answers.items() if isinstance(value, str | list)}
    draft = await ctx.draft(answers, name=await _shared_draft(ctx, retry) if retry.shared else "")
    return Button(str(retry.label), retry.action, retry.args if retry.shared else (*retry.args, draft), "primary")


async def offer_retry(ctx: Context, retry: Retry, render: Render) -> None:
    """Whisper the card that says what is wrong with a form, with the button that reopens it."""
    button = await _keep_answers(ctx, retry)
    await ctx.whisper(lambda: replace(render(), rows=[[button]]))


@asynccontextmanager
async def offering_retry(ctx: Context, retry: Retry, note: Text | str = "") -> AsyncIterator[None]:
    """Answer a form's refusal with any corrections, and the button that reopens it. A `note` follows the reason."""
    try:
        yield
    except (UnknownControl, MoveNotOpen):
        raise
    except Refusal as refusal:
        button, why = await _keep_answers(ctx, retry), refusal.text
        if isinstance(refusal, AgainstTheRules):
            await offer_to_insist(ctx, refusal, [button])
            return
        if isinstance(refusal, Correctable):
            with suppress(Correctable):
                await offer_corrections(ctx, refusal, [button])
                return
        await ctx.whisper(lambda: Card(content=f"⚠️ {why}\n{note}".strip(), rows=[[button]]))
    else:
        if retry.shared:
            await ctx.store.documents.remove(ctx.actor.user_id, DRAFT, await _shared_draft(ctx, retry))


async def ask_filled(ctx: Context, render: Callable[[], Form], draft: str) -> None:
    """Open a form with the answers in a draft, or as it is rendered if none is named."""
    answers = await ctx.recall(draft, Answers) if draft else {}
    await ctx.ask(lambda: _filled(render(), answers))


async def ask_as_refused(ctx: Context, render: Callable[[], Form], retry: Retry) -> None:
    """Open the form of a `shared` button, with this user's answers if their last try in this game was refused."""
    draft = await _shared_draft(ctx, retry)
    await ask_filled(ctx, render, draft if await ctx.store.documents.size(ctx.actor.user_id, DRAFT, draft) else "")


def _filled(form: Form, answers: Answers) -> Form:
    def filled(field: Input) -> Input:
        answer = answers.get(field.key)
        if isinstance(answer, list):
            return replace(field, options=[replace(each, selected=each.value in answer) for each in field.options])
        return field if answer is None else replace(field, value=answer[: field.max_length])

    return replace(form, inputs=[filled(field) for field in form.inputs])
