"""What the advisor and the simulator both show: the AI's terms, and the working of set-up, deck, bid and attitude."""

from collections.abc import Iterable, Mapping, Sequence

from bot.games.tactics.rules.attitude import (
    LEANINGS,
    MODIFIERS,
    SUPPLY_BROKEN,
    Ai,
    Attitude,
    AttitudeRoll,
    Situation,
    Target,
)
from bot.games.tactics.rules.cards import GameCard, Side
from bot.games.tactics.rules.decisions import Tie
from bot.games.tactics.rules.deck import EXTRAS, BuiltDeck
from bot.games.tactics.rules.deployment import Reason
from bot.games.tactics.rules.names import SIDES, TYPES, card_name
from bot.games.tactics.rules.scenarios import SCENARIOS, Objective
from bot.games.tactics.rules.setup import PLAYER_AP, Bid, Difficulty, Placed, Setup, terrain_pile
from bot.i18n import Domain, Listed, Text
from bot.markup import plain
from bot.present.card import Button, Tone
from bot.present.rulings import ruling
from bot.present.wording import signed

_ = Domain("solo")

_OFFENSIVE = ruling(_.lazy("Our ruling: an Offensive AI adds 2 and, outside a red alert, never falls below Reinforce."))
_DEFENSIVE = ruling(_.lazy("Our ruling: a Defensive AI subtracts 2 and never rises above Reinforce."))
_BID = ruling(_.lazy("Our ruling: you start with 5 AP, each side pays its bid, and the higher bid starts."))
_SCENARIO = ruling(_.lazy("The scenario is our own. Destroying the enemy HQ also wins it."))

AIS: Mapping[Ai, Text] = {
    Ai.VARIABLE: _.lazy("Variable AI"),
    Ai.OFFENSIVE: _.lazy("Offensive AI"),
    Ai.DEFENSIVE: _.lazy("Defensive AI"),
}

DIFFICULTIES: Mapping[Difficulty, Text] = {
    Difficulty.EASY: _.lazy("Easy"),
    Difficulty.NORMAL: _.lazy_pgettext("difficulty", "Normal"),
    Difficulty.HARD: _.lazy("Hard"),
    Difficulty.BRUTAL: _.lazy("Brutal"),
}

SITUATIONS: Mapping[Situation, Text] = {
    Situation.RED_ALERT: _.lazy("Red alert"),
    Situation.YELLOW_ALERT: _.lazy("Yellow alert"),
    Situation.NORMAL: _.lazy_pgettext("situation", "Normal"),
    Situation.SUPERIORITY: _.lazy("Superiority"),
    Situation.ATTACK: _.lazy("Attack"),
}

ATTITUDES: Mapping[Attitude, Text] = {
    Attitude.TOTAL_DEFENCE: _.lazy("Total Defence"),
    Attitude.DEFENCE: _.lazy("Defence"),
    Attitude.REINFORCE: _.lazy("Reinforce"),
    Attitude.ADVANCE: _.lazy("Advance"),
    Attitude.TOTAL_ATTACK: _.lazy("Total Attack"),
}
ATTITUDE_MARKS: Mapping[Attitude, str] = dict(zip(Attitude, ("🏰", "🛡️", "🚚", "⏩", "⚔️"), strict=True))
ATTITUDE_TONES: Mapping[Attitude, Tone] = dict(
    zip(Attitude, (Tone.INFO, Tone.INFO, Tone.NEUTRAL, Tone.WARNING, Tone.BAD), strict=True)
)

TARGETS: Mapping[Target, Text] = {
    Target.ATTACKERS: _.lazy("whatever is hitting its HQ"),
    Target.DANGEROUS: _.lazy("your most dangerous unit"),
    Target.NEAREST: _.lazy("your nearest unit"),
    Target.CENTRE: _.lazy("your units in the centre"),
    Target.SUPPLY_LINE: _.lazy("a unit that holds your supply line together"),
    Target.COMMAND: _.lazy("your Command Groups"),
    Target.HQ: _.lazy("your HQ"),
    Target.STRONGEST: _.lazy("your strongest unit"),
}

REASONS: Mapping[Reason, Text] = {
    Reason.WINS: _.lazy("it can win the battle"),
    Reason.SUPPLY: _.lazy("it gives more than it costs"),
    Reason.OPENING: _.lazy("Command Groups first in turns 1–3"),
    Reason.STOP_THREAT: _.lazy("to stop the threat"),
    Reason.MAX_UNITS: _.lazy("as many defenders as possible"),
    Reason.DEFENSIVE_INFANTRY: _.lazy("defensive infantry first"),
    Reason.ARTILLERY: _.lazy("artillery to stiffen the line"),
    Reason.MINES: _.lazy("to guard its rows"),
    Reason.FIGHTER_COVER: _.lazy("fighter cover"),
    Reason.TANKS: _.lazy("tanks first"),
    Reason.LOADED_TRANSPORT: _.lazy("to bring troops forward"),
    Reason.AIR_ATTACK: _.lazy("air attack"),
    Reason.FAST: _.lazy("fast units first"),
    Reason.HIT_OBJECTIVE: _.lazy("to damage the objective"),
    Reason.DEFAULT_POOR: _.lazy("default order, under 5 AP"),
    Reason.DEFAULT_RICH: _.lazy("default order, 5 AP or more"),
    Reason.LEFT_OVER: _.lazy("to use the AP left"),
}


def dashed(piles: Iterable[int]) -> str:
    return "-".join(str(int(count)) for count in piles)


def tie_text(tie: Tie) -> str:
    return _("tie, d{sides}: {face}", sides=tie.sides, face=tie.face)


def order_text(ties: Iterable[Tie]) -> str:
    return "🎲 " + _("Order at equal cost: {dice}", dice=", ".join(f"d{tie.sides}: {tie.face}" for tie in ties))


def attitude_working(roll: AttitudeRoll) -> str:
    terms = [(MODIFIERS[roll.situation], str(SITUATIONS[roll.situation]))]
    if roll.supply_broken:
        terms.append((SUPPLY_BROKEN, _("supply line broken")))
    if LEANINGS[roll.ai]:
        terms.append((LEANINGS[roll.ai], str(AIS[roll.ai])))
    added = " ".join(f"{signed(value)} ({why})" for value, why in terms)
    working = f"🎲 {roll.die} {added} = **{str(roll.total).replace('-', '−')}**"
    if roll.attitude is roll.printed:
        return working
    return _("{working}, which this AI plays as Reinforce", working=working)


def ai_footnote(ai: Ai) -> str:
    """A footnote on our own rules for this AI. Empty for the Variable AI, whose rules are printed."""
    if ai is Ai.OFFENSIVE:
        return str(_OFFENSIVE)
    if ai is Ai.DEFENSIVE:
        return str(_DEFENSIVE)
    return ""


def bid_footnote() -> str:
    return str(_BID)


def scenario_footnote() -> str:
    return str(_SCENARIO)


def goal_text(scenario: str, objective: Objective) -> str:
    goal = str(SCENARIOS[scenario].goal.format(turns=objective.turns, units=objective.units))
    if objective.life:
        goal += " " + _("It has {life} life, and no shot destroys it outright.", life=objective.life)
    return goal


def list_warnings(setup: Setup, cards: Sequence[GameCard], bidders: Iterable[Side], borrowed: int) -> list[str]:
    """What a player's own card list cannot supply. `bidders` are the sides whose terrain the bot draws."""
    if setup.scenario:
        lent = Listed(map(card_name, cards[-borrowed:])) if borrowed else None
        return [_("Your list has nothing like these, so they are our cards: {cards}.", cards=lent)] if lent else []
    if bare := [SIDES[side] for side in bidders if not terrain_pile(cards, side)]:
        warning = _("The list has no terrain ({sides}), so a bid is paid for the first turn alone.", sides=Listed(bare))
        return [f"⚠️ {warning}"]
    return []


def setup_line(setup: Setup, side: Side) -> str:
    """The game's options in one line. `side` is the player's."""
    values = {"yours": SIDES[side], "its": SIDES[side.other]}
    sides = (
        _("You: **{yours}** · AI: **{its}**", **values)
        if setup.side
        else _("You: **{yours}** · AI: **{its}** (drawn by lot)", **values)
    )
    level = _(
        "{ai} · {difficulty}: {start} AP to start, {income} a turn",
        ai=AIS[setup.ai],
        difficulty=DIFFICULTIES[setup.difficulty],
        start=setup.purse.start,
        income=setup.purse.income,
    )
    return f"{sides}\n{level}"


def deck_lines(built: BuiltDeck) -> list[str]:
    lines = [
        _("**{piles}** mirrors yours (infantry, artillery, tanks, transports, support).", piles=dashed(built.mirrored))
    ]
    if extras := EXTRAS[built.die]:
        added = Listed(f"+1 {TYPES[pile]}" for pile in extras)
        lines.append(_("🎲 {die}: {added}, making **{piles}**.", die=built.die, added=added, piles=dashed(built.piles)))
    else:
        lines.append(_("🎲 {die}: no extra cards.", die=built.die))
    if built.short:
        piles = Listed(TYPES[pile] for pile in built.short)
        lines.append("⚠️ " + _("Too few cards in the list, so some are used again: {piles}.", piles=piles))
    if built.empty:
        piles = Listed(TYPES[pile] for pile in built.empty)
        lines.append("⚠️ " + _("No such cards in the list, so the AI goes without: {piles}.", piles=piles))
    return lines


def bid_buttons(action: str) -> list[Button]:
    return [Button(_("Bid {amount}", amount=amount), action, (amount,)) for amount in range(PLAYER_AP + 1)]


def bid_lines(bid: Bid) -> list[str]:
    lines = [_("You bid **{yours}**. The AI bids **{its}** (🎲 {die} − 5).", yours=bid.player, its=bid.ai, die=bid.die)]
    lines += [_("Tie: you roll {yours} and the AI {its}.", yours=yours, its=its) for yours, its in bid.roll_off[-3:]]
    return lines


def terrain_lines(placed: Iterable[Placed]) -> list[str]:
    return [
        _(
            "{number}. {card} ({cost} AP): **row {row}, column {column}** · 🎲 {row_die}, {column_dice}",
            number=number,
            card=plain(card_name(piece.card)),
            cost=piece.card.cost,
            row=piece.square.row,
            column=piece.square.column,
            row_die=piece.row_die,
            column_dice=rolled_again(piece.column_dice),
        )
        for number, piece in enumerate(placed, 1)
    ]


def rolled_again(faces: tuple[int, ...]) -> str:
    """The face that counted, after up to three rerolled ones, struck out."""
    return " ".join([*(f"~~{face}~~" for face in faces[-4:-1]), str(faces[-1])])
