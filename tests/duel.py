"""The smallest game for two, with names, notes and secrets, for testing what all games share."""

import zlib
from dataclasses import dataclass, replace

import discord
from discord.ext import commands
from sqlalchemy import select
from sqlmodel import SQLModel

from bot.games.missions.play.seals import make_secret
from bot.i18n import Domain
from bot.markup import mention, plain
from bot.play.declarations import Declaration
from bot.play.game import Step
from bot.play.kinds import Kind
from bot.present.card import Button, Card
from bot.present.views import status
from bot.ui.commands import command, localised
from bot.ui.context import Context
from bot.ui.controls import action

_ = Domain("toy")


@dataclass(frozen=True)
class Duel:
    players: tuple[int, int]
    swords: tuple[str, str] = ("", "")
    turn: int = 0
    total: int = 0
    both: bool = False
    refereed: bool = False


class DuelKind(Kind[Duel]):
    def players(self, state):
        return state.players

    def awaited(self, state):
        return state.players if state.both else (state.players[state.turn],)

    def referees(self, state):
        return state.refereed

    def may_favour(self, before, after, user_id):
        return after.total > before.total

    def without(self, state, user_id, stand_in):
        seats = [(stand_in, "") if user == user_id else (user, sword) for user, sword in seated(state)]
        players, swords = zip(*seats, strict=True)
        return replace(state, players=players, swords=swords)


def seated(state):
    return zip(state.players, state.swords, strict=True)


DUEL = DuelKind("duel", Duel, _.lazy("a duel"), _.lazy("Start a duel first."))


def duel_card(game):
    swords = " v ".join(f"{mention(user)} {plain(sword)}" for user, sword in seated(game.state))
    buttons = [Button("Lunge", "duel.lunge"), Button("Undo", "game.undo"), Button("End", "game.end")]
    shared = [Button("Status", "game.status"), Button("Log", "game.log")]
    return Card(f"Total {game.state.total}", swords, rows=[buttons, shared], ping=game.awaited)


def describe(event):
    return f"{event.action} {int(event.data.get('total', 0))} {plain(event.data.get('note', ''))}"


DECLARATION = Declaration(kinds={DUEL: duel_card}, log_lines={"duel": describe})


@action("duel.lunge")
async def lunge(ctx, count: int = 1):
    def do(duel, dice):
        total = sum(dice.many(count))
        target = {"label": duel.swords[1 - duel.turn]}
        data = {"total": total, "target": target, "target_user": duel.players[1 - duel.turn]}
        return Step("duel.lunge", None, data, replace(duel, total=duel.total + total, turn=1 - duel.turn), move=True)

    done = await ctx.act(DUEL, do)
    await ctx.show(lambda: status(done.game))


class Duels(commands.GroupCog, group_name=localised(_.slash("duel")), group_description="A toy for two"):
    @command(_.slash("new"), _.lazy("Start"))
    async def new(self, ctx: Context, against: discord.User, both: bool = False, refereed: bool = False):
        duel = Duel((ctx.actor.user_id, against.id), ("Tizona", "Colada"), both=both, refereed=refereed)
        done = await ctx.start(DUEL, lambda dice: Step("duel.new", None, state=duel), confirm=None)
        await ctx.show(lambda: status(done.game))

    @command(_.slash("lunge"), _.lazy("Roll"))
    async def lunge(self, ctx: Context, count: int = 1):
        await lunge(ctx, count)

    @command(_.slash("wait"), _.lazy("Pass without dice"))
    async def wait(self, ctx: Context, note: str = ""):
        done = await ctx.act(
            DUEL, lambda duel, dice: Step("duel.wait", None, {"note": note}, replace(duel, turn=1 - duel.turn))
        )
        await ctx.show(lambda: status(done.game))

    @command(_.slash("trip"), _.lazy("A move that breaks a rule"))
    async def trip(self, ctx: Context):
        def do(duel, dice):
            after = replace(duel, total=duel.total + dice.roll(6))
            return Step("duel.trip", None, {}, after, move=True, objections=[_.lazy("Tripping is unsporting.")])

        done = await ctx.act(DUEL, do)
        await ctx.show(lambda: Card(f"Total {done.game.state.total}"))

    @command(_.slash("add"), _.lazy("Change the total by hand"))
    async def add(self, ctx: Context, total: int = 0, note: str = "", quietly: bool = False):
        def do(duel, dice):
            added = total or dice.roll(6)
            return Step("duel.add", None, {"total": added, "note": note}, replace(duel, total=duel.total + added))

        done = await ctx.act(DUEL, do, organisers=True)
        await (ctx.whisper if quietly else ctx.show)(lambda: Card(f"Total {done.game.state.total}"))

    @command(_.slash("seal"), _.lazy("Keep a secret"))
    async def seal(self, ctx: Context, words: str):
        secret = make_secret(ctx.actor.user_id, words.encode(), "list.txt")
        await ctx.act(DUEL, lambda duel, dice: Step("duel.seal", None, secrets=[secret], undoable=False))
        await ctx.whisper(lambda: Card("Sealed"))

    @command(_.slash("loose"), _.lazy("Roll, in a game or not"))
    async def loose(self, ctx: Context):
        await ctx.record(lambda game, dice: Step("duel.loose", None, {"total": dice.roll(6)}))
        await ctx.show(lambda: Card("Rolled", rows=[[Button("Undo", "game.undo")]]))


async def setup(bot):
    await bot.add_cog(Duels())


async def exported(talk, folder, line="/game export"):
    """The path of the channel's exported .json file."""
    said = await talk(line)
    assert said.private
    ((name, data),) = (file for file in said.files.items() if ".json" in file[0])
    path = folder / f"{len(list(folder.iterdir()))}-{name}"
    path.write_bytes(data)
    return path


async def everything_stored(talk):
    """Every row of every table as text, with the undo snapshots unpacked."""
    database = talk.club.bot.store.database
    rows = [dict(row) for table in SQLModel.metadata.sorted_tables for row in await database.read(select(table))]
    return "\n".join(str({**row, "before": row.get("before") and zlib.decompress(row["before"])}) for row in rows)
