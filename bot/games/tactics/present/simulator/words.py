"""What cards do, what the settings are called, and the AI's reasons."""

from collections.abc import Mapping

from bot.games.tactics.present.names import REASONS
from bot.games.tactics.rules.attitude import Target
from bot.games.tactics.rules.cards import Effect, GameCard, Role, Type
from bot.games.tactics.rules.decisions import Why
from bot.games.tactics.rules.setup import Square
from bot.games.tactics.rules.simulator.ai.reading import Motive
from bot.games.tactics.rules.simulator.combat import NEVER, Shot
from bot.games.tactics.rules.simulator.state import Board, BoardSeat, BoardUnit, behind, label
from bot.games.tactics.rules.terms import card_name
from bot.i18n import Domain, Text, percent

_ = Domain("board")

MOTIVES: Mapping[str, Text] = {
    Motive.VICTORY: _.lazy("to win the battle"),
    Motive.OBJECTIVE: _.lazy("making for the objective"),
    Motive.GUARD: _.lazy("to guard the objective"),
    Motive.CONTESTS: _.lazy("the objective depends on it"),
    Motive.THREAT: _.lazy("a threat to its HQ or objective"),
    Motive.GUARD_SUPPLY: _.lazy("a threat to its supply line"),
    Motive.DANGER: _.lazy("a danger to its troops"),
    Motive.LIKELY_KILL: _.lazy("50% or more to destroy"),
    Motive.MAX_HARM: _.lazy("where it does the most harm"),
    Motive.OBVIOUS: _.lazy("the obvious target"),
    Motive.INTERCEPT: _.lazy("to engage the threat"),
    Motive.REGROUP: _.lazy("regrouping at its HQ"),
    Motive.WITHDRAW: _.lazy("to hold its first two rows"),
    Motive.MIDDLE: _.lazy("to take the middle"),
    Motive.ADVANCE: _.lazy("to gain ground"),
    Motive.CHARGE: _.lazy("making for your HQ"),
    Motive.CLOSE_GAP: _.lazy("to mend its supply line"),
    Motive.SEEK_COVER: _.lazy("into cover"),
    Motive.FIRING_POSITION: _.lazy("to get a shot"),
    Motive.STAY_SAFE: _.lazy("out of your fire"),
    Motive.TO_WOUNDED: _.lazy("to reach the wounded"),
    Motive.TREAT: _.lazy("the unit most worth saving"),
    Motive.RIDE: _.lazy("to get forward sooner"),
    Motive.ARRIVED: _.lazy("the end of the ride"),
    Motive.FALL_BACK: _.lazy("wounded, falling back"),
    Motive.TO_HELP: _.lazy("wounded, seeking help"),
    Motive.STANDS: _.lazy("wounded"),
    Motive.KEY_POSITION: _.lazy("wounded, but in a key position"),
    Motive.CORNERED: _.lazy("wounded, with nowhere to fall back to"),
    Motive.WORSE_OFF: _.lazy("wounded, but falling back would be worse"),
    Target.ATTACKERS: _.lazy("it has the AI's HQ or objective in range"),
    Target.DANGEROUS: _.lazy("the most dangerous target"),
    Target.NEAREST: _.lazy("the nearest target"),
    Target.CENTRE: _.lazy("to clear the centre"),
    Target.SUPPLY_LINE: _.lazy("to break your supply line"),
    Target.COMMAND: _.lazy("hunting Command Groups"),
    Target.HQ: _.lazy("its main objective"),
    Target.STRONGEST: _.lazy("your strongest unit"),
    Why.COVER: _.lazy("in line with cover"),
    Why.FACING: _.lazy("Facing Units"),
    Why.ROLLED: _.lazy("column by d10"),
}
CARD_REASONS: Mapping[str, Text] = {reason.value: text for reason, text in REASONS.items()}

SEAT_NAMES: Mapping[BoardSeat, Text] = {BoardSeat.PLAYER: _.lazy("You"), BoardSeat.AI: _.lazy("AI")}
HEADQUARTERS: Mapping[BoardSeat, Text] = {BoardSeat.PLAYER: _.lazy("Your HQ"), BoardSeat.AI: _.lazy("The AI's HQ")}

SETTING_NAMES: Mapping[str, Text] = {
    "hq_life": _.lazy("HQ life"),
    "hq_defence": _.lazy("HQ defence"),
    "cover": _.lazy("Cover bonus"),
    "points": _.lazy("Your starting AP"),
    "ai_points": _.lazy("The AI's starting AP"),
    "income": _.lazy("Your AP a turn"),
    "ai_income": _.lazy("The AI's AP a turn"),
    "command_income": _.lazy("AP per Command Group"),
    "row_income": _.lazy("AP per row held"),
    "hand": _.lazy("Starting hand"),
    "draw": _.lazy("Cards drawn a turn"),
    "mend": _.lazy("Life restored by a medic or mechanic"),
}

_SUPPORT: Mapping[Effect | None, Text] = {
    Effect.MINES: _.lazy("{n} damage to an enemy unit in your half"),
    Effect.STRIKE: _.lazy("{n} damage to any enemy unit or the HQ"),
    Effect.ACCURACY: _.lazy("this turn, your units need {n} less to hit"),
    Effect.SPEED: _.lazy("this turn, your units get +{n} move"),
    Effect.REPAIR: _.lazy("one of your units regains {n} life"),
    Effect.SUPPLY: _.lazy("+{n} AP at once"),
}
_EQUIPMENT: Mapping[Effect | None, Text] = {
    Effect.ACCURACY: _.lazy("needs {n} less to hit"),
    Effect.FIREPOWER: _.lazy("+{n} damage"),
    Effect.PENETRATION: _.lazy("+{n} penetration"),
    Effect.RANGE: _.lazy("+{n} range"),
    Effect.SPEED: _.lazy("+{n} move"),
    Effect.COVER: _.lazy("+{n} cover"),
}
_COMMANDS = _.lazy("earns AP each turn")
_CARRIES = _.lazy("carries infantry or tows a gun")
_ABILITIES: Mapping[Role, Text] = {
    Role.COMMAND: _COMMANDS,
    Role.GENERAL: _COMMANDS,
    Role.TRANSPORT: _CARRIES,
    Role.ARMED_TRANSPORT: _CARRIES,
    Role.MEDIC: _.lazy("heals adjacent infantry and guns"),
    Role.MECHANIC: _.lazy("repairs adjacent vehicles"),
    Role.PARATROOPER: _.lazy("deploys anywhere in your first four rows"),
    Role.ANTI_AIRCRAFT: _.lazy("fires at aircraft that attack within its range"),
}


def _weapon(unit: BoardUnit) -> list[str]:
    card = unit.card
    if not unit.shoots:
        return []
    to_hit = max(card.to_hit - unit.bonus(Effect.ACCURACY), 1)
    return [
        *([_("range {n}", n=unit.range)] if card.ground else []),
        _("hits {n}+", n=to_hit),
        *([_("kills {n}+", n=card.kill)] if card.kill else []),
        _("damage {n}", n=unit.damage),
        _("pen. {n}", n=unit.penetration),
    ]


def profile(unit: BoardUnit) -> str:
    """A unit's numbers, with its equipment."""
    card = unit.card
    move = card.move and card.move + unit.bonus(Effect.SPEED)
    return " · ".join([_("move {n}", n=move), *_weapon(unit), _("def. {n}", n=card.defence)])


def card_text(card: GameCard) -> str:
    unit = BoardUnit(BoardSeat.PLAYER, card, Square(1, 1))
    if card.ground:
        ability = [str(_ABILITIES[card.role])] if card.role in _ABILITIES else []
        return " · ".join([*ability, profile(unit), _("life {n}", n=card.life)])
    if card.type is Type.AIRCRAFT and card.armed:
        return " · ".join([_("one attack, anywhere"), *_weapon(unit)])
    if card.role is Role.C47:
        return _("flies one infantry unit to any of your first four rows")
    if card.effect is Effect.HINDER:
        return _.ngettext("pins an enemy unit for {n} turn", "pins an enemy unit for {n} turns", card.strength)
    if text := (_EQUIPMENT if card.type is Type.EQUIPMENT else _SUPPORT).get(card.effect):
        return str(text.format(n=card.strength))
    return _("no effect that the bot knows: apply it by correcting the board")


def odds(shot: Shot) -> str:
    parts = [_("{chance} to hit", chance=percent(shot.hit_chance))]
    parts += [_("{chance} to destroy", chance=percent(shot.kill_chance))] if shot.kills else []
    parts += [_("damage {n}", n=shot.damage), _("life {n}", n=shot.life)]
    return " · ".join([*parts, *([_("under AA fire")] if shot.flak < NEVER else [])])


def piece_name(board: Board, square: Square) -> str:
    """The name of the unit or HQ on a square, not escaped for Markdown."""
    if unit := board.at.get(square):
        return card_name(unit.card)
    return str(HEADQUARTERS[BoardSeat.AI if square == board.hq(BoardSeat.AI) else BoardSeat.PLAYER])


def where(square: Square) -> str:
    """A square's name. An HQ behind its line stands on none."""
    return "" if behind(square) else label(square)


def footnote() -> str:
    return _("The base rules and starter cards are our own stand-ins, not the publisher's.")
