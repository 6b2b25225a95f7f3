"""How cards look on the board, and the pictures for setting out a real table."""

from collections.abc import Iterable, Mapping, Sequence

from bot.games.tactics.present.simulator.picture import draw
from bot.games.tactics.present.simulator.scene import Counter, Ground, Look, Scene, Spot
from bot.games.tactics.rules.cards import Effect, GameCard, Role
from bot.games.tactics.rules.scenarios import COLUMNS, Scenario
from bot.i18n import Domain, Listed
from bot.present.card import Picture

_ = Domain("board")

_LOOKS: dict[str, Look] = {"wood": "wood", "building": "building", "ruin": "ruin", "hill": "hill", "hedge": "hedge"}
GLYPHS: Mapping[Role, str] = {
    Role.LIGHT: "infantry",
    Role.HEAVY: "heavy",
    Role.SPECIAL: "special",
    Role.COMMAND: "command",
    Role.MEDIC: "medic",
    Role.MECHANIC: "mechanic",
    Role.MORTAR: "mortar",
    Role.SNIPER: "sniper",
    Role.FLAMETHROWER: "flame",
    Role.HMG_TEAM: "machine-gun",
    Role.GRENADIERS: "grenade",
    Role.BAZOOKA: "rocket",
    Role.PARATROOPER: "parachute",
    Role.GENERAL: "star",
    Role.GUN: "artillery",
    Role.ANTI_AIRCRAFT: "flak",
    Role.TANK: "tank",
    Role.TRANSPORT: "truck",
    Role.ARMED_TRANSPORT: "halftrack",
    Role.RECON: "recon",
}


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


def scenario_picture(scenario: Scenario) -> Picture:
    scene = Scene(
        COLUMNS,
        numbered=True,
        ground=[Ground(post.square, look(post.card)) for post in scenario.terrain],
        objective=scenario.objective.squares,
        counters=[
            Counter(post.square, ai, GLYPHS[post.card.role], post.card.life, vital=post.vital)
            for ai, posts in ((False, scenario.mine), (True, scenario.theirs))
            for post in posts
        ],
        captions=(_("The AI's side"), _("Your side")),
    )
    places = [_("row {row} column {column}", row=row, column=column) for row, column in scenario.objective.squares]
    alt = [_("The scenario's set-up."), *([_("Objective: {squares}", squares=Listed(places))] if places else [])]
    return Picture("board.png", " ".join(alt), lambda: draw(scene))
