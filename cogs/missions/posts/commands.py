"""`/mission post` and `/mission scheduled`."""

import asyncio
from datetime import datetime, tzinfo
from zoneinfo import ZoneInfo

import discord
from discord import app_commands

from bot.errors import Refusal
from bot.games.missions.present.posts import Post, posted_card, preview_card, scheduled_card, waiting_card
from bot.i18n import Domain
from bot.markup import tidy
from bot.matching import fold
from bot.store.records import Timer
from bot.store.tables import TIMERS
from bot.times import reading as times
from bot.times.zones import find_zone, search_zones
from bot.ui.commands import Opt, command
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.missions.options import LANGUAGE, MISSION, chosen_language, find_mission, said_in
from cogs.missions.posts import delivery, rights

_ = Domain("missions")

MAX_WAITING = 25
"""Scheduled posts in one server: as many as a menu holds."""
MAX_POINTS = 100_000
LONGEST_TITLE, LONGEST_NOTES = 80, 1000


class _AnyPlace(app_commands.Transformer["discord.Client"]):
    """A channel option as its id: an archived thread is not in the cache, which discord.py's own would need."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        names = ("text", "news", "forum", "public_thread", "private_thread", "news_thread")
        return [discord.ChannelType[name] for name in names]

    async def transform(self, _interaction: discord.Interaction, value: discord.abc.Snowflake, /) -> int:
        return value.id


async def _suggest_zones(_ctx: Context, typed: str) -> list[tuple[str, str]]:
    return [(name.replace("_", " "), name) for name in await asyncio.to_thread(search_zones, typed)]


async def _suggest_tags(ctx: Context, typed: str) -> list[tuple[str, str]]:
    chosen = getattr(ctx.interaction.namespace, "channel", None)
    forum, user = ctx.bot.get_channel(chosen.id if chosen else 0), ctx.interaction.user
    if not (isinstance(forum, discord.ForumChannel) and isinstance(user, discord.Member)):
        return []
    if forum.guild.id != ctx.actor.guild_id or not await rights.may_see(user, forum):
        return []
    *earlier, last = [name.strip() for name in typed.split(",")]
    fitting = [tag.name for tag in forum.available_tags if fold(last) in fold(tag.name) and tag.name not in earlier]
    return [(", ".join([*earlier, name]),) * 2 for name in fitting]


class PostCommands:
    @command(
        _.slash("post"),
        _.lazy("Post a round's mission, now or later (organisers)"),
        MISSION,
        Opt(_.slash("channel"), _.lazy("A channel, thread or forum. Default: here")),
        Opt(_.slash("when"), _.lazy("Such as 15/01 19:30, friday 7pm or in 2 hours. Default: now")),
        Opt(_.slash("timezone"), _.lazy("Such as Madrid. Default: the last that you used"), suggest=_suggest_zones),
        Opt(_.slash("title"), _.lazy("Such as Round 3")),
        Opt(_.slash("notes"), _.lazy("Anything else that the players should know")),
        Opt(_.slash("points"), _.lazy("The size of each force")),
        Opt(_.slash("deadline"), _.lazy("When games must be played by, such as 31/01 or in 2 weeks")),
        Opt(_.slash("role"), _.lazy("A role to ping")),
        Opt(_.slash("tags"), _.lazy("A forum's tags, with commas between them"), suggest=_suggest_tags),
        LANGUAGE,
    )
    async def post(
        self,
        ctx: Context,
        mission: str,
        channel: app_commands.Transform[int, _AnyPlace] | None = None,
        when: str = "",
        timezone: str = "",
        title: str = "",
        notes: str = "",
        points: int | None = None,
        deadline: str = "",
        role: discord.Role | None = None,
        tags: str = "",
        language: str | None = None,
    ) -> None:
        organiser = _organiser(ctx)
        await ctx.replier.defer(private=True)
        _require_within_limits(title, notes, points)
        key = find_mission(mission).key
        zone = await _zone(ctx, timezone)
        due = times.read_time(when, zone, ctx.actor.at) if when and not times.means_now(when) else None
        place = await delivery.find_place(ctx.bot, channel or ctx.actor.channel_id)
        await rights.require_organiser_may_post(organiser, place)
        post = Post(
            key,
            tidy(title),
            "\n".join(map(tidy, notes.splitlines())),
            points,
            _deadline(deadline, zone, due or ctx.actor.at) if deadline else None,
            role.id if role else None,
            rights.named_tags(place, tags),
            chosen_language(language),
            ctx.settings.language(private=True),
            ctx.actor.channel_id,
        )
        await delivery.check(organiser, place, post)
        if role and (refusal := rights.ping_refusal(organiser, place, role)):
            raise refusal
        read_in = str(zone) if zone and (due or deadline) else ""
        if due is None:
            link = await delivery.send(ctx.bot, organiser, place, post)
            await ctx.whisper(lambda: posted_card(post, link, read_in))
        else:
            timer = await _schedule(ctx, place.id, post, due)
            await ctx.whisper(lambda: scheduled_card(timer, read_in))

    @command(_.slash("scheduled"), _.lazy("List or cancel the posts that are waiting (organisers)"))
    async def scheduled(self, ctx: Context) -> None:
        timers = await _waiting(ctx)
        await ctx.whisper(lambda: waiting_card(timers))


def _organiser(ctx: Context) -> discord.Member:
    user = ctx.interaction.user
    if not isinstance(user, discord.Member) or ctx.bot.get_guild(user.guild.id) is None:
        raise Refusal(_.lazy("Posts need a server that I have been added to. Here, use `/mission brief`."))
    if not ctx.actor.organiser:
        raise Refusal(
            _.lazy("That needs Manage Events or Manage Server. Anyone can show a brief with `/mission brief`.")
        )
    return user


def _require_within_limits(title: str, notes: str, points: int | None) -> None:
    for option, text, limit in ((_.slash("title"), title, LONGEST_TITLE), (_.slash("notes"), notes, LONGEST_NOTES)):
        if len(text) > limit:
            raise Refusal(
                _.lazy(
                    "Shorten `{option}` to {limit} characters: it has {length}.",
                    option=option,
                    limit=limit,
                    length=len(text),
                )
            )
    if points is not None and not 1 <= points <= MAX_POINTS:
        raise Refusal(_.lazy("Give `points` as a number from 1 to {most}.", most=MAX_POINTS))


async def _zone(ctx: Context, typed: str) -> tzinfo | None:
    """The zone typed, which is remembered, or else the last one. A bare offset is for one post only."""
    documents, mine = ctx.store.documents, (ctx.actor.user_id, "mission", "timezone")
    if not (name := typed or await documents.get(*mine)):
        return None
    zone = await asyncio.to_thread(find_zone, name)
    if typed and isinstance(zone, ZoneInfo):
        await documents.put(*mine, zone.key, ctx.actor.at)
    return zone


def _deadline(typed: str, zone: tzinfo | None, posted: datetime) -> int:
    try:
        return int(times.read_time(typed, zone, posted, usual=times.END_OF_DAY).timestamp())
    except times.TooEarly:
        raise Refusal(_.lazy("The deadline must come after the post goes out. Give a later one.")) from None


async def _of_server(ctx: Context) -> list[Timer]:
    return await ctx.store.timers.where(TIMERS.c.kind == delivery.KIND, TIMERS.c.guild_id == ctx.actor.guild_id)


async def _schedule(ctx: Context, channel_id: int, post: Post, due: datetime) -> Timer:
    if len(await _of_server(ctx)) >= MAX_WAITING:
        raise Refusal(
            _.lazy(
                "This server already has {most} posts waiting. Cancel one in `/mission scheduled`.", most=MAX_WAITING
            )
        )
    who = ctx.actor
    key = f"{delivery.KIND}-{who.interaction_id}"
    timer = Timer(key, delivery.KIND, due, who.guild_id, channel_id, who.user_id, post.stored())
    await ctx.store.timers.set(timer)
    return timer


async def _waiting(ctx: Context) -> list[Timer]:
    """The server's scheduled posts, but for other people's in channels that this organiser cannot see."""
    organiser, found = _organiser(ctx), []
    await ctx.replier.defer(private=True)
    for timer in await _of_server(ctx):
        try:
            seen = timer.user_id == organiser.id or await rights.may_see(
                organiser, await delivery.find_place(ctx.bot, timer.channel_id or 0)
            )
        except Refusal:
            seen = True  # It can never go out, so anyone may clear it away.
        if seen:
            found.append(timer)
    return found[:MAX_WAITING]


_GONE = _.lazy("That post has already gone out, or was cancelled.")


@action("mission.preview-post", bound_to="none")
async def preview(ctx: Context, key: str) -> None:
    timer = next((timer for timer in await _waiting(ctx) if timer.key == key), None)
    if timer is None:
        raise Refusal(_GONE)
    post = Post(**timer.data)
    place = await delivery.find_place(ctx.bot, timer.channel_id or 0)
    code = await delivery.language_for(ctx.bot, place, timer.user_id, post)
    await ctx.whisper(said_in(code, lambda: preview_card(post)))


@action("mission.cancel-post", bound_to="none")
async def cancel(ctx: Context, key: str = "") -> None:
    key, timers = key or "".join(ctx.values), await _waiting(ctx)
    timer = next((timer for timer in timers if timer.key == key), None)
    if timer is None or not await ctx.store.timers.cancel(key):
        notice = _GONE
    elif timer.attempts:
        notice = _.lazy("Cancelled, but it was already on its way. Check the channel.")
    else:
        notice = _.lazy("Cancelled. It will not go out.")
    await ctx.update(lambda: waiting_card([each for each in timers if each is not timer], str(notice)), private=True)
