"""The battle's public cards. None of them shows the player's hand."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.tactics.play.simulator import SIMULATOR
from bot.games.tactics.present.record import again_buttons, battle_name
from bot.games.tactics.present.simulator.hints import battle_hints
from bot.games.tactics.present.simulator.view import board_lines, board_picture, standing, turn_number, warning
from bot.games.tactics.present.simulator.words import fitted, footnote, report_lines
from bot.games.tactics.present.working import (
    ATTITUDE_MARKS,
    ATTITUDE_TONES,
    ATTITUDES,
    DIFFICULTIES,
    ai_footnote,
    attitude_working,
    bid_buttons,
    bid_footnote,
    bid_lines,
    deck_lines,
    goal_text,
    list_warnings,
    scenario_footnote,
    setup_line,
)
from bot.games.tactics.rules.cards import Side
from bot.games.tactics.rules.deck import BuiltDeck
from bot.games.tactics.rules.names import TYPES
from bot.games.tactics.rules.scenarios import SCENARIOS
from bot.games.tactics.rules.setup import PLAYER_AP, Placed, Setup
from bot.games.tactics.rules.simulator.actions import Report, Verb
from bot.games.tactics.rules.simulator.ai.turn import AiTurn
from bot.games.tactics.rules.simulator.battle import Battle, Opening, Phase, held_counts
from bot.games.tactics.rules.simulator.board import BoardSeat, Cause, cause, label
from bot.games.tactics.rules.simulator.requests import named
from bot.i18n import Domain, Listed
from bot.markup import mention
from bot.play.game import Game
from bot.present.card import Button, Card, Field, File, Row, Tone
from bot.present.paging import fields
from bot.present.report_buttons import report_buttons

_ = Domain("board")

_AI_ROOM, _PLAYER_ROOM, _TEXT_ROOM = 3000, 700, 4000
_RESULTS = {
    (BoardSeat.PLAYER, Cause.HQ): _.lazy("Victory: the AI's HQ is destroyed"),
    (BoardSeat.PLAYER, Cause.OBJECTIVE): _.lazy("Victory: objective achieved"),
    (BoardSeat.PLAYER, Cause.TIME): _.lazy("Victory: you held out"),
    (BoardSeat.AI, Cause.HQ): _.lazy("Defeat: your HQ is destroyed"),
    (BoardSeat.AI, Cause.OBJECTIVE): _.lazy("Defeat: the AI achieved its objective"),
    (BoardSeat.AI, Cause.TIME): _.lazy("Defeat: time ran out"),
}


def helps() -> list[Button]:
    return [Button(_("Board as text"), "board.text"), Button(_("How to play"), "board.rules")]


def _rows(battle: Battle) -> list[Row]:
    if battle.winner:
        closing = [Button(_("Close the game"), "game.end"), Button(_("Log"), "game.log")]
        return [again_buttons(battle.scenario), report_buttons(replay=True), closing]
    if battle.phase is Phase.BID:
        bids = bid_buttons("board.bid")
        return [bids[:3], bids[3:], helps()[1:]]
    if battle.phase is Phase.NO_CARDS:
        reshuffle = Button(_("Reshuffle and play on"), "board.reshuffle", style="primary")
        return [[reshuffle, Button(_("Accept defeat"), "board.concede", style="danger"), helps()[0]]]
    return [[Button(_("Take my turn"), "board.turn", style="primary"), *helps()]]


def result_line(winner: BoardSeat, why: Cause = Cause.HQ) -> str:
    return f"{'🏆' if winner is BoardSeat.PLAYER else '🏳️'} {_RESULTS[winner, why]}"


def attitude_line(number: int, attitude: object) -> str:
    return _("AI turn {n}: {attitude}", n=number, attitude=attitude)


def _headline(battle: Battle) -> tuple[str, Tone]:
    if battle.phase is Phase.CONCEDED:
        return "🏳️ " + _("Defeat: your deck ran out"), Tone.BAD
    if winner := battle.winner:
        return result_line(winner, cause(battle.board)), Tone.GOOD if winner is BoardSeat.PLAYER else Tone.BAD
    if battle.phase is Phase.BID:
        return "🗺️ " + _("A battle on the board: make your bid"), Tone.INFO
    if battle.last is None or battle.done:
        return "🗺️ " + _("Your turn {n}", n=turn_number(battle.board)), Tone.INFO
    attitude = battle.last.roll.attitude
    title = attitude_line(battle.last.number, ATTITUDES[attitude])
    return f"{ATTITUDE_MARKS[attitude]} {title}", ATTITUDE_TONES[attitude]


def _prompt(battle: Battle) -> str:
    if battle.winner:
        return _summary(battle)
    if battle.phase is Phase.BID:
        return _("Destroy the AI's HQ (★) before it destroys yours. Your bid buys cover, and the higher bid starts.")
    if battle.phase is Phase.NO_CARDS:
        return "⚠️ " + _("Your deck has run out. You lose, unless you choose to reshuffle your used cards.")
    board = battle.board
    goal = "⚑ " + goal_text(battle.scenario, board.objective) if board.objective else ""
    turn = _("{player}, it is your turn {n}.", player=mention(battle.user), n=turn_number(board))
    return "\n".join(filter(None, (goal, warning(board), turn)))


def _summary(battle: Battle) -> str:
    board = battle.board
    turns = _.ngettext("{n} turn", "{n} turns", max(board.player.turn, board.ai.turn))
    lines = [f"**{battle_name(battle.scenario)}** · {DIFFICULTIES[battle.difficulty]} · {turns}"]
    if battle.setup:  # A battle stored without it did not count its losses.
        lines.append(_("Units lost: yours {yours}, the AI's {its}.", yours=board.player.lost, its=board.ai.lost))
    if battle.helped:
        lines.append("↩️ " + _("Played with undo, corrections or changed settings."))
    return "\n".join(lines)


def _working(battle: Battle, last: AiTurn) -> list[str]:
    cards = Listed(named(battle.card[key]) for key in last.cards) if last.cards else _("none")
    return [
        attitude_working(last.roll),
        _("Income +{income} AP, {saved} left. Cards: {cards}.", income=last.income, saved=last.saved, cards=cards),
        *([_("The AI's deck ran out and was reshuffled.")] if last.reshuffled else []),
    ]


def battle_card(battle: Battle, played: Sequence[Report] = (), *, brief: bool = False) -> Card:
    """How things stand and, unless `brief`, the latest turn. `played` is the player's turn before the AI's."""
    title, tone = _headline(battle)
    text, files = [], []
    footer = f"{footnote()}\n{ai_footnote(battle.ai)}".strip()
    deeds = () if brief else battle.done or [report for report in played if report.verb is not Verb.MOVE]
    parts = fields(_("You did"), fitted(report_lines(deeds, battle.card), _PLAYER_ROOM)) if deeds else []
    if (last := battle.last) and not (battle.done or brief):
        text = _working(battle, last)
        lines = report_lines(last.reports, battle.card) or [_("Nothing: it had no useful move or card.")]
        parts += fields(_("The AI did"), shown := fitted(lines, _AI_ROOM))
        files = [File("turn.md", "\n".join(lines).encode())] if shown != lines else []
    parts.append(
        Field(_("Summary") if battle.winner else _("Now"), f"{standing(battle.board)}\n{_prompt(battle)}".strip())
    )
    return Card(
        title,
        "\n".join(text),
        tone,
        parts,
        footer=footer,
        picture=board_picture(battle),
        files=files,
        rows=_rows(battle),
        hints=battle_hints(battle),
    )


def final_position(game: Game) -> list[Field]:
    return [Field(_("Final position"), standing(game.state_of(SIMULATOR).board))]


def status_card(game: Game) -> Card:
    return battle_card(game.state_of(SIMULATOR))


def new_card(game: Game, setup: Setup, built: BuiltDeck) -> Card:
    battle = game.state_of(SIMULATOR)
    card = battle_card(battle)
    side, scenario = battle.board.player.side, SCENARIOS.get(setup.scenario)
    lines = [
        *([f"*{scenario.story}*"] if scenario else []),
        setup_line(setup, side),
        _.ngettext("Your deck has {n} card.", "Your deck has {n} cards.", len(battle.mine.deck + battle.mine.hand)),
    ]
    held = held_counts(battle.listed, side, setup.counts).by_type
    if lacking := [TYPES[kind] for kind, count in setup.counts.by_type.items() if count > held[kind]]:
        lines.append("⚠️ " + _("Your side has none of these, so neither deck has any: {types}.", types=Listed(lacking)))
    return replace(
        card,
        title=f"⚑ {scenario.name}" if scenario else card.title,
        text="\n".join([*lines, *list_warnings(setup, battle.cards, Side, battle.borrowed)]),
        fields=[Field(_("The AI's deck"), "\n".join(deck_lines(built))), *card.fields],
        footer=f"{card.footer}\n{scenario_footnote() if scenario else bid_footnote()}",
    )


def _terrain(placed: Sequence[Placed]) -> object:
    pieces = [f"{named(piece.card)} {label(piece.square)}" for piece in placed]
    return Listed(fitted(pieces, 300)) if pieces else _("none")


def opening_card(battle: Battle, opening: Opening) -> Card:
    card = battle_card(battle)
    changed = battle.board.rules.points != PLAYER_AP
    lines = [
        *bid_lines(opening.bid),
        _("The AI starts.") if opening.bid.ai_starts else _("You start."),
        _("Your terrain: {yours}. The AI's: {its}.", yours=_terrain(opening.mine), its=_terrain(opening.theirs)),
    ]
    return replace(
        card,
        text="\n".join([*lines, "", card.text]).strip(),
        footer=footnote() if changed else f"{card.footer}\n{bid_footnote()}",
    )


def back(battle: Battle, user: int) -> list[Button]:
    playing = user == battle.user and battle.phase is Phase.PLAY and not battle.winner
    return [Button(_("Back to my turn"), "board.turn", style="primary")] if playing else []


def text_card(battle: Battle, user: int) -> Card:
    board = battle.board
    lines = [standing(board), _("Row 1 is the AI's line and row 6 yours. Columns go from A, on the left."), ""]
    lines += board_lines(board)
    shown = fitted(lines, _TEXT_ROOM)
    files = [File("board.md", "\n".join(lines).encode())] if shown != lines else []
    return Card(_("The board as text"), "\n".join(shown), files=files, rows=[back(battle, user)])


def turn_over_card() -> Card:
    """Replaces the player's private panel."""
    return Card(content=_("Your turn is over."))
