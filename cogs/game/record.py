"""The commands that every kind of game shares."""

from dataclasses import replace

import discord

from bot.i18n import Domain
from bot.markup import mention
from bot.play.consent import opponents
from bot.play.seating import take_deserted_seat
from bot.present.card import Card
from bot.present.views import status
from bot.ui.commands import Opt, command
from bot.ui.context import Context, Render, absences, with_absences
from bot.ui.controls import action
from cogs.game import log, player_record, reminders, report, results, transfer, undo

_ = Domain("record")


async def _quiet_status(ctx: Context) -> Render:
    game = ctx.shown = await ctx.play.opened(ctx.actor)  # So that its fingerprint can be noted before the first die.
    away = await absences(ctx.store, game.players if len(game.players) > 1 else (), ctx.actor.at)

    def render() -> Card:
        return with_absences(replace(status(game), ping=(), ping_roles=()), away)

    return render


@action("game.status", bound_to="none")
async def status_button(ctx: Context) -> None:
    await ctx.whisper(await _quiet_status(ctx))


@action("game.seat", bound_to="game")
async def take_seat(ctx: Context) -> None:
    user = ctx.actor.user_id
    game = (await ctx.record(lambda game, _dice: take_deserted_seat(game, user))).game

    def render() -> Card:
        news = "🪑 " + _("{user} takes the free seat.", user=mention(user))
        return replace(status(game), content=news, ping=opponents(game, user))

    await ctx.show(render, retire=True)


class RecordCommands:
    """The commands that every kind of game shares."""

    @command(_.slash("status"), _.lazy("Show how this channel's game stands"))
    async def show_status(self, ctx: Context) -> None:
        await ctx.show(await _quiet_status(ctx))

    @command(_.slash("undo"), _.lazy("Take back the last action or roll"))
    async def undo_last(self, ctx: Context) -> None:
        await undo.undo(ctx)

    @command(_.slash("end"), _.lazy("Close this channel's game and reveal the seed of its dice"))
    async def end_game(self, ctx: Context) -> None:
        await undo.end(ctx)

    @command(_.slash("concede"), _.lazy("Give up this game: your opponent wins"))
    async def concede(self, ctx: Context) -> None:
        await results.ask_to_concede(ctx)

    @command(
        _.slash("result"),
        _.lazy("Record or change who won this game, at any stage"),
        Opt(_.slash("winner"), _.lazy("Leave it out to pick a side or a draw")),
        Opt(_.slash("points"), _.lazy("The score, such as 5-2. The winner takes the higher number")),
    )
    async def record_result(self, ctx: Context, winner: discord.User | None = None, points: str = "") -> None:
        await results.ask_for_result(ctx, winner.id if winner else None, points)

    @command(
        _.slash("log"),
        _.lazy("Read what has happened since you last acted, or all of it"),
        Opt(_.slash("all"), _.lazy("Start from the first entry")),
        Opt(_.slash("entry"), _.lazy("Start from the entry with this number")),
    )
    async def read_log(self, ctx: Context, all: bool = False, entry: int | None = None) -> None:
        await log.open_log(ctx, everything=all, entry=entry)

    @command(_.slash("mine"), _.lazy("List the games that are waiting for you"))
    async def list_mine(self, ctx: Context) -> None:
        await reminders.list_mine(ctx)

    @command(
        _.slash("away"),
        _.lazy("Pause your reminders in every game"),
        Opt(_.slash("days"), _.lazy("For how many days: 7 unless you say, or 0 to come back now")),
    )
    async def go_away(self, ctx: Context, days: int = 7) -> None:
        await reminders.go_away(ctx, days)

    @command(_.slash("luck"), _.lazy("Chart each player's dice and results against what fair dice give"))
    async def show_luck(self, ctx: Context) -> None:
        await log.show_luck(ctx)

    @command(_.slash("report"), _.lazy("Post the battle report of this channel's latest game"))
    async def post_report(self, ctx: Context) -> None:
        await report.post_report(ctx)

    @command(
        _.slash("record"),
        _.lazy("A player's results in every kind of game, or against one opponent"),
        Opt(_.slash("player"), _.lazy("Whose results: yours unless you say")),
        Opt(_.slash("opponent"), _.lazy("Only the games against this player, or against me")),
    )
    async def show_record(
        self, ctx: Context, player: discord.User | None = None, opponent: discord.User | None = None
    ) -> None:
        whose = player.id if player else ctx.actor.user_id
        await player_record.show_record(ctx, whose, opponent.id if opponent else None)

    @command(_.slash("export"), _.lazy("Get this game as a report, and as a file to import or verify"))
    async def export_game(self, ctx: Context) -> None:
        await transfer.export(ctx)

    @command(
        _.slash("import"),
        _.lazy("Restore an exported game in this channel"),
        Opt(_.slash("file"), _.lazy("The .json file of an exported game")),
    )
    async def import_game(self, ctx: Context, file: discord.Attachment) -> None:
        await transfer.import_file(ctx, file, over=False)
