"""The map on a public card: with any game's status, by itself, and after a change."""

from dataclasses import replace

from bot.i18n import Domain, Listed
from bot.markup import mention
from bot.play.game import Done, Game
from bot.present.card import Button, Card, Picture, Tone
from bot.present.paging import fitting_rows
from bot.present.views import describe
from bot.present.waiting import photo_buttons, quoted_note
from bot.tabletop.play.free_table import FREE_TABLE
from bot.tabletop.play.kind import table_of
from bot.tabletop.play.map_user import Changed, shown_table
from bot.tabletop.present.picture import table_picture
from bot.tabletop.present.words import distance, size
from bot.tabletop.rules.model import Point, Tabletop

_ = Domain("map")

NO_PLAN = "-"
"""In place of a draft's name, in the controls of a player who has tried no moves yet."""


def map_picture(game: Game, seat: int | None, around: Point | None = None) -> Picture:
    """With arrows for what has changed since that seat last acted."""
    kind, table = shown_table(game)
    return table_picture(table, trails=table.trails_for(seat), around=around, side_names=kind.side_names(game.state))


def _buttons(game: Game) -> list[Button]:
    kind, table = shown_table(game)
    if not kind.played_by_hand(game.state):
        return []
    place = Button(_("Place"), "map.form", (NO_PLAN, 1), emoji="📍")
    return [Button(_("Move"), "map.panel", (NO_PLAN,), emoji="👣"), place] if table.pieces else [place]


def with_map(card: Card, game: Game) -> Card:
    """A game's status card, with its map as the awaited player sees it. Hand-overs and reminders are made from it."""
    if table_of(game) is None:
        return card
    rows = fitting_rows([*card.rows, _buttons(game)]) if game.running else card.rows
    return replace(card, picture=map_picture(game, game.seat_of(*game.awaited)), rows=rows)


def _title(table: Tabletop) -> str:
    return "🗺️ " + _("Table of {size}", size=size(table.width, table.height, table.units))


def _hint(table: Tabletop) -> str:
    if table.pieces:
        return _(
            "A square is {size}. `/map move piece:… to:H5` moves a piece.", size=distance(table.square, table.units)
        )
    return _(
        "A square is {size}. Add terrain with `/map terrain`, and pieces with `/map place piece:… at:H5`.",
        size=distance(table.square, table.units),
    )


def _pass_button(game: Game) -> list[Button]:
    kind = shown_table(game)[0]
    action = kind.played_by_hand(game.state) and kind.pass_action
    return [Button(_("Pass the turn"), action)] if action and game.running and all(game.seats) else []


def _deploy_button(game: Game) -> list[Button]:
    kind, table = shown_table(game)
    waiting = kind.deploy_action and any(
        not (each.carrier or table.piece(each.id)) for each in kind.figures(game.state)
    )
    return [Button(_("Deploy"), kind.deploy_action, style="success", emoji="🪖")] if waiting else []


def map_card(game: Game, viewer: int | None, around: Point | None = None) -> Card:
    kind, table = shown_table(game)
    return Card(
        _title(table),
        _hint(table) if kind.played_by_hand(game.state) else "",
        picture=map_picture(game, game.seat_of(viewer) if viewer else None, around),
        rows=[
            [*_buttons(game), Button(_("As text"), "map.text"), Button(_("Replay"), "map.replay"), *_pass_button(game)]
        ],
    )


def free_table_card(game: Game) -> Card:
    state = game.state_of(FREE_TABLE)
    lines = [_("Playing: {players}.", players=Listed(map(mention, game.players)))]
    if not all(state.users):
        lines.append(_("The next person to place a piece takes the second side."))
    lines += [_("It is the turn of {player}.", player=mention(user)) for user in game.awaited]
    lines += [*quoted_note(state.note), _hint(state.tabletop)]
    card = Card(
        _title(state.tabletop),
        "\n".join(lines),
        rows=[[*_pass_button(game), *photo_buttons(game)]],
    )
    return with_map(card, game)


def changed_card(done: Done[Changed]) -> Card:
    game, table = done.game, shown_table(done.game)[1]
    data = done.event.data
    overruled = any(each.get("corrected") or each.get("insisted") for each in data.get("changes", [data]))
    undo = Button(_("Undo"), "game.undo", (done.event.seq,))
    return Card(
        text=describe(done.event) if table.pieces else f"{describe(done.event)}\n-# {_hint(table)}",
        tone=Tone.WARNING if overruled else Tone.NEUTRAL,
        author=done.event.user_name,
        picture=map_picture(game, None),
        rows=[[*_deploy_button(game), *_buttons(game), undo, *_pass_button(game)]],
        ping=done.result.told,
    )


def replace_question(draft: str) -> Card:
    return Card(
        "⚠️ " + _("This game already has a map"),
        _("A new one clears its terrain and pieces. `/game undo` would bring them back."),
        Tone.WARNING,
        rows=[[Button(_("Replace the map"), "map.over", (draft,), "danger"), Button(_("Keep it"), "dismiss")]],
    )


def stretched_notice(table: Tabletop) -> Card:
    text = _(
        "The photo does not have the shape of a table of {size}, so I stretched it to fit. For true distances, "
        "crop or turn it, or give the real `size`, and run `/map new` again.",
        size=size(table.width, table.height, table.units),
    )
    return Card(text="⚠️ " + text, tone=Tone.WARNING)
