"""`/help`."""

from discord.ext import commands

from bot.i18n import LANGUAGES, Domain
from bot.present.card import Card
from bot.present.help import TOPICS, first_page, topic_page
from bot.ui.commands import Opt, command, leaves, text_of
from bot.ui.context import Context
from bot.ui.controls import action, unknown_control

_ = Domain("messages")


def _page(ctx: Context, topic: str | None) -> Card:
    if topic not in TOPICS:
        return first_page()
    return topic_page(topic, [(leaf.qualified_name, text_of(leaf, "description")) for leaf in leaves(ctx.bot.tree)])


@action("help.topic", bound_to="none")
async def turn_to(ctx: Context) -> None:
    await ctx.update(lambda: _page(ctx, ctx.value), private=True)


@action("help.language", bound_to="none")
async def switch_language(ctx: Context, code: str, topic: str) -> None:
    """Also becomes the user's own language: Discord cannot tell us that someone reads Catalan."""
    if code not in LANGUAGES:
        raise unknown_control()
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
