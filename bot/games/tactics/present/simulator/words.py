"""What cards do, what the settings are called, the AI's reasons, and a line for each action."""

from collections.abc import Iterable, Mapping, Sequence

from bot.games.tactics.present.working import REASONS, tie_text
from bot.games.tactics.rules.attitude import Target
from bot.games.tactics.rules.cards import Effect, GameCard, Role, Type
from bot.games.tactics.rules.decisions import Why
from bot.games.tactics.rules.names import card_name
from bot.games.tactics.rules.setup import Square
from bot.games.tactics.rules.simulator.actions import NEVER, ActionOutcome, Report, Shot, Verb
from bot.games.tactics.rules.simulator.ai.assessment import Motive
from bot.games.tactics.rules.simulator.board import Board, BoardSeat, BoardUnit, behind, label
from bot.games.tactics.rules.simulator.requests import named
from bot.i18n import Domain, Text, percent
from bot.present.rulings import ruling

_ = Domain("board")

_STAND_INS = ruling(_.lazy("The base rules and starter cards are our own stand-ins, not the publisher's."))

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
    "reserve": _.lazy("Fighting units kept in your hand"),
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
    return str(_STAND_INS)


Cards = Mapping[str, GameCard]

_MARKS = {
    ActionOutcome.MISS: "💨",
    ActionOutcome.HIT: "💥",
    ActionOutcome.DESTROYED: "☠️",
    ActionOutcome.SHOT_DOWN: "🔥",
}


def report_line(report: Report, cards: Cards, *, ties: bool = False) -> str:
    """`ties` adds the dice that settled equal options, which only the log shows."""
    what = _attack(report, cards) if report.outcome in _MARKS else _deed(report, cards)
    says_it_all = report.why in (Motive.VICTORY, Motive.INTERCEPT)
    reasons = [None if says_it_all else CARD_REASONS.get(report.why_card), MOTIVES.get(report.why)]
    notes = [*(str(reason) for reason in reasons if reason), *map(tie_text, report.ties if ties else ())]
    if report.die and not report.need:
        what += f" 🎲 {report.die}"
    return f"{what} · *{'; '.join(notes)}*" if notes else what


def _values(report: Report, cards: Cards) -> dict[str, object]:
    return {
        "card": named(cards[report.card]),
        "other": named(cards[report.other]) if report.other else HEADQUARTERS[report.seat.other],
        "origin": label(report.origin) if report.origin else "",
        "target": where(report.target) if report.target else "",
        "cost": report.cost,
        "amount": report.amount,
    }


def _attack(report: Report, cards: Cards) -> str:
    verdict = {
        ActionOutcome.MISS: _("Miss"),
        ActionOutcome.HIT: _("Hit, −{n} life", n=report.amount),
        ActionOutcome.DESTROYED: _("Destroyed"),
        ActionOutcome.SHOT_DOWN: _("Shot down"),
    }[report.outcome]
    values = _values(report, cards)
    shooter = "{card} {origin}".format_map(values) if report.origin else _("{card} ({cost} AP)", **values)
    parts = [f"{_MARKS[report.outcome]} **{verdict}**", f"{shooter} → {values['other']} {values['target']}".strip()]
    if report.flak:
        parts.append(_("AA 🎲 {die}", die=report.flak))
    if report.need:
        parts.append(_("🎲 {die}, needed {need}", die=report.die, need=report.need))
    if report.rider:
        rider = named(cards[report.rider])
        lost, hurt = _("lost aboard: {card}", card=rider), _("bailed out with a wound: {card}", card=rider)
        parts.append(lost if report.rider_lost else hurt)
    return " · ".join(parts)


def _deed(report: Report, cards: Cards) -> str:
    values = _values(report, cards)
    match report.verb:
        case Verb.DEPLOY if report.other:
            return "🪖 " + _("Deployed aboard {other} at {target}: **{card}** ({cost} AP)", **values)
        case Verb.DEPLOY:
            return "🪖 " + _("Deployed at {target}: **{card}** ({cost} AP)", **values)
        case Verb.EQUIP:
            return "🧰 " + _("{card} ({cost} AP) for {other} {target}", **values)
        case Verb.MOVE:
            return "👣 {card} {origin} → {target}".format_map(values)
        case Verb.LOAD:
            return "🚚 " + _("{card} {origin} → aboard {other} {target}", **values)
        case Verb.UNLOAD:
            return "🚚 " + _("Unloaded from {other} {origin}: {card} → {target}", **values)
        case Verb.HOLD:
            return "🩸 " + _("Holding at {target}: {card}", **values)
        case Verb.MEND:
            return "🩹 " + _("{card} {origin} → {other} {target}: +{amount} life", **values)
    if report.origin:
        return "🪂 " + _("**{card}** ({cost} AP): {other} {origin} → {target}", **values)
    match cards[report.card].effect:
        case Effect.HINDER:
            return "🃏 " + _("**{card}** ({cost} AP): unit pinned, {other} {target}", **values)
        case Effect.REPAIR:
            return "🩹 " + _("**{card}** ({cost} AP): +{amount} life for {other} {target}", **values)
        case Effect.SUPPLY:
            return "🃏 " + _("**{card}** ({cost} AP): +{amount} AP", **values)
        case Effect.ACCURACY:
            return "🃏 " + _("**{card}** ({cost} AP): {amount} less to hit this turn", **values)
        case Effect.SPEED:
            return "🃏 " + _("**{card}** ({cost} AP): +{amount} move this turn", **values)
    return "🃏 " + _("Played **{card}** ({cost} AP)", **values)


def report_lines(reports: Iterable[Report], cards: Cards, *, ties: bool = False) -> list[str]:
    return [report_line(report, cards, ties=ties) for report in reports]


def fitted(lines: Sequence[str], room: int) -> list[str]:
    """As many of the lines as fit in so many characters, then a count of the rest."""
    if sum(len(line) + 1 for line in lines) <= room:
        return list(lines)
    kept, room = [], room - 40
    for line in lines:
        room -= len(line) + 1
        if room < 0:
            break
        kept.append(line)
    return [*kept, _("…and {n} more", n=len(lines) - len(kept))]
