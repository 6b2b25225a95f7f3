"""Terrain on the board's picture."""

from collections.abc import Iterable, Sequence

from bot.games.tactics.present.simulator.picture import draw
from bot.games.tactics.present.simulator.scene import Ground, Look, Scene, Spot
from bot.games.tactics.rules.cards import Effect, GameCard, Role
from bot.i18n import Domain, Listed
from bot.present.card import Picture

_ = Domain("board")

_LOOKS: dict[str, Look] = {"wood": "wood", "building": "building", "ruin": "ruin", "hill": "hill", "hedge": "hedge"}


def look(card: GameCard) -> Look:
    if card.role is Role.WIRE:
        return "wire"
    if card.role is Role.BARRIER or card.effect is Effect.OBSTACLE:
        return "barrier"
    return _LOOKS.get(card.key, "works")


def terrain_picture(columns: int, pieces: Iterable[tuple[GameCard, Spot]]) -> Picture:
    """An empty board with numbered columns, as the dice name them. The pieces are numbered in order, from 1."""
    ground: Sequence[Ground] = [Ground(spot, look(card), str(n)) for n, (card, spot) in enumerate(pieces, 1)]
    scene = Scene(columns, numbered=True, ground=ground, captions=(_("The AI's side"), _("Your side")))
    places = [_("row {row} column {column}", row=piece.spot[0], column=piece.spot[1]) for piece in ground]
    alt = (
        _("The board, with terrain at {places}.", places=Listed(places)) if places else _("The board, with no terrain.")
    )
    return Picture("board.png", alt, lambda: draw(scene))
