"""The smallest possible game, for testing what all games share."""

from dataclasses import dataclass, replace

from discord.ext import commands

from bot.engine.rules import Awaited, GameResult, GameRules, MoveNotOpen, Offer, WrongSeat
from bot.errors import Refusal
from bot.i18n import Domain
from bot.markup import plain
from bot.play.declarations import Declaration
from bot.play.game import Step
from bot.play.kinds import RuledKind
from bot.present.card import Button, Card, Form, Input, Menu, Option
from bot.present.views import status
from bot.ui.commands import Opt, command, localised
from bot.ui.context import Context
from bot.ui.controls import action

_ = Domain("toy")

RUN, JUMPS = 0, (50, 1)


@dataclass(frozen=True)
class Race:
    player: int
    total: int = 0


class RaceRules(GameRules):
    """Seat 0 races alone to 100. A move is a jump of so many squares, or `RUN` for a die's worth."""

    def awaited(self, state):
        return [] if self.result(state) else [Awaited(0, "move")]

    def legal_moves(self, state, seat):
        return [] if seat or self.result(state) else [Offer("run", [RUN]), Offer("jump", JUMPS)]

    def apply(self, state, seat, move, dice):
        if self.result(state) or move not in (RUN, *JUMPS):
            raise MoveNotOpen
        if seat:
            raise WrongSeat([0])
        squares = move or dice.roll(6)
        return replace(state, total=state.total + squares), squares

    def view(self, state, seats):
        return state

    def result(self, state):
        return GameResult(0) if state.total >= 100 else None


class RaceKind(RuledKind[Race]):
    rules = RaceRules()

    def players(self, state):
        return (state.player,)

    def without(self, state, user_id, stand_in):
        return replace(state, player=stand_in) if state.player == user_id else state


RACE = RaceKind("race", Race, _.lazy("a race"), _.lazy("Start a race first."))


def run(race, dice):
    race, face = RACE.rules.apply(race, 0, RUN, dice)
    return Step("race.run", face, {"face": face}, race)


def leap(race, far, dice):
    return Step("race.jump", None, state=RACE.rules.apply(race, 0, far, dice)[0])


def race_card(game):
    rows = [
        [Button("Run", "race.run"), Button("Shout", "race.form")],
        Menu("Jump", "race.jump", [Option("Far", "50"), Option("Near", "1")]),
    ]
    return Card(f"Total {game.state.total}", rows=rows)


def describe(event):
    return f"Ran {event.data.get('face', 0)}"


DECLARATION = Declaration(kinds={RACE: race_card}, log_lines={"race": describe})


async def begin(ctx, confirm):
    done = await ctx.start(RACE, lambda dice: Step("race.new", None, state=Race(ctx.actor.user_id)), confirm=confirm)
    await ctx.show(lambda: status(done.game))


@action("race.over")
async def start_over(ctx):
    await begin(ctx, None)


@action("race.run")
async def run_on(ctx):
    done = await ctx.act(RACE, run)
    await ctx.show(lambda: status(done.game))


@action("race.jump")
async def jump(ctx):
    done = await ctx.act(RACE, lambda race, dice: leap(race, int(ctx.values[0]), dice))
    await ctx.update(lambda: status(done.game), private=False)


@action("race.form", bound_to="none")
async def open_form(ctx):
    inputs = [Input("words", "Words"), Input("file", "File", "file", required=False)]
    inputs.append(Input("tone", "Tone", "menu", required=False, options=[Option("Loud", "loud")]))
    await ctx.ask(lambda: Form("Shout", "race.shout", inputs, (2, "a:b%")))


@action("race.shout", bound_to="game")
async def shout(ctx, times: int, tag: str):
    extra = (await ctx.read(ctx.answers["file"], 2**20)).decode() if ctx.answers.get("file") else ""
    await ctx.show(lambda: Card(tag, plain(ctx.answers["words"] * times + extra)))


@action("race.both", bound_to="none")
async def both(ctx):
    await ctx.show(lambda: Card("For all"))
    await ctx.update(lambda: Card("For you"), private=True)


class Toy(commands.GroupCog, group_name=localised(_.slash("toy")), group_description="A toy"):
    @command(_.slash("new"), _.lazy("Start a race"))
    async def new(self, ctx: Context):
        await begin(ctx, ("race.over", ()))

    @command(_.slash("refuse"), _.lazy("Refuse"), Opt(_.slash("why"), _.lazy("Why"), choices={"a": _.lazy("Apple")}))
    async def refuse(self, ctx: Context, why: str = "a"):
        raise Refusal(_.lazy("No: {why}", why=why))

    @command(_.slash("crash"), _.lazy("Crash"))
    async def crash(self, ctx: Context):
        raise RuntimeError("secret detail")

    @command(_.slash("slow"), _.lazy("Answer after a deferral"))
    async def slow(self, ctx: Context, deferred_privately: bool, private: bool):
        await ctx.replier.defer(private=deferred_privately)
        await (ctx.whisper if private else ctx.show)(lambda: Card("At last"))

    @command(_.slash("long"), _.lazy("Say too much"))
    async def long(self, ctx: Context):
        await ctx.show(lambda: Card("Long", "word " * 2000 + "end"))

    @command(_.slash("panel"), _.lazy("Open a private panel"))
    async def panel(self, ctx: Context):
        await ctx.whisper(lambda: Card("Panel", rows=[[Button("Both", "race.both")]]))


async def setup(bot):
    await bot.add_cog(Toy())
