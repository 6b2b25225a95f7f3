"""`/help`."""

from discord.ext import commands

from bot.i18n import Domain, Language
from bot.present.card import Card
from bot.present.help import TOPICS, first_page, topic_page
from bot.ui.commands import Opt, command, leaves, text_of
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.play.home import is_alone

_ = Domain("messages")


def _page(ctx: Context, topic: str | None) -> Card:
    if topic not in TOPICS:
        return first_page(alone=is_alone(ctx))
    listing = [(leaf.qualified_name, text_of(leaf, "description")) for leaf in leaves(ctx.bot.tree)]
    return topic_page(topic, listing, alone=is_alone(ctx))


@action("help.topic", bound_to="none")
async def turn_to(ctx: Context, *, picked: str = "") -> None:
    await ctx.update(lambda: _page(ctx, picked), private=True)


@action("help.language", bound_to="none")
async def switch_language(ctx: Context, code: Language, topic: str) -> None:
    """Redraw the page and save the language as the user's own, since Discord has no Catalan locale to tell it by."""
    await ctx.store.preferences.set(("user", ctx.actor.user_id), "language", code)
    await ctx.load_settings()
    await ctx.update(lambda: _page(ctx, topic), private=True)


class Help(commands.Cog):
    @command(
        _.slash("help"),
        _.lazy("What I do, and how to start"),
        Opt(_.slash("topic"), _.lazy("Go straight to one topic"), {key: topic.name for key, topic in TOPICS.items()}),
    )
    async def help(self, ctx: Context, topic: str | None = None) -> None:
        await ctx.whisper(lambda: _page(ctx, topic))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Help())
