"""Discord notifies of new public messages only: not of an edit, nor of a reply that fills a deferral."""

import discord
import pytest

from bot.client import Sitrep
from bot.i18n import Domain
from bot.present.card import Button, Card, File
from bot.ui.commands import command
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.message import build_message
from bot.ui.reply import MAX_UNDEFERRED_UPLOAD

_ = Domain("messages")


@action("call.update", bound_to="none")
async def call_by_update(ctx, user: int):
    await ctx.update(lambda: Card("Your turn", ping=[user]), private=False)


@command(_.slash("call"), _.lazy("Call a player"))
async def call(ctx: Context, user: discord.User, how: str):
    files = [File("photo.bin", bytes(MAX_UNDEFERRED_UPLOAD + 1))] if how == "upload" else []
    card = Card("Your turn", ping=[user.id], files=files)
    if how in ("deferred", "filled"):
        await ctx.replier.defer(private=False)
    if how == "filled":
        await ctx.interaction.edit_original_response(**(await build_message(card, None)).to_edit())
    elif how == "button":
        await ctx.show(lambda: Card("My turn", rows=[[Button("Pass", "call.update", (user.id,))]]))
    else:
        await (ctx.whisper if how == "private" else ctx.show)(lambda: card)


@pytest.fixture(autouse=True)
def with_call(monkeypatch):
    load = Sitrep.load_commands

    async def load_call_too(bot):
        await load(bot)
        bot.tree.add_command(call)

    monkeypatch.setattr(Sitrep, "load_commands", load_call_too)


async def test_a_slow_reply_is_one_message_that_pings(talk):
    for how in ("deferred", "upload"):
        said = await talk(f"/call user:ben how:{how}")
        assert [(seen.text, seen.pings) for seen in said] == [("@ben\nYour turn\nana", ["ben"])]


async def test_an_update_that_calls_another_player_is_a_new_message(talk):
    old, new = await talk("/call user:ben how:button", "click Pass")
    assert (old.text, old.buttons, new.pings) == ("My turn", [], ["ben"])


async def test_an_update_that_names_only_its_user_stays_an_edit(talk):
    said = await talk("/call user:ana how:button", "click Pass")
    assert [(seen.edited, seen.pings) for seen in said] == [(True, [])]


async def test_the_transcript_reports_no_ping_that_discord_would_not_give(talk):
    for how in ("filled", "private"):
        said = await talk(f"/call user:ben how:{how}")
        assert "@ben" in said.text and said.pings == []
