"""`/mission create`, `edit`, `export` and `delete`: a server's own missions."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated, Literal, cast

import discord

from bot.errors import Refusal
from bot.games.missions.play import library, mission_file
from bot.games.missions.present import club as cards
from bot.games.missions.present.table.words import heading
from bot.games.missions.rules.catalogue import MISSIONS, find_mission, missions_like
from bot.games.missions.rules.club import editing
from bot.games.missions.rules.club.building import HOLDINGS, built, unchanged
from bot.games.missions.rules.club.design import FIRST_NUMBER, MAX_AMBUSH, ClubMission, Design, Holding
from bot.games.missions.rules.mission import Mission
from bot.i18n import Domain
from bot.matching import fold
from bot.present import photo
from bot.present.card import Card, File
from bot.present.drawing.output import painted
from bot.present.photo import background, is_background
from bot.store import photos
from bot.ui.arguments import one_of, read_or_refuse, within
from bot.ui.commands import Opt, command
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.forms import Retry, ask_filled, offering_retry
from cogs.missions.options import MISSION_OPTION, MissionReference, typed_mission

_ = Domain("club")

Number = Annotated[int, within(1, 999)]
Job = Literal["create", "edit", "export", "delete"]


def _server(ctx: Context) -> int:
    """That of an organiser."""
    if ctx.actor.guild_id is None or ctx.bot.get_guild(ctx.actor.guild_id) is None:
        raise Refusal(_.lazy("A club's missions belong to a server. Use this in one that I have been added to."))
    if not ctx.actor.organiser:
        raise Refusal(_.lazy("That needs Manage Events or Manage Server. Anyone can read one with `/mission brief`."))
    return ctx.actor.guild_id


async def _latest(ctx: Context, reference: str) -> Mission:
    """The mission as it is now. Controls name a version, since a deleted mission's number is given to another."""
    mission = await library.by_reference(ctx.store, ctx.actor.guild_id, reference)
    if mission.club is None:
        return mission
    return built(library.numbered(await library.missions_of(ctx.store, ctx.actor.guild_id), mission.number))


def _starting_design(missions: list[Mission], mission: Mission) -> Design:
    """That of a club's mission or, for one of the pack's, of a new one."""
    if mission.club:
        return mission.club.design
    library.free_number(missions)
    return unchanged(mission, "")


async def _save(ctx: Context, reference: str, change: Callable[[Design], Design], picture: bytes | None = None) -> None:
    async with library.editing(ctx.store, server := _server(ctx)) as missions:
        was = await _latest(ctx, reference)
        design = change(_starting_design(missions, was))
        club = ClubMission(server, was.number if was.club else library.free_number(missions), design)
        mission = await library.save(ctx.store, club, missions, picture, ctx.actor.at)
    await ctx.update(lambda: cards.editor_card(mission, cards.saved_notice(mission)), private=True)


def _stored_form(data: bytes) -> bytes:
    """A picture that was exported comes back as it was."""
    return data if is_background(data) else background(data)[0]


async def _import(ctx: Context, file: discord.Attachment, replaced: Mission | None) -> None:
    _server(ctx)
    await ctx.replier.defer(private=True)
    async with ctx.heavy():
        design, sent = await ctx.compute(mission_file.read, await ctx.read(file, mission_file.MAX_BYTES))
        picture = await painted(partial(_stored_form, sent)) if sent else None
    reference = (replaced or MISSIONS[design.based_on]).reference
    await _save(ctx, reference, lambda _old: library.with_picture(design, picture), picture)


@action("club.edit", bound_to="none")
async def open_form(ctx: Context, reference: MissionReference, part: cards.Part, typed: str) -> None:
    """`typed` names the answers of a refused form."""
    design = _starting_design(await library.missions_of(ctx.store, _server(ctx)), await _latest(ctx, reference))
    await ask_filled(ctx, partial(cards.part_form, design, part, reference), typed)


def _answered(ctx: Context, part: cards.Part, design: Design) -> Design:
    if part == "texts":
        return editing.with_texts(design, ctx.answers.get("name", ""), ctx.answers)
    if part == "rules":
        return editing.with_rules(design, ctx.answers.get("rules", ()))
    if part == "distances":
        return editing.with_distances(design, ctx.answers)
    attacker, defender = (
        cast(Holding, read_or_refuse(one_of(HOLDINGS), ctx.picked_in(side) or "base"))
        for side in ("attacker", "defender")
    )
    ambush = read_or_refuse(within(1, MAX_AMBUSH), ctx.picked_in("ambush") or str(design.ambush))
    return replace(design, reserves=(attacker, defender), ambush=ambush)


@action("club.edited", bound_to="none")
async def take_form(ctx: Context, reference: MissionReference, part: cards.Part) -> None:
    _server(ctx)
    if part == "picture":
        async with ctx.heavy():
            upload = ctx.answers.get("picture")
            picture = (
                (await painted(partial(background, await ctx.read(upload, photo.MAX_BYTES))))[0] if upload else None
            )
        await _save(ctx, reference, lambda design: library.with_picture(design, picture), picture)
        return
    async with offering_retry(ctx, Retry(_.lazy("Correct it"), "club.edit", (reference, part))):
        await _save(ctx, reference, partial(_answered, ctx, part))


async def _show_editor(ctx: Context, reference: str) -> None:
    _server(ctx)
    mission = await _latest(ctx, reference)
    await ctx.update(lambda: cards.editor_card(mission), private=True)


@action("club.export", bound_to="none")
async def export(ctx: Context, reference: MissionReference) -> None:
    """One of the pack's comes as a file to start from."""
    base = await _latest(ctx, reference)
    if club := base.club:
        design = club.design
        picture = await photos.of_server(ctx.store.documents, club.server, design.picture)
    else:
        design, picture = unchanged(base, f"{base.name.said_in(ctx.settings.language(private=True))} II"), None
    name = "-".join(re.findall(r"[a-z0-9]+", fold(design.name))) or "mission"
    file = File(f"{name}.mission.json", mission_file.write(design, picture))
    await ctx.whisper(lambda: Card(content=_("`/mission create file:` brings it into any server."), files=[file]))


@action("club.delete", bound_to="none")
async def ask_to_delete(ctx: Context, reference: MissionReference) -> None:
    _server(ctx)
    mission = await _latest(ctx, reference)
    await ctx.whisper(lambda: cards.delete_question(mission))


@action("club.deleted", bound_to="none")
async def delete(ctx: Context, reference: MissionReference) -> None:
    """It names a version, so it cannot take a later mission that has the same number."""
    async with library.editing(ctx.store, server := _server(ctx)) as missions:
        mission = await library.by_reference(ctx.store, server, reference)
        await library.delete(ctx.store, library.numbered(missions, mission.number))
    await ctx.update(lambda: Card(content=_("{name} is deleted.", name=heading(mission))), private=True)


async def _do(ctx: Context, job: Job, mission: Mission) -> None:
    if job == "create":
        await open_form(ctx, mission.reference, "texts", "")
    else:
        await {"edit": _show_editor, "export": export, "delete": ask_to_delete}[job](ctx, mission.reference)


@action("club.pick", bound_to="none")
async def pick(ctx: Context, job: Job, _menu: int, *, picked: Number) -> None:
    if picked < FIRST_NUMBER and job in ("create", "export"):
        mission = find_mission(str(picked))
    else:
        mission = built(library.numbered(await library.missions_of(ctx.store, ctx.actor.guild_id), picked))
    await _do(ctx, job, mission)


async def _own(ctx: Context, typed: str) -> Mission:
    if not (mission := await typed_mission(ctx, typed)).club:
        raise Refusal(
            _.lazy(
                "That is one of the pack's. Make your own version with `/mission create based_on:{n}`.",
                n=mission.number,
            )
        )
    return mission


async def _choose(ctx: Context, job: Job, typed: str) -> None:
    """Do the job for the mission typed, or ask which."""
    if job != "export":
        _server(ctx)
    if typed:
        await _do(ctx, job, await (typed_mission if job == "export" else _own)(ctx, typed))
    elif own := await library.missions_of(ctx.store, ctx.actor.guild_id):
        await ctx.whisper(lambda: cards.picker(own, job))
    else:
        raise Refusal(
            _.lazy("This server has no missions of its own yet. An organiser makes one with `/mission create`.")
        )


async def _suggest_pack(_ctx: Context, typed: str) -> list[tuple[str, str]]:
    return missions_like(typed)


async def _suggest_own(ctx: Context, typed: str) -> list[tuple[str, str]]:
    own = await library.missions_of(ctx.store, ctx.actor.guild_id)
    return [(label, key) for label, key in missions_like(typed, own) if key not in MISSIONS]


_OWN = Opt(_.slash("mission"), _.lazy("One of this server's"), suggest=_suggest_own)
_FILE = Opt(_.slash("file"), _.lazy("A file from /mission export"))


class ClubCommands:
    @command(
        _.slash("create"),
        _.lazy("Make a mission of the club's own (organisers)"),
        Opt(_.slash("based_on"), _.lazy("The mission to start from"), suggest=_suggest_pack),
        _FILE,
    )
    async def create_mission(self, ctx: Context, based_on: str = "", file: discord.Attachment | None = None) -> None:
        _server(ctx)
        if based_on and file:
            raise Refusal(_.lazy("A file names its own base. Give `based_on` or `file`, not both."))
        if file:
            await _import(ctx, file, None)
        elif based_on:
            await _do(ctx, "create", find_mission(based_on))
        else:
            await ctx.whisper(lambda: cards.picker(list(MISSIONS.values()), "create"))

    @command(_.slash("edit"), _.lazy("Change one of the club's missions (organisers)"), _OWN, _FILE)
    async def edit_mission(self, ctx: Context, mission: str = "", file: discord.Attachment | None = None) -> None:
        if file and not mission:
            raise Refusal(_.lazy("Say which `mission` the file replaces. For a new one, use `/mission create`."))
        await (_import(ctx, file, await _own(ctx, mission)) if file else _choose(ctx, "edit", mission))

    @command(_.slash("export"), _.lazy("Download a mission as a file"), MISSION_OPTION)
    async def export_mission(self, ctx: Context, mission: str = "") -> None:
        await _choose(ctx, "export", mission)

    @command(_.slash("delete"), _.lazy("Delete one of the club's missions (organisers)"), _OWN)
    async def delete_mission(self, ctx: Context, mission: str = "") -> None:
        await _choose(ctx, "delete", mission)
