"""The solo commands that serve both the advisor and the simulator, or need no game."""

from collections.abc import Mapping
from typing import Any

import discord
from discord.app_commands import Range

from bot.errors import Refusal
from bot.games.tactics.play.loose import MAX_WOUNDED, typed_d10s
from bot.games.tactics.play.new_game import NewGame
from bot.games.tactics.play.simulator import SIMULATOR
from bot.games.tactics.present.advisor_cards import DRAWS
from bot.games.tactics.present.working import AIS, DIFFICULTIES, SITUATIONS
from bot.games.tactics.rules.advisor_state import MAX_EXTRA_AP, Draw
from bot.games.tactics.rules.attitude import Ai, Situation
from bot.games.tactics.rules.cards import Side
from bot.games.tactics.rules.deck import MAX_OF_A_TYPE, Counts
from bot.games.tactics.rules.names import SIDES
from bot.games.tactics.rules.scenarios import SCENARIOS
from bot.games.tactics.rules.setup import PLAYER_AP, Difficulty, Setup
from bot.i18n import Domain, Text
from bot.present import views
from bot.ui.commands import Opt, command
from bot.ui.context import Context
from cogs.tactics import advisor, card_list, rolls, simulator, starting

_ = Domain("solo")

_USUAL = Counts()


def _choices(titles: Mapping[Any, Text]) -> dict[str, Text]:
    return {str(key): title for key, title in titles.items()}


_AI = Opt(_.slash("ai"), _.lazy("Variable for a pitched battle; Offensive or Defensive for a scenario"), _choices(AIS))
_DECK = Opt(_.slash("deck"), _.lazy("Who draws the AI's cards on a real table"), _choices(DRAWS))
_SITUATION = Opt(
    _.slash("situation"),
    _.lazy("How far your most advanced unit has come. Leave it out and I ask"),
    _choices(SITUATIONS),
)
_SUPPLY = Opt(_.slash("supply_broken"), _.lazy("You have broken the AI's supply line (−1)"))
_DIE = Opt(_.slash("dice"), _.lazy("The attitude's d10, if you rolled it on your table"))


async def _simulating(ctx: Context) -> bool:
    return (await ctx.game()).kind == SIMULATOR.key


def _typed_die(dice: str) -> int:
    return next(iter(typed_d10s(dice, 1)), 0)


class SoloCommands:
    @command(
        _.slash("new"),
        _.lazy("Start a game against the AI"),
        Opt(
            _.slash("mode"),
            _.lazy("On your own table, or on a board in chat"),
            {"table": _.lazy("Table"), "board": _.lazy("Board")},
        ),
        _AI,
        Opt(_.slash("side"), _.lazy("Your side. Leave it out to draw lots"), _choices(SIDES)),
        Opt(_.slash("difficulty"), _.lazy("The AI's starting AP and its AP a turn"), _choices(DIFFICULTIES)),
        Opt(_.slash("infantry"), _.lazy("Infantry cards in your deck (5)")),
        Opt(_.slash("artillery"), _.lazy("Artillery cards in your deck (3)")),
        Opt(_.slash("tanks"), _.lazy("Tank cards in your deck (4)")),
        Opt(_.slash("transports"), _.lazy("Transport cards in your deck (3)")),
        Opt(_.slash("aircraft"), _.lazy("Aircraft cards in your deck (1)")),
        Opt(_.slash("support"), _.lazy("Support cards in your deck (12)")),
        Opt(_.slash("columns"), _.lazy("The board's width (10)"), {10: "10", 8: "8"}),
        _DECK,
        Opt(
            _.slash("without"), _.lazy("Cards, roles or types to leave out, with commas. For example: aircraft, mines")
        ),
        Opt(_.slash("starter"), _.lazy("Use the starter set even if you have imported your own cards")),
        Opt(
            _.slash("scenario"),
            _.lazy("One of our scenarios, in place of a pitched battle"),
            {key: scenario.name for key, scenario in SCENARIOS.items()},
        ),
    )
    async def new(
        self,
        ctx: Context,
        mode: str = "table",
        ai: str | None = None,
        side: str | None = None,
        difficulty: str = "normal",
        infantry: Range[int, 0, MAX_OF_A_TYPE] = _USUAL.infantry,
        artillery: Range[int, 0, MAX_OF_A_TYPE] = _USUAL.artillery,
        tanks: Range[int, 0, MAX_OF_A_TYPE] = _USUAL.tanks,
        transports: Range[int, 0, MAX_OF_A_TYPE] = _USUAL.transports,
        aircraft: Range[int, 0, MAX_OF_A_TYPE] = _USUAL.aircraft,
        support: Range[int, 0, MAX_OF_A_TYPE] = _USUAL.support,
        columns: int = 10,
        deck: str = "bot",
        without: str = "",
        starter: bool = False,
        scenario: str = "",
    ) -> None:
        counts = Counts(infantry, artillery, tanks, transports, aircraft, support)
        opponent = Ai(ai) if ai else SCENARIOS[scenario].objective.ai if scenario else Ai.VARIABLE
        setup = Setup(
            Side(side) if side else None, opponent, Difficulty(difficulty), counts, 8 if columns == 8 else 10, scenario
        )
        await starting.begin(ctx, NewGame(setup, mode == "board", Draw(deck), starter, without))

    @command(
        _.slash("bid"),
        _.lazy("Bid for terrain and the first turn"),
        Opt(_.slash("amount"), _.lazy("The AP that you bid")),
    )
    async def bid(self, ctx: Context, amount: Range[int, 0, PLAYER_AP] | None = None) -> None:
        if await _simulating(ctx):
            await simulator.bid(ctx, amount)
        elif amount is None:
            await advisor.ask_bid(ctx)
        else:
            await advisor.place_bid(ctx, amount)

    @command(
        _.slash("turn"),
        _.lazy("Play the AI's turn"),
        _SITUATION,
        _SUPPLY,
        Opt(_.slash("extra_ap"), _.lazy("AP that it earns on your table besides its HQ's. I remember the last")),
        _DIE,
        Opt(
            _.slash("cards"),
            _.lazy("The five cards turned up from a real deck, with commas"),
            suggest=advisor.suggest_cards,
        ),
        _DECK,
    )
    async def turn(
        self,
        ctx: Context,
        situation: str | None = None,
        supply_broken: bool = False,
        extra_ap: Range[int, 0, MAX_EXTRA_AP] | None = None,
        dice: str = "",
        cards: str = "",
        deck: str | None = None,
    ) -> None:
        if not await _simulating(ctx):
            given, draw = Situation(situation) if situation else None, Draw(deck) if deck else None
            await advisor.command_turn(ctx, given, supply_broken, extra_ap, _typed_die(dice), draw, cards.strip())
        elif situation or supply_broken or extra_ap or dice or cards or deck:
            raise Refusal(
                _.lazy("On a board in chat the AI sees all that for itself. Use `/solo turn` with no options.")
            )
        else:
            await simulator.end_turn(ctx)

    @command(
        _.slash("attitude"),
        _.lazy("Roll the AI's attitude and get its orders, with no game"),
        _SITUATION,
        _SUPPLY,
        _DIE,
        _AI,
    )
    async def attitude(
        self,
        ctx: Context,
        situation: str | None = None,
        supply_broken: bool = False,
        dice: str = "",
        ai: str | None = None,
    ) -> None:
        await rolls.attitude(ctx, situation, supply_broken, ai, _typed_die(dice))

    @command(
        _.slash("wounded"),
        _.lazy("Roll whether a wounded AI unit falls back"),
        Opt(_.slash("units"), _.lazy("How many units roll (1)")),
        Opt(_.slash("dice"), _.lazy("A d10 for each, if you rolled them on your table")),
    )
    async def wounded(self, ctx: Context, units: Range[int, 1, MAX_WOUNDED] | None = None, dice: str = "") -> None:
        await rolls.wounded(ctx, units, typed_d10s(dice, MAX_WOUNDED))

    @command(
        _.slash("choose"),
        _.lazy("Let a die pick among the AI's equal options"),
        Opt(_.slash("options"), _.lazy("The options with commas, or how many there are (2)")),
    )
    async def choose(self, ctx: Context, options: str = "2") -> None:
        await rolls.choose(ctx, options)

    @command(
        _.slash("cards"),
        _.lazy("Get the card list as a spreadsheet, or import your own"),
        Opt(_.slash("file"), _.lazy("Your list, as CSV or xlsx")),
        Opt(_.slash("tab"), _.lazy("The tab to read, if the file has several")),
    )
    async def cards(self, ctx: Context, file: discord.Attachment | None = None, tab: str | None = None) -> None:
        await (card_list.upload(ctx, file, tab) if file else card_list.export(ctx))

    @command(_.slash("record"), _.lazy("Your wins and losses, by scenario and difficulty"))
    async def record(self, ctx: Context) -> None:
        await starting.show_record(ctx)

    @command(_.slash("status"), _.lazy("Show the AI's turn, AP, deck and units"))
    async def status(self, ctx: Context) -> None:
        if await _simulating(ctx):
            game = await ctx.game()
            await ctx.show(lambda: views.status(game))
        else:
            await advisor.show_status(ctx)
