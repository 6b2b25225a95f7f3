"""The working that the advisor and the simulator both show: set-up, deck, bid, terrain and attitude."""

from collections.abc import Iterable, Sequence

from bot.games.tactics.present.names import AIS, DIFFICULTIES, SITUATIONS
from bot.games.tactics.rules.attitude import LEANINGS, MODIFIERS, SUPPLY_BROKEN, Ai, AttitudeRoll
from bot.games.tactics.rules.cards import GameCard, Side
from bot.games.tactics.rules.decisions import Tie
from bot.games.tactics.rules.deck import EXTRAS, Muster
from bot.games.tactics.rules.objective import Objective
from bot.games.tactics.rules.scenarios import SCENARIOS
from bot.games.tactics.rules.setup import PLAYER_AP, Bid, Placed, Setup, terrain_pile
from bot.games.tactics.rules.terms import SIDES, TYPES, card_name
from bot.i18n import Domain, Listed
from bot.markup import plain
from bot.present.card import Button
from bot.present.wording import signed

_ = Domain("solo")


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
        return _("Our ruling: an Offensive AI adds 2 and, outside a red alert, never falls below Reinforce.")
    if ai is Ai.DEFENSIVE:
        return _("Our ruling: a Defensive AI subtracts 2 and never rises above Reinforce.")
    return ""


def bid_footnote() -> str:
    return _("Our ruling: you start with 5 AP, each side pays its bid, and the higher bid starts.")


def scenario_footnote() -> str:
    return _("The scenario is our own. Destroying the enemy HQ also wins it.")


def goal_text(scenario: str, objective: Objective) -> str:
    return str(SCENARIOS[scenario].goal.format(turns=objective.turns, units=objective.units))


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


def muster_lines(muster: Muster) -> list[str]:
    lines = [
        _("**{piles}** mirrors yours (infantry, artillery, tanks, transports, support).", piles=dashed(muster.mirrored))
    ]
    if extras := EXTRAS[muster.die]:
        added = Listed(f"+1 {TYPES[pile]}" for pile in extras)
        lines.append(
            _("🎲 {die}: {added}, making **{piles}**.", die=muster.die, added=added, piles=dashed(muster.piles))
        )
    else:
        lines.append(_("🎲 {die}: no extra cards.", die=muster.die))
    if muster.short:
        piles = Listed(TYPES[pile] for pile in muster.short)
        lines.append("⚠️ " + _("Too few cards in the list, so some are used again: {piles}.", piles=piles))
    if muster.empty:
        piles = Listed(TYPES[pile] for pile in muster.empty)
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
