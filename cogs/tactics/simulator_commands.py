"""The solo commands that only the simulator has, and what they suggest as a player types."""

from collections.abc import Callable, Iterable

from discord import app_commands

from bot.errors import Refusal
from bot.games.tactics.play import simulator
from bot.games.tactics.play.simulator import SIMULATOR
from bot.games.tactics.present.simulator import cards, choices
from bot.games.tactics.present.simulator.panel import Selection
from bot.games.tactics.present.simulator.words import SEAT_NAMES, SETTING_NAMES, card_text
from bot.games.tactics.rules.cards import Effect, GameCard, Type
from bot.games.tactics.rules.simulator import legal
from bot.games.tactics.rules.simulator.actions import Action, Verb
from bot.games.tactics.rules.simulator.battle import Battle
from bot.games.tactics.rules.simulator.board import MAX_POINTS, BoardSeat, BoardUnit
from bot.games.tactics.rules.simulator.corrections import BoardCorrection, Fix
from bot.games.tactics.rules.simulator.interface import LegalActions
from bot.games.tactics.rules.simulator.requests import (
    card_actions,
    needs_target,
    read_card,
    read_piece,
    read_placed,
    read_square,
    read_target,
    read_unit,
    require_airlift,
)
from bot.i18n import Domain
from bot.matching import fold
from bot.present.card import Option
from bot.present.views import describe, with_notice
from bot.ui.commands import Opt, Suggester, command
from bot.ui.context import Context
from cogs.tactics.simulator import (
    ask_setting,
    carry_out,
    change_setting,
    end_turn,
    in_turn,
    open_panel,
    own_battle,
    show_rules,
)

_ = Domain("board")

Given = Callable[[str], str]
"""What the player has put in another option of the command."""


def _suggester(options: Callable[[Battle, Given], Iterable[Option]]) -> Suggester:
    async def suggest(ctx: Context, typed: str) -> list[tuple[str, str]]:
        found = options(await own_battle(ctx), lambda name: str(ctx.interaction.namespace.__dict__.get(name) or ""))
        return [
            (" · ".join(filter(None, (each.label, each.description))), each.value)
            for each in found
            if fold(typed) in fold(each.label)
        ]

    return suggest


@_suggester
def _units_in_hand(battle: Battle, given: Given) -> list[Option]:
    return [each for each in choices.card_options(battle, LegalActions(battle)) if battle.card[each.value].ground]


@_suggester
def _others_in_hand(battle: Battle, given: Given) -> list[Option]:
    return [each for each in choices.card_options(battle, LegalActions(battle)) if not battle.card[each.value].ground]


@_suggester
def _card_targets(battle: Battle, given: Given) -> list[Option]:
    card, board = read_card(battle, given("card"), battle.hand), battle.board
    origin = read_unit(board, given("unit")).square if given("unit") else None
    uses = LegalActions(battle).plays(card)
    return choices.target_options(board, [each for each in uses if each.origin == origin])


@_suggester
def _flyers(battle: Battle, given: Given) -> list[Option]:
    uses = LegalActions(battle).plays(read_card(battle, given("card"), battle.hand))
    return choices.unit_options({battle.board.at[each.origin] for each in uses if each.origin})


@_suggester
def _equipment(battle: Battle, given: Given) -> list[Option]:
    card, board = read_card(battle, given("card"), battle.hand), battle.board
    buyer = BoardUnit(BoardSeat.PLAYER, card, board.hq(BoardSeat.PLAYER), fresh=True)
    pieces = [each.card for each in legal.purchases(board.paid(BoardSeat.PLAYER, -card.cost), buyer) if each.card]
    return [choices.option(choices.priced(piece), piece.key, card_text(piece)) for piece in pieces]


@_suggester
def _movers(battle: Battle, given: Given) -> list[Option]:
    return choices.unit_options(filter(LegalActions(battle).moves, battle.board.troops(BoardSeat.PLAYER)))


@_suggester
def _destinations(battle: Battle, given: Given) -> list[Option]:
    moves = LegalActions(battle).moves(read_unit(battle.board, given("unit")))
    return choices.target_options(
        battle.board, [each for each in moves if (each.verb is Verb.UNLOAD) == bool(given("unload"))]
    )


@_suggester
def _shooters(battle: Battle, given: Given) -> list[Option]:
    return choices.unit_options(filter(LegalActions(battle).strikes, battle.board.troops(BoardSeat.PLAYER)))


@_suggester
def _targets(battle: Battle, given: Given) -> list[Option]:
    board = battle.board
    unit = read_unit(board, given("unit"))
    return choices.target_options(board, LegalActions(battle).strikes(unit))


@_suggester
def _pieces(battle: Battle, given: Given) -> list[Option]:
    cards = [card for card in battle.cards if card.type not in (Type.AIRCRAFT, Type.SUPPORT)]
    return [choices.option(choices.priced(card), card.key) for card in cards]


_FIXES = {
    Fix.PLACE.value: _.lazy("Place a unit, equipment or terrain"),
    Fix.MOVE.value: _.lazy("Move a piece"),
    Fix.WOUND.value: _.lazy("Wound a unit or HQ"),
    Fix.HEAL.value: _.lazy("Heal a unit or HQ"),
    Fix.REMOVE.value: _.lazy("Remove a piece"),
    Fix.POINTS.value: _.lazy("Set a side's AP"),
}


async def _play_card(
    ctx: Context, battle: Battle, card: GameCard, target: str, unit: str = "", equipment: str = ""
) -> None:
    """Play a card, or open it in the panel if that still leaves a choice to make."""
    board = battle.board
    flyer = read_unit(board, unit) if unit else None
    if flyer:
        require_airlift(card)
    if equipment and not target:
        raise Refusal(_.lazy("With equipment, give the square too, such as C6."))
    if not target and needs_target(battle, card):
        await open_panel(ctx, Selection(card, flyer))
        return
    square = read_target(board, target, friendly=card.ground or card.effect is Effect.REPAIR) if target else None
    names = filter(None, (name.strip() for name in equipment.split(",")[:3]))
    pieces = (read_card(battle, name, board.shop) for name in names)
    await carry_out(ctx, *card_actions(battle, card, flyer, square, pieces))


async def _order(ctx: Context, verb: Verb, unit: str, target: str) -> None:
    """Move or fire. If the unit or the target is missing, open the panel to choose it."""
    board = (await in_turn(ctx)).board
    chosen = read_unit(board, unit) if unit else None
    if chosen is None and target:
        raise Refusal(_.lazy("Say which of your units does it, by its square or its name."))
    if chosen is None or not target:
        await open_panel(ctx, Selection(unit=chosen))
        return
    square = read_target(board, target, friendly=verb is not Verb.FIRE or not chosen.shoots)
    await carry_out(ctx, Action(verb, chosen.square, square))


class SimulatorCommands:
    @command(_.slash("hand"), _.lazy("On a board: see your hand and take your turn, privately"))
    async def hand(self, ctx: Context) -> None:
        await open_panel(ctx)

    @command(
        _.slash("deploy"),
        _.lazy("On a board: deploy a unit from your hand"),
        Opt(_.slash("card"), _.lazy("The unit"), suggest=_units_in_hand),
        Opt(_.slash("square"), _.lazy("A square of your line, or a transport there"), suggest=_card_targets),
        Opt(_.slash("equipment"), _.lazy("Equipment to buy for it"), suggest=_equipment),
    )
    async def deploy(self, ctx: Context, card: str = "", square: str = "", equipment: str = "") -> None:
        battle = await in_turn(ctx)
        if card:
            await _play_card(ctx, battle, read_card(battle, card, battle.hand), square, equipment=equipment)
        else:
            await open_panel(ctx)

    @command(
        _.slash("move"),
        _.lazy("On a board: move a unit, board a transport or unload one"),
        Opt(_.slash("unit"), _.lazy("Your unit, by square or name"), suggest=_movers),
        Opt(_.slash("to"), _.lazy("The square it goes to"), suggest=_destinations),
        Opt(_.slash("unload"), _.lazy("The transport stays, and its passenger gets off there")),
    )
    async def move(self, ctx: Context, unit: str = "", to: str = "", unload: bool = False) -> None:
        await _order(ctx, Verb.UNLOAD if unload else Verb.MOVE, unit, to)

    @command(
        _.slash("fire"),
        _.lazy("On a board: fire, or have a medic or mechanic treat a unit"),
        Opt(_.slash("unit"), _.lazy("Your unit, by square or name"), suggest=_shooters),
        Opt(_.slash("target"), _.lazy("A square, a unit's name, or HQ"), suggest=_targets),
    )
    async def fire(self, ctx: Context, unit: str = "", target: str = "") -> None:
        await _order(ctx, Verb.FIRE, unit, target)

    @command(
        _.slash("play"),
        _.lazy("On a board: play an aircraft or support card"),
        Opt(_.slash("card"), _.lazy("The card"), suggest=_others_in_hand),
        Opt(_.slash("target"), _.lazy("A square, a unit's name, or HQ"), suggest=_card_targets),
        Opt(_.slash("unit"), _.lazy("For an airlift, the infantry that flies"), suggest=_flyers),
    )
    async def play(self, ctx: Context, card: str = "", target: str = "", unit: str = "") -> None:
        battle = await in_turn(ctx)
        if card:
            await _play_card(ctx, battle, read_card(battle, card, battle.hand), target, unit)
        else:
            await open_panel(ctx)

    @command(_.slash("end"), _.lazy("On a board: end your turn and let the AI play"))
    async def end(self, ctx: Context) -> None:
        await end_turn(ctx)

    @command(
        _.slash("correct"),
        _.lazy("On a board: change it by hand, to mirror a real table"),
        Opt(_.slash("action"), _.lazy("What to change"), _FIXES),
        Opt(_.slash("square"), _.lazy("The piece's square, such as C4, or “HQ” or “My HQ”")),
        Opt(_.slash("to"), _.lazy("The square it goes to")),
        Opt(_.slash("card"), _.lazy("What to place"), suggest=_pieces),
        Opt(
            _.slash("side"), _.lazy("Whose unit or AP (yours)"), {seat.value: name for seat, name in SEAT_NAMES.items()}
        ),
        Opt(_.slash("amount"), _.lazy("Life to take or restore (1), or the new AP")),
    )
    async def correct(
        self,
        ctx: Context,
        action: str,
        square: str = "",
        to: str = "",
        card: str = "",
        side: str = BoardSeat.PLAYER.value,
        amount: app_commands.Range[int, 0, MAX_POINTS] | None = None,
    ) -> None:
        battle = await own_battle(ctx)
        board, seat = battle.board, BoardSeat(side)
        asked = BoardCorrection(
            Fix(action),
            read_piece(board, square, board.units) if square else None,
            read_square(board, to) if to else None,
            read_placed(battle, card, seat) if card and action == Fix.PLACE else None,
            seat,
            amount,
        )
        done = await ctx.act(SIMULATOR, lambda battle, dice: simulator.fix(battle, asked))
        await ctx.show(lambda: with_notice(cards.battle_card(done.game.state, brief=True), describe(done.event)))

    @command(
        _.slash("rules"),
        _.lazy("On a board: how to play, and the battle's numbers"),
        Opt(_.slash("setting"), _.lazy("A number to change"), SETTING_NAMES),
        Opt(_.slash("value"), _.lazy("Its new value")),
    )
    async def rules(self, ctx: Context, setting: str = "", value: int | None = None) -> None:
        if not setting:
            await show_rules(ctx)
        elif value is None:
            await ask_setting(ctx, setting)
        else:
            await change_setting(ctx, setting, value)
