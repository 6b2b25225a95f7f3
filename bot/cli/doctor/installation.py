"""The checks that post nothing: the database, and the application's settings, commands and servers."""

import asyncio
import os
from collections.abc import Sequence
from typing import Any

import discord

from bot.cli.doctor.report import Report
from bot.cli.run import PERMISSIONS, invite_link
from bot.client import Sitrep
from bot.store.database import Database
from bot.store.files import file_of
from bot.store.migrate import inspect, name_of, revisions
from bot.sync import commands_to_send
from bot.ui import internals
from bot.ui.reply import explain


async def check_database(setting: str, report: Report) -> None:
    database = Database(setting)
    name, path = name_of(database.url), file_of(database.url)
    try:
        revision = await inspect(database)
    finally:
        await asyncio.shield(database.close())
    if path and not all(os.access(each, os.W_OK) for each in (path.parent, *([path] if revision else []))):
        report.problem(f"{name} cannot be written.", "Create its folder, and let this user write both.")
    elif revision is None:
        report.note(
            f"{name} is empty or missing.", "The first start creates it. If you have games, check DATABASE_URL."
        )
    elif revision != revisions()[0]:
        report.note(f"{name} is from an earlier version.", "Run `sitrep backup FILE`. The next start upgrades it.")
    else:
        report.ok(f"{name} opens and is up to date.")


_COMPARED = ("name", "description", "type", "required", "autocomplete", "value", "min_value", "max_value")
_PERMISSION_NAMES = {"read_messages": "View Channel"}


def check_settings(application: discord.AppInfo, report: Report) -> None:
    portal = f"At https://discord.com/developers/applications/{application.id}, under"
    for_users = application.user_integration_config is not None
    if for_users and application.guild_integration_config is None:
        report.problem("Servers cannot add it.", f"{portal} Installation, tick Guild Install. Then restart the bot.")
    elif for_users:
        report.ok("Servers and users can install it.")
    else:
        report.ok("Servers can install it.")
        report.note(
            "Players cannot add it to their own accounts.",
            f"If they should: {portal} Installation, tick User Install. Then restart the bot.",
        )
    if application.interactions_endpoint_url:
        report.problem(
            "Commands go to a web address, and never reach the bot.",
            f"{portal} General Information, empty Interactions Endpoint URL.",
        )
    if application.bot_require_code_grant:
        report.problem("The invite link cannot work.", f"{portal} Bot, turn off Requires OAuth2 Code Grant.")
    if application.bot_public:
        report.note(
            "Anyone can add it to their server, and store games on your machine.",
            f"For your club only: {portal} Installation, set Install Link to None; under Bot, turn off Public Bot.",
        )
    if not application.privacy_policy_url:
        report.note(
            "It has no privacy policy, which Discord's developer policy asks for.",
            f"Publish docs/privacy.md with your contact. {portal} General Information, fill in Privacy Policy URL.",
        )


def _outline(node: Any) -> Any:
    """What both our JSON and Discord's say of a command. Discord adds ids, and leaves out defaults and translations."""
    own = [node.get(key) or None for key in _COMPARED]
    inner = [_outline(each) for key in ("options", "choices") for each in node.get(key) or ()]
    return own, sorted(node.get("integration_types") or ()), inner


def _differing(ours: Sequence[Any], theirs: Sequence[Any]) -> list[str]:
    wanted, held = ({each["name"]: _outline(each) for each in commands} for commands in (ours, theirs))
    return [f"/{name}" for name in sorted(wanted | held) if wanted.get(name) != held.get(name)]


async def check_commands(bot: Sitrep, report: Report) -> None:
    """Sends them only if Discord has none. Any that it has may belong to a running bot of another version."""
    assert bot.application_id
    ours = await commands_to_send(bot)
    if not (theirs := await internals.fetch_commands(bot, bot.application_id)):
        try:
            await internals.replace_commands(bot, bot.application_id, ours)
        except discord.HTTPException as error:
            fix = "Upgrade Sitrep, or report this line." if error.status == 400 else "Try again later."
            report.problem(f"Discord has none, and refused ours ({explain(error)}).", fix)
            return
        theirs = await internals.fetch_commands(bot, bot.application_id)
    if differing := _differing(ours, theirs):
        report.problem(
            f"Discord's differ from this version's: {', '.join(differing)}.",
            "Start or restart the bot, which sends them. If Discord refuses them, its log says why.",
        )
    else:
        report.ok(f"Discord accepts and holds all {len(ours)}.")


def permission_names(permissions: discord.Permissions) -> str:
    held = (name for name, allowed in permissions if allowed)
    return ", ".join(_PERMISSION_NAMES.get(name, name.replace("_", " ").title()) for name in held)


async def check_servers(bot: Sitrep, report: Report) -> None:
    assert bot.application_id
    invite, seen = invite_link(bot.application_id), 0
    async for name, held in internals.permissions_by_server(bot):
        seen += 1
        if held.administrator or held >= PERMISSIONS:
            report.ok(f"{name} gives it every permission that it needs.")
        else:
            report.problem(
                f"In {name} it lacks {permission_names(PERMISSIONS & ~held)}.",
                f"Allow that to its role under Server Settings, Roles, or invite it again: {invite}",
            )
    if not seen:
        report.note("It is in no server yet.", f"Open {invite}")
