"""`/settings`."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal

from discord import app_commands
from discord.ext import commands

from bot.errors import Refusal
from bot.i18n import LANGUAGE_NAMES, LANGUAGES, Domain, Listed, Text
from bot.markup import mention
from bot.play.reminders import retime
from bot.play.seating import standing
from bot.play.settings import MAX_REMINDER_HOURS
from bot.present import settings as cards
from bot.present.card import Button
from bot.store.preferences import Owner
from bot.ui.arguments import one_of, read_or_refuse, within
from bot.ui.commands import Opt, command, localised
from bot.ui.context import Context
from bot.ui.controls import action

_ = Domain("messages")

_PLACES = {"channel": _.lazy("This channel"), "server": _.lazy("The whole server")}
_WHERE = Opt(_.slash("scope"), _.lazy("Where it applies: this channel, unless you say otherwise"), _PLACES)
_LANGUAGES: dict[str, Text | str] = {
    **{str(code): name for code, name in LANGUAGE_NAMES.items()},
    "auto": _.lazy("Not set"),
}
LanguageKey = Annotated[str, one_of(_LANGUAGES)]


async def _owner(ctx: Context, scope: str) -> Owner:
    """The user, channel or server that a scope means. Refuses a user who may not change its settings."""
    actor = ctx.actor
    if scope == "me":
        return "user", actor.user_id
    if scope == "server":
        if actor.guild_id is None:
            raise Refusal(_.lazy("There is no server here. Leave `scope` out to set it for this conversation."))
        if not ctx.manages_server:
            raise Refusal(
                _.lazy("Settings for the whole server need Manage Server. Leave `scope` out to set this channel's.")
            )
        return "server", actor.guild_id
    game = await ctx.game()
    if game.running and actor.user_id not in game.players and not standing(game.seats, actor).referee:
        raise Refusal(
            _.lazy(
                "A game is running here, so only {players} or an organiser can change this channel's settings. "
                "`/settings language` with `scope:me` sets your own language.",
                players=Listed(map(mention, game.players)),
            )
        )
    return "channel", actor.channel_id


async def _change(
    ctx: Context, scope: str, key: str, value: Any, line: Callable[[Owner], str], *more: Callable[[], Button]
) -> None:
    owner = await _owner(ctx, scope)
    await ctx.store.preferences.set(owner, key, value, ctx.actor.guild_id)
    await ctx.load_settings()
    await (ctx.whisper if scope == "me" else ctx.show)(
        lambda: cards.changed_card(line(owner), owner[0], [button() for button in more])
    )


async def _set_language(ctx: Context, language: str, scope: str) -> None:
    code = next((each for each in LANGUAGES if each == language), None)
    offers = []
    if code and scope == "channel" and ctx.actor.guild_id:
        (before,) = await ctx.store.preferences.of(("channel", ctx.actor.channel_id))
        offers.append(partial(cards.only_me_button, code, before.get("language") or "auto", ctx.actor.user_id))
    await _change(ctx, scope, "language", code, lambda owner: cards.language_line(code, owner[0]), *offers)


@action("settings.only-me", bound_to="none")
async def only_me(ctx: Context, language: LanguageKey, before: LanguageKey, author: int) -> None:
    """Make a language the user's own. For whoever set it for the channel, it also takes that back."""
    (channel,) = await ctx.store.preferences.of(("channel", ctx.actor.channel_id))
    if author == ctx.actor.user_id and channel.get("language") == language != before:
        owner, restored = await _owner(ctx, "channel"), None if before == "auto" else before
        await ctx.store.preferences.set(owner, "language", restored, ctx.actor.guild_id)
        await ctx.load_settings()
        await ctx.update(cards.language_restored_card, private=False)
    await _set_language(ctx, language, "me")


async def _set_rerolls(ctx: Context, mode: str, scope: str) -> None:
    await _change(ctx, scope, "rerolls", mode, lambda _owner: cards.rerolls_line(mode))


async def _set_reminders(ctx: Context, hours: int, scope: str) -> None:
    await _change(ctx, scope, "reminders", hours, lambda _owner: cards.reminders_line(hours))
    await retime(ctx.store, ctx.actor)


async def _set_house_rule(ctx: Context, rule: str, enabled: bool, scope: str) -> None:
    await _change(ctx, scope, f"house-rule.{rule}", enabled, lambda _owner: cards.house_rule_line(rule, enabled))


@action("settings.show", bound_to="none")
async def show_settings(ctx: Context) -> None:
    game = await ctx.play.opened(ctx.actor)
    await ctx.whisper(lambda: cards.settings_card(ctx.settings, game))


@action("settings.pick", bound_to="none")
async def pick_setting(
    ctx: Context, setting: Literal["language", "rerolls", "reminders", "house-rule"], *, picked: str
) -> None:
    match setting:
        case "language":
            await _set_language(ctx, read_or_refuse(one_of(LANGUAGES), picked), "channel")
        case "rerolls":
            await _set_rerolls(ctx, read_or_refuse(one_of(cards.REROLL_MODES), picked), "channel")
        case "reminders":
            await _set_reminders(ctx, read_or_refuse(within(0, MAX_REMINDER_HOURS), picked), "channel")
        case "house-rule":
            rule, _equals, enabled = picked.partition("=")
            await _set_house_rule(ctx, read_or_refuse(one_of(cards.HOUSE_RULES), rule), enabled == "1", "channel")


class SettingsCog(
    commands.GroupCog,
    group_name=localised(_.slash("settings")),
    group_description=localised(_.lazy("Language, re-rolls, house rules and reminders")),
):
    @command(
        _.slash("language"),
        _.lazy("Choose Spanish, Catalan or English"),
        Opt(_.slash("language"), _.lazy("The language of my replies"), _LANGUAGES),
        Opt(_WHERE.name, _WHERE.description, {"me": _.lazy("Just me"), **_PLACES}),
    )
    async def language(self, ctx: Context, language: str, scope: str = "channel") -> None:
        await _set_language(ctx, language, scope)

    @command(
        _.slash("rerolls"),
        _.lazy("Let me spend re-rolls, or have me ask the player"),
        Opt(_.slash("mode"), _.lazy("Who chooses the die"), cards.REROLL_MODES),
        _WHERE,
    )
    async def rerolls(self, ctx: Context, mode: str, scope: str = "channel") -> None:
        await _set_rerolls(ctx, mode, scope)

    @command(
        _.slash("house-rule"),
        _.lazy("Turn a house rule on or off"),
        Opt(_.slash("rule"), _.lazy("The house rule"), {key: rule.name for key, rule in cards.HOUSE_RULES.items()}),
        Opt(_.slash("enabled"), _.lazy("On, unless you say otherwise")),
        _WHERE,
    )
    async def house_rule(self, ctx: Context, rule: str, enabled: bool = True, scope: str = "channel") -> None:
        await _set_house_rule(ctx, rule, enabled, scope)

    @command(
        _.slash("reminders"),
        _.lazy("Set how long a game waits before I remind the player"),
        Opt(_.slash("hours"), _.lazy("Hours before the first reminder; 0 turns reminders off")),
        _WHERE,
    )
    async def reminders(
        self, ctx: Context, hours: app_commands.Range[int, 0, MAX_REMINDER_HOURS], scope: str = "channel"
    ) -> None:
        await _set_reminders(ctx, hours, scope)

    @command(_.slash("show"), _.lazy("See the settings that apply here, and the dice's fingerprint"))
    async def show(self, ctx: Context) -> None:
        await show_settings(ctx)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(SettingsCog())
