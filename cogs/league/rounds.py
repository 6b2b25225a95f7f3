"""Pairing a round, looking it over, and publishing it."""

from dataclasses import replace

import discord
from discord.app_commands import Range

from bot.errors import Refusal, UnknownControl
from bot.i18n import LANGUAGE_NAMES, LANGUAGES, Domain
from bot.integers import read_between
from bot.league.play.agenda import Job
from bot.league.play.leagues import League
from bot.league.present import rounds as cards
from bot.league.rules import pairing
from bot.league.rules.entries import require_entrant
from bot.league.rules.impartiality import require_may_swap
from bot.league.rules.season import MAX_ARMY_POINTS, MAX_NOTES, LeagueRound, RoundPlan, Season
from bot.league.rules.verdicts import round_at
from bot.markup import tidy
from bot.play.hosts import LeagueScenario
from bot.tabletop.play.layouts import choose_terrain, terrain_called, terrain_choices
from bot.ui.commands import Opt, command
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.forms import Retry, ask_filled, offering_retry
from bot.ui.timezones import chosen_times
from cogs.league.finding import CORRECT_IT, RoundNumber, change, league_for_organiser, now, stored_league
from cogs.league.signup import TIMEZONE, require_usable_place
from cogs.map.starting import TERRAIN_OPTION

_ = Domain("league")


async def _suggest_missions(ctx: Context, typed: str) -> list[tuple[str, str]]:
    league = await stored_league(ctx)
    return list(await league.host.scenarios(ctx.store, league.guild_id, typed))


def _notes(typed: str) -> str:
    return "\n".join(map(tidy, typed[:MAX_NOTES].splitlines())).strip()


def _require_may_lay(scenario: LeagueScenario, plan: RoundPlan) -> None:
    if scenario.has_map and plan.terrain:
        raise Refusal(_.lazy("{scenario} has its own map. Leave the terrain out.", scenario=scenario.name))


async def _choose_mission(
    ctx: Context, league: League, plan: RoundPlan, mission: str, zone: str = "", *, ask: bool = False
) -> None:
    """Show the pairings, after asking for a mission if told to or if the game needs one."""
    pairing.require_another_round(league.season)
    if (ask or league.host.needs_scenario) and not mission:
        offered, draft = await league.host.scenarios(ctx.store, league.guild_id, ""), await ctx.draft(plan)
        await ctx.whisper(lambda: cards.mission_question(league, offered, draft))
        return
    scenario = await league.host.scenario(ctx.store, league.guild_id, mission)
    _require_may_lay(scenario, plan)
    name = scenario.name
    titles = {code: name if isinstance(name, str) else name.said_in(code) for code in LANGUAGES}
    await _pair(ctx, league, replace(plan, mission=scenario.key, titles=titles), zone=zone)


async def _pair(ctx: Context, league: League, plan: RoundPlan, notice: str = "", zone: str = "") -> None:
    drawn = await ctx.compute(pairing.next_round, league.season, league.seed, plan, ctx.actor.user_id)

    def keep(season: Season) -> Season:
        if not pairing.is_current(season, drawn):
            raise Refusal(_.lazy("The players or their results changed just then. Try again."))
        return pairing.with_draft(season, drawn)

    league = await change(ctx, league, keep)
    await ctx.update(lambda: cards.preview_card(league, 0, notice, zone), private=True)


def _require_draft(season: Season, serial: int | None) -> LeagueRound:
    if season.draft is None or serial not in (None, season.draft.serial):
        raise Refusal(_.lazy("Those pairings have been published or replaced. `/league round` pairs the next round."))
    return season.draft


async def _still_current(ctx: Context, league: League, serial: int | None) -> bool:
    """If the field has changed since the preview, it pairs the round again and shows that instead."""
    draft = _require_draft(league.season, serial)
    if pairing.is_current(league.season, draft):
        return True
    notice = _("The players or their results have changed, so I have paired the round again. Check it.")
    await _pair(ctx, league, draft.plan, f"⚠️ {notice}")
    return False


@action("league.round", bound_to="none")
async def pair_next(ctx: Context, league_id: str) -> None:
    """With as long to play it as the round before had, and its language. Terrain is kept for whoever chose it."""
    league = await league_for_organiser(ctx, league_id)
    plan = RoundPlan(points=league.season.points)
    if last := league.season.rounds and league.season.rounds[-1]:
        deadline = last.plan.deadline and now(ctx) + last.plan.deadline - last.published_at
        terrain = last.plan.terrain if last.by == ctx.actor.user_id else None
        plan = replace(plan, deadline=deadline, terrain=terrain, language=last.plan.language)
    await _choose_mission(ctx, league, plan, "", ask=bool(last and last.plan.mission))


@action("league.mission", bound_to="none")
async def pick_mission(ctx: Context, league_id: str, draft: str, _menu: int, *, picked: str) -> None:
    league = await league_for_organiser(ctx, league_id)
    await _choose_mission(ctx, league, await ctx.recall(draft, RoundPlan), picked)


@action("league.preview", bound_to="none")
async def turn_page(ctx: Context, league_id: str, serial: int, page: int) -> None:
    league = await league_for_organiser(ctx, league_id)
    if await _still_current(ctx, league, serial):
        await ctx.update(lambda: cards.preview_card(league, page), private=True)


async def _revise(ctx: Context, league: League, serial: int, revised: LeagueRound, zone: str = "") -> None:
    def keep(season: Season) -> Season:
        _require_draft(season, serial)
        return pairing.with_draft(season, revised)

    league = await change(ctx, league, keep)
    await ctx.update(lambda: cards.preview_card(league, zone=zone), private=True)


async def _swap(ctx: Context, league: League, serial: int | None, one: int, other: int) -> None:
    if await _still_current(ctx, league, serial):
        draft = _require_draft(league.season, serial)
        swapped = pairing.swap(draft, one, other)
        require_may_swap(league.season, ctx.actor.user_id, draft, swapped)
        await _revise(ctx, league, draft.serial, swapped)


@action("league.swap", bound_to="none")
async def swap_picked(ctx: Context, league_id: str, serial: int, *, picked: list[int]) -> None:
    if len(picked) != 2:
        raise UnknownControl
    await _swap(ctx, await league_for_organiser(ctx, league_id), serial, *picked)


@action("league.terms", bound_to="none")
async def ask_terms(ctx: Context, league_id: str, serial: int, typed: str = "") -> None:
    """`typed` names the answers of a refused form."""
    league = await league_for_organiser(ctx, league_id)
    layouts = await terrain_choices(ctx.store, ctx.actor.user_id, "")
    await ask_filled(ctx, lambda: cards.terms_form(league, _require_draft(league.season, serial), layouts), typed)


@action("league.termed", bound_to="none")
async def set_terms(ctx: Context, league_id: str, serial: int) -> None:
    league, typed = await league_for_organiser(ctx, league_id), ctx.answers
    draft = _require_draft(league.season, serial)
    async with offering_retry(ctx, Retry(CORRECT_IT, "league.terms", (league.id, serial))):
        times = await chosen_times(ctx, deadline=typed.get("deadline", ""), timezone=typed.get("timezone", ""))
        deadline = int(times.deadline.timestamp()) if times.deadline else draft.plan.deadline
        plan = replace(draft.plan, deadline=deadline, notes=_notes(typed.get("notes", "")))
        if points := typed.get("points", "").strip():
            plan = replace(plan, points=read_between(points, 1, MAX_ARMY_POINTS))
        for key in typed.get("terrain", ()):
            plan = replace(plan, terrain=(await terrain_called(ctx.store, ctx.actor.user_id, key)).stored())
            _require_may_lay(await league.host.scenario(ctx.store, league.guild_id, plan.mission), plan)
        if pairing.is_current(league.season, draft):
            await _revise(ctx, league, serial, replace(draft, plan=plan, by=ctx.actor.user_id), times.read_in)
        else:
            await _pair(ctx, league, plan, zone=times.read_in)


@action("league.publish", bound_to="none")
async def publish(ctx: Context, league_id: str, serial: int) -> None:
    league = await league_for_organiser(ctx, league_id)
    await require_usable_place(ctx, league.channel_id)
    if not await _still_current(ctx, league, serial):
        return

    def release(season: Season) -> Season:
        draft = _require_draft(season, serial)
        start = max(draft.plan.when or 0, now(ctx))
        if draft.plan.deadline and draft.plan.deadline <= start:
            raise Refusal(_.lazy("Its deadline comes before it would start. Set another with “Round details”."))
        if not pairing.is_current(season, draft):
            raise Refusal(_.lazy("The players or their results changed just then. Try again."))
        if start > now(ctx):
            return replace(season, draft=None, scheduled=draft)
        return pairing.with_published(season, draft, now(ctx))

    league = await change(ctx, league, release)
    if league.season.scheduled:
        await ctx.update(lambda: cards.scheduled_card(league), private=True)
    else:
        await ctx.update(lambda: cards.published_card(league, league.season.rounds[-1]), private=True)


@action("league.unschedule", bound_to="none")
async def unschedule(ctx: Context, league_id: str, serial: int) -> None:
    def cancel(season: Season) -> Season:
        if season.scheduled is None or season.scheduled.serial != serial:
            raise Refusal(_.lazy("That round has already gone out, or was cancelled."))
        return pairing.with_draft(replace(season, scheduled=None), season.draft or season.scheduled)

    league = await change(ctx, await league_for_organiser(ctx, league_id), cancel)
    await ctx.update(lambda: cards.unscheduled_card(league), private=True)


@action("league.reopen", bound_to="none")
async def reopen(ctx: Context, league_id: str, number: RoundNumber) -> None:
    league = await league_for_organiser(ctx, league_id)
    round_ = round_at(league.season, number)
    await require_usable_place(ctx, league.channel_id)
    # As a retry, so that it first looks for what an earlier try got out.
    await ctx.store.timers.set(replace(league.timer(Job.OPEN, ctx.actor.at, number), attempts=1))
    await ctx.whisper(lambda: cards.published_card(league, round_))


class RoundCommands:
    @command(
        _.slash("round"),
        _.lazy("Pair the next round, and look it over before you publish it (organisers)"),
        Opt(
            _.slash("mission"),
            _.lazy("Its number, or its name in any language. For skirmishes, a scenario"),
            suggest=_suggest_missions,
        ),
        Opt(_.slash("deadline"), _.lazy("When games must be played by, such as 31/01 or in 2 weeks")),
        Opt(_.slash("when"), _.lazy("When it goes out, such as friday 7pm. Default: now")),
        TIMEZONE,
        Opt(_.slash("points"), _.lazy("The size of each force. Default: the league's")),
        Opt(_.slash("notes"), _.lazy("Anything else that the players should know")),
        TERRAIN_OPTION,
        Opt(_.slash("language"), _.lazy("Default: the channel's"), choices=LANGUAGE_NAMES),
    )
    async def pair_round(
        self,
        ctx: Context,
        mission: str = "",
        deadline: str = "",
        when: str = "",
        timezone: str = "",
        points: Range[int, 1, MAX_ARMY_POINTS] | None = None,
        notes: Range[str, 1, MAX_NOTES] = "",
        terrain: str = "",
        language: str | None = None,
    ) -> None:
        await ctx.replier.defer(private=True)
        league = await league_for_organiser(ctx)
        start, end, zone = await chosen_times(ctx, when=when, deadline=deadline, timezone=timezone)
        ground = await choose_terrain(ctx.store, ctx.actor.user_id, terrain)
        plan = RoundPlan(
            when=int(start.timestamp()) if start else None,
            deadline=int(end.timestamp()) if end else None,
            points=points or league.season.points,
            notes=_notes(notes),
            terrain=ground.stored() if ground else None,
            language=next((code for code in LANGUAGES if code == language), None),
        )
        await _choose_mission(ctx, league, plan, mission, zone)

    @command(
        _.slash("swap"),
        _.lazy("Swap two players in the pairings that you are looking over (organisers)"),
        Opt(_.slash("player"), _.lazy("Who")),
        Opt(_.slash("with"), _.lazy("Whose place they take")),
    )
    async def swap(self, ctx: Context, player: discord.User, with_: discord.User) -> None:
        await ctx.replier.defer(private=True)
        league = await league_for_organiser(ctx)
        one, other = (require_entrant(league.season, each.id, active=True).id for each in (player, with_))
        await _swap(ctx, league, None, one, other)
