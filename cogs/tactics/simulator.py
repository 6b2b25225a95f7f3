"""The simulator's controls, from the bid to the battle's end, with its corrections. Its commands call them too."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple

import discord

from bot.games.tactics.play import simulator
from bot.games.tactics.play.simulator import SIMULATOR
from bot.games.tactics.present.simulator import cards, guide
from bot.games.tactics.present.simulator.panel import Selection, fixing_card, fixing_form, panel_card, quick_card
from bot.games.tactics.present.simulator.words import report_lines
from bot.games.tactics.rules.cards import GameCard
from bot.games.tactics.rules.setup import PLAYER_AP, Setup
from bot.games.tactics.rules.simulator.actions import Action
from bot.games.tactics.rules.simulator.battle import Battle, Phase
from bot.games.tactics.rules.simulator.board import SETTINGS, BoardSeat
from bot.games.tactics.rules.simulator.corrections import BoardCorrection, Fix
from bot.games.tactics.rules.simulator.interface import Concede, Reshuffle
from bot.games.tactics.rules.simulator.requests import (
    card_by_key,
    own_unit,
    read_action,
    read_place,
    read_placed,
    read_square,
    require_bidding,
    require_turn,
)
from bot.i18n import Domain
from bot.integers import read_count
from bot.play.actions import require_player
from bot.present.card import Args, Card
from bot.present.paging import turned
from bot.present.views import describe
from bot.ui.arguments import one_of, within
from bot.ui.context import Context, Render
from bot.ui.controls import action
from bot.ui.reply import SEND_ERRORS

_ = Domain("board")


class _Panel(NamedTuple):
    interaction: discord.Interaction[Any]
    """The one that last wrote it."""
    message_id: int | None


_latest: dict[tuple[int, int], _Panel] = {}
"""By channel and user, oldest first."""


def _in_panel(ctx: Context) -> bool:
    return bool(ctx.interaction.message and ctx.interaction.message.flags.ephemeral)


async def _show_panel(ctx: Context, render: Render) -> None:
    """Keeps a player to one private panel. A click edits it. A command can only send another, so the last is deleted.

    Discord lets a private message be deleted only through the interaction that last wrote it, for 15 minutes. A panel
    that is older, or from before a restart, stays, and its controls say that they are out of date.
    """
    earlier = ctx.replier.last_sent
    await ctx.update(render, private=True)
    sent = None if ctx.replier.last_sent == earlier else ctx.replier.last_sent
    await _drop_panel(ctx)
    _latest[ctx.actor.channel_id, ctx.actor.user_id] = _Panel(ctx.interaction, sent)


async def _drop_panel(ctx: Context) -> None:
    """Forget the player's panel, and delete it unless this interaction came from one."""
    while _latest and _latest[oldest := next(iter(_latest))].interaction.is_expired():
        del _latest[oldest]
    last = _latest.pop((ctx.actor.channel_id, ctx.actor.user_id), None)
    if last is None or last.interaction.client is not ctx.bot or _in_panel(ctx):
        return
    with contextlib.suppress(*SEND_ERRORS):
        if last.message_id:
            await last.interaction.followup.delete_message(last.message_id)
        elif (await last.interaction.original_response()).flags.ephemeral:  # It was edited in place.
            await last.interaction.delete_original_response()


class _Page(NamedTuple):
    """A menu's “More…” option: the page to show, and the panel's card and unit, or `-` for none."""

    number: int
    card: str
    square: str


def _read_choice(value: str) -> str | _Page:
    if (more := turned(value)) is None:
        return value
    number, (card, square) = more
    return _Page(number, card, square)


MenuValue = Annotated[str | _Page, _read_choice]
SettingName = Annotated[str, one_of(SETTINGS)]


async def own_battle(ctx: Context) -> Battle:
    """The channel's battle. Anyone but its player is refused, because the state includes their hand."""
    return await ctx.own_state(SIMULATOR)


async def in_turn(ctx: Context) -> Battle:
    require_turn(battle := await own_battle(ctx))
    return battle


async def new_battle(ctx: Context, setup: Setup, listed: Sequence[GameCard], confirm: tuple[str, Args] | None) -> None:
    done = await ctx.start(
        SIMULATOR, lambda dice: simulator.start(ctx.actor.user_id, setup, listed, dice), confirm=confirm
    )
    await ctx.show(lambda: cards.new_card(done.game, setup, done.result))


async def bid(ctx: Context, amount: int | None) -> None:
    if amount is None:
        require_bidding(battle := await own_battle(ctx))
        await ctx.whisper(lambda: cards.battle_card(battle))
        return
    done = await ctx.act(SIMULATOR, lambda battle, dice: simulator.bid(battle, amount, dice), threaded=True)
    await ctx.show(lambda: cards.opening_card(done.game.state, done.result), retire=True)


@action("board.bid", bound_to="game")
async def bid_button(ctx: Context, amount: Annotated[int, within(0, PLAYER_AP)]) -> None:
    """Bound to the game, so that changing a setting leaves it usable. The step refuses a second bid."""
    await bid(ctx, amount)


async def _open(ctx: Context, panel: Callable[[Battle], Card]) -> None:
    """Before the bid, with an empty deck or after the end, it shows the battle's card in place of the panel.

    After a declared result the panel shows the turn as it stood, and the rules refuse its moves.
    """
    battle = replace(await own_battle(ctx), ending=None)
    playing = battle.phase is Phase.PLAY and not battle.winner
    await _show_panel(ctx, lambda: panel(battle) if playing else cards.battle_card(battle))


async def open_panel(ctx: Context, selection: Selection = Selection()) -> None:  # noqa: B008
    await _open(ctx, lambda battle: panel_card(battle, selection))


@action("board.turn", bound_to="game")
async def take_turn(ctx: Context) -> None:
    await _open(ctx, quick_card)


@action("board.full", bound_to="game")
async def show_all_actions(ctx: Context) -> None:
    await open_panel(ctx)


async def _go_public(ctx: Context, render: Render) -> None:
    """Put the panel away, and answer in the channel."""
    if _in_panel(ctx):
        await ctx.update(cards.turn_over_card, private=True)
    await ctx.show(render)
    await _drop_panel(ctx)


async def carry_on(ctx: Context, battle: Battle, panel: Render) -> None:
    """Show the panel, unless the battle has just been decided."""
    await (_go_public(ctx, lambda: cards.battle_card(battle)) if battle.winner else _show_panel(ctx, panel))


async def carry_out(ctx: Context, *asked: Action, panel: Callable[..., Card] = panel_card) -> None:
    done = await ctx.act(SIMULATOR, lambda battle, dice: simulator.act(battle, asked, dice))
    battle: Battle = done.game.state
    await carry_on(ctx, battle, lambda: panel(battle, news="\n".join(report_lines(done.result, battle.card))))


@action("board.quick")
async def quick(ctx: Context, start: Annotated[int, within(0, 99)], *steps: str, picked: str = "") -> None:
    """A step is an action's words, joined by dots. With none, the short panel just goes on from this unit."""
    battle, panel = await in_turn(ctx), partial(quick_card, start=start)
    if asked := [read_action(battle, step.split(".")) for step in (*steps, picked) if step]:
        await carry_out(ctx, *asked, panel=panel)
    else:
        await _open(ctx, panel)


@action("board.end")
async def end_turn(ctx: Context) -> None:
    done = await ctx.act(SIMULATOR, simulator.end_turn, threaded=True)
    await _go_public(ctx, lambda: cards.battle_card(done.game.state, done.result))


def _selection(battle: Battle, key: str = "-", square: str = "-", page: int = 0) -> Selection:
    unit = None if square == "-" else own_unit(battle.board, read_square(battle.board, square))
    return Selection(None if key == "-" else card_by_key(battle, key), unit, page)


async def _turn_page(ctx: Context, page: _Page) -> None:
    await open_panel(ctx, _selection(await in_turn(ctx), page.card, page.square, page.number))


@action("board.card")
async def pick_card(ctx: Context, *, picked: MenuValue) -> None:
    if isinstance(picked, _Page):
        await _turn_page(ctx, picked)
    else:
        await open_panel(ctx, _selection(await in_turn(ctx), picked))


@action("board.unit")
async def pick_unit(ctx: Context, key: str = "-", *, picked: MenuValue) -> None:
    if isinstance(picked, _Page):
        await _turn_page(ctx, picked)
    else:
        await open_panel(ctx, _selection(await in_turn(ctx), key, picked))


@action("board.do")
async def do(ctx: Context, *words: str, picked: MenuValue = "") -> None:
    """The action's first words are in the control's id, and a menu's value adds the rest."""
    if isinstance(picked, _Page):
        await _turn_page(ctx, picked)
    else:
        await carry_out(ctx, read_action(await in_turn(ctx), [*words, *picked.split()]))


@action("board.undo")
async def undo(ctx: Context, short: str = "") -> None:
    """As `/game undo`, but it stays in the panel. There is no opponent to ask."""
    await own_battle(ctx)
    done = ctx.note(await ctx.play.undo(ctx.actor, lambda game, event: require_player(game, ctx.actor)))
    battle: Battle = done.game.state
    panel = quick_card if short else panel_card
    await _show_panel(ctx, lambda: panel(battle, news="↩️ " + _("Undone: {what}", what=describe(done.result))))


async def _out_of_cards(ctx: Context, move: Reshuffle | Concede) -> None:
    done = await ctx.act(SIMULATOR, lambda battle, dice: simulator.out_of_cards(battle, move, dice))
    await ctx.update(lambda: cards.battle_card(done.game.state), private=False)


@action("board.reshuffle")
async def reshuffle(ctx: Context) -> None:
    await _out_of_cards(ctx, Reshuffle())


@action("board.concede")
async def concede(ctx: Context) -> None:
    await _out_of_cards(ctx, Concede())


@action("board.text", bound_to="game")
async def as_text(ctx: Context) -> None:
    battle = (await ctx.game()).state_of(SIMULATOR)
    await ctx.update(lambda: cards.text_card(battle, ctx.actor.user_id), private=True)


@action("board.rules", bound_to="none")
async def show_rules(ctx: Context) -> None:
    game = await ctx.game()
    battle = game.state if game.kind == SIMULATOR.key else None
    await ctx.update(lambda: guide.guide_card(battle, ctx.actor.user_id), private=True)


async def ask_setting(ctx: Context, name: str) -> None:
    battle = await own_battle(ctx)
    await ctx.ask(lambda: guide.setting_form(battle.board.rules, name))


@action("board.setting", bound_to="game")
async def pick_setting(ctx: Context, *, picked: SettingName) -> None:
    await ask_setting(ctx, picked)


async def change_setting(ctx: Context, name: str, value: int) -> None:
    done = await ctx.act(SIMULATOR, lambda battle, dice: simulator.set_rule(battle, name, value))
    await ctx.update(lambda: guide.guide_card(done.game.state, ctx.actor.user_id, describe(done.event)), private=True)


@action("board.set", bound_to="game")
async def submit_setting(ctx: Context, name: SettingName) -> None:
    await change_setting(ctx, name, read_count(ctx.answers.get("value", "")))


@action("board.piece")
async def pick_piece(ctx: Context, *, picked: str = "") -> None:
    """The button that opens the corrections, and their menu of pieces."""
    battle = await in_turn(ctx)
    page, _context = turned(picked) or (0, ())
    square = read_place(battle.board, picked) if picked and not page else None
    await _show_panel(ctx, lambda: fixing_card(battle, square, page))


@action("board.fix-form")
async def ask_fix(ctx: Context, name: Literal[Fix.PLACE, Fix.MOVE, Fix.POINTS], square: str = "") -> None:
    await in_turn(ctx)
    await ctx.ask(lambda: fixing_form(name, square))


@action("board.fix")
async def fix(ctx: Context, name: Fix, square: str = "") -> None:
    """A button's id holds the whole correction. A form's answers complete it."""
    battle, answers = await in_turn(ctx), ctx.answers
    board, seat = battle.board, BoardSeat.AI if BoardSeat.AI in answers.get("side", ()) else BoardSeat.PLAYER
    to = read_square(board, answers["to"]) if "to" in answers else None
    asked = BoardCorrection(
        name,
        read_place(board, square) if square else to,
        to if square else None,
        read_placed(battle, answers["card"], seat) if "card" in answers else None,
        seat,
        read_count(answers["amount"]) if "amount" in answers else None,
    )
    done = await ctx.act(SIMULATOR, lambda battle, dice: simulator.fix(battle, asked))
    after = done.game.state
    await carry_on(ctx, after, lambda: fixing_card(after, to or asked.square, news=describe(done.event)))
