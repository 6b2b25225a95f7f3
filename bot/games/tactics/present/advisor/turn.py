"""The AI's turn on a real table, phase by phase."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from bot.games.tactics.present import orders
from bot.games.tactics.present.advisor.cards import controls, shown
from bot.games.tactics.present.names import ATTITUDE_MARKS, ATTITUDE_TONES, ATTITUDES, REASONS, TARGETS
from bot.games.tactics.present.working import ai_footnote, order_text, rolled_again, tie_text
from bot.games.tactics.rules.advisor.forces import Duty, Move
from bot.games.tactics.rules.advisor.state import MAX_UNITS, AdvisedGame, AdvisedUnit, Draw
from bot.games.tactics.rules.advisor.turn import Played, Turn
from bot.games.tactics.rules.attitude import ORDERS, Attitude, Goal
from bot.games.tactics.rules.card_order import Reason
from bot.games.tactics.rules.cards import NAME_LENGTH, Effect, GameCard, Type
from bot.games.tactics.rules.decisions import OPENING_TURNS, Why
from bot.games.tactics.rules.deployment import Plan
from bot.i18n import Domain, Listed, Text
from bot.present.card import Card, Field
from bot.present.packing import fields

_ = Domain("solo")

_ROOM = 4500
_NAMED = 3
_WIDTHS = (NAME_LENGTH, 16, 6)

_MOVES: Mapping[Goal | Duty, Text] = {
    Goal.HQ: _.lazy("{units}: back toward its HQ."),
    Goal.THREAT: _.lazy("{units}: toward your most dangerous unit if able to hurt it, else back toward its HQ."),
    Goal.HOME_ROWS: _.lazy("{units}: gather in rows 1 and 2."),
    Goal.MIDDLE: _.lazy("{units}: up to the middle (row 3), keeping the supply line whole."),
    Goal.FORWARD: _.lazy("{units}: forward as far as row 5, keeping the supply line whole."),
    Goal.ENEMY_HQ: _.lazy("{units}: toward your HQ, breaking the supply line's last link only to reach it."),
    Duty.FALL_BACK: _.lazy("{units}: falls back toward its HQ."),
    Duty.HOLD: _.lazy("{units}: holds its position."),
    Duty.MEND: _.lazy("{units}: to the nearest wounded, {others}."),
    Duty.IMMOBILE: _.lazy("{units}: cannot move."),
}
_FACING: Mapping[Type, Text] = {
    Type.INFANTRY: _.lazy("Opposite your infantry of defence ≤{defence}, else column **{column}**."),
    Type.ARTILLERY: _.lazy("Opposite your artillery of defence ≤{defence}, else column **{column}**."),
    Type.TANK: _.lazy("Opposite your tank of defence ≤{defence}, else column **{column}**."),
    Type.TRANSPORT: _.lazy("Opposite your transport of defence ≤{defence}, else column **{column}**."),
}


class _Writer:
    """Writes the phases with names cut to a width, so that the largest force still fits a message."""

    def __init__(self, table: AdvisedGame, attitude: Attitude, width: int) -> None:
        self.table, self.attitude, self.width, self.cards = table, attitude, width, table.by_key()

    def name(self, card: GameCard) -> str:
        return shown(card, self.width)

    def unit(self, unit: AdvisedUnit) -> str:
        return f"**#{unit.number}** {self.name(self.cards[unit.card])}"

    def listed(self, cards: Iterable[GameCard], *, costs: bool = False) -> str:
        counted = Counter(f"{self.name(card)} ({card.cost})" if costs else self.name(card) for card in cards)
        return ", ".join(name if count == 1 else f"{count}× {name}" for name, count in counted.items())

    def sequence(self, names: Sequence[str], most: int = 7) -> list[str]:
        """Units in order, in lines short enough for a field."""
        lines = [" → ".join(names[start : start + most]) for start in range(0, len(names), most)]
        return [f"{line} →" for line in lines[:-1]] + lines[-1:]

    def movement(self, moves: Sequence[Move]) -> list[str]:
        lines: list[str] = []
        for _alike, group in groupby(moves, lambda move: (move.order, move.toward, move.die and move.unit)):
            alike = list(group)
            move, order = alike[0], _MOVES[alike[0].order]
            if move.order is Duty.FALL_BACK and move.toward:
                order = _.lazy("{units}: falls back toward {others}, or its HQ.")
            copies = groupby(alike, lambda each: (each.unit.card, self.rider(each.unit)))
            *earlier, units = self.sequence([self.movers(list(same)) for _card, same in copies])
            numbers = [f"#{other.number}" for other in move.toward]
            others = Listed(numbers, "or") if len(numbers) < 6 else ", ".join([*numbers[:4], "…"])
            lines += [*earlier, str(order.format(units=units, others=others))]
        return lines

    def rider(self, carrier: AdvisedUnit) -> AdvisedUnit | None:
        return next((unit for unit in self.table.units if unit.aboard == carrier.number), None)

    def movers(self, moves: Sequence[Move]) -> str:
        """Name the units that are copies of one card and share one order."""
        move, numbers = moves[0], " ".join(f"#{each.unit.number}" for each in moves)
        name = f"**{numbers}** {self.name(self.cards[move.unit.card])}"
        if rider := self.rider(move.unit):
            name = _("{unit} (with #{number})", unit=name, number=rider.number)
        return f"🩸 {name} (🎲 {move.die})" if move.die else name

    def plays(self, played: Iterable[Played]) -> list[str]:
        lines = []
        for each in played:
            play = each.play
            name = self.unit(each.unit) if each.unit and play.card.ground else f"**{self.name(play.card)}**"
            parts = [
                " + ".join([name, *map(self.name, play.equipment)]),
                _("{ap} AP", ap=play.cost),
                str(REASONS[play.reason]),
                *(f"🎲 {tie_text(tie)}" for tie in play.ties),
            ]
            lines.append(f"{' · '.join(parts)}\n↳ {self.where(each) if play.card.ground else self.effect(each)}")
            if play.equipment and self.attitude is Attitude.TOTAL_DEFENCE:
                lines.append("↳ " + _("Take the equipment back if it is not what finishes the threat."))
        return lines

    def where(self, played: Played) -> str:
        card, placement = played.play.card, played.placement
        if placement is None:
            assert played.unit is not None
            if card.type is Type.ARTILLERY:
                return _("Towed by #{number}.", number=played.unit.aboard)
            return _("Aboard #{number}.", number=played.unit.aboard)
        if played.play.reason is Reason.STOP_THREAT and card.range:
            return _(
                "Within {range} of the threat, else column **{column}**.", range=card.range, column=placement.column
            )
        if placement.why is Why.COVER:
            place = _("Column **{column}**, in front of terrain.", column=placement.column)
            return f"{place} 🎲 {tie_text(placement.tie)}" if placement.tie else place
        if card.armed:
            place = str(_FACING[card.type].format(defence=card.penetration, column=placement.column))
        else:
            place = _("Column **{column}**.", column=placement.column)
        return f"{place} 🎲 {rolled_again(placement.rolls)}" if len(placement.rolls) > 1 else f"{place} 🎲"

    def effect(self, played: Played) -> str:
        card = played.play.card
        targets, n = Listed((TARGETS[target] for target in ORDERS[self.attitude].air), "or"), card.strength
        if card.type is Type.AIRCRAFT:
            return _("Attacks {targets}.", targets=targets)
        match card.effect:
            case Effect.MINES:
                return _("{n} damage to your most advanced unit in rows 1–3.", n=n)
            case Effect.STRIKE:
                return _("{n} damage to {targets}.", n=n, targets=targets)
            case Effect.ACCURACY:
                return _("Its units need {n} less to hit this turn.", n=n)
            case Effect.SPEED:
                return _("Its units move {n} more this turn.", n=n)
            case Effect.HINDER:
                return _.ngettext(
                    "Your most dangerous unit neither moves nor fires for {n} turn.",
                    "Your most dangerous unit neither moves nor fires for {n} turns.",
                    n,
                )
            case Effect.REPAIR if played.unit:
                return _("#{number} regains {n} life. If that heals it, mark it.", number=played.unit.number, n=n)
            case Effect.SUPPLY:
                return _("It gains {n} AP.", n=n)
        return _("Apply the card's text as best suits the AI.")

    def unplayed(self, plan: Plan) -> list[str]:
        parts = [_("Too dear: {cards}.", cards=self.listed(plan.too_dear))] if plan.too_dear else []
        parts += [_("No use now: {cards}.", cards=self.listed(plan.useless))] if plan.useless else []
        lines = [" ".join([*parts, _("It saves **{ap} AP**.", ap=self.table.ap)])]
        if any(card.ground for card in plan.useless):
            lines.append("⚠️ " + _("I keep at most {most} units. Mark the destroyed ones first.", most=MAX_UNITS))
        return lines

    def fire(self, units: Sequence[AdvisedUnit], new: Sequence[AdvisedUnit]) -> list[str]:
        """The fire phase. A long list gives only the units' numbers, since the phases above have named them."""
        if not units and self.table.draw is not Draw.ORDERS:
            return [_("It has nothing that can fire.")]
        names = [
            (self.unit(unit) if len(units) <= _NAMED else f"**#{unit.number}**")
            + "🚚" * (unit.aboard is not None)
            + "🆕" * (unit in new)
            for unit in units
        ]
        return [*self.sequence(names, MAX_UNITS), f"🎯 {orders.FIRE[self.attitude]}", str(orders.PRIORITIES)]


def _fitting(write: Callable[[int], list[Field]]) -> list[Field]:
    for width in _WIDTHS:
        written = write(width)
        if sum(len(field.name) + len(field.text) for field in written) <= _ROOM:
            break
    return written


def _income(table: AdvisedGame, turn: Turn) -> str:
    income, extra = table.setup.purse.income, turn.report.extra_ap
    if turn.plan is None:
        return _(
            "Add **{total} AP** to those it saved: {income} + {extra} from the table.",
            total=income + extra,
            income=income,
            extra=extra,
        )
    if not extra:
        return _(
            "{saved} saved + {income} = **{total} AP**", saved=turn.saved, income=income, total=turn.saved + income
        )
    return _(
        "{saved} saved + {income} + {extra} from the table = **{total} AP**",
        saved=turn.saved,
        income=income,
        extra=extra,
        total=turn.saved + income + extra,
    )


def _closing(table: AdvisedGame, turn: Turn) -> str:
    if table.draw is not Draw.BOT:
        deck = _("Reshuffle its deck if it has run out.")
    elif turn.reshuffled:
        deck = "🔀 " + _("Its deck ran out and was reshuffled: it now holds {deck}.", deck=len(table.deck))
    else:
        deck = _.ngettext("{n} card is left in its deck.", "{n} cards are left in its deck.", len(table.deck))
    return f"{deck} " + _("**Your turn.**")


def _phases(table: AdvisedGame, turn: Turn, width: int) -> list[Field]:
    attitude = turn.roll.attitude
    writer = _Writer(table, attitude, width)
    moves = writer.movement(turn.moves)
    if turn.plan is None:
        cards = [_("Turn up five cards.")]
        moves = [str(orders.MOVEMENT[attitude]), *moves, _("Units move and fire dearest first, equipment aside.")]
        moves.append(_("For each wounded unit that is not listed, roll `/solo wounded`."))
        deployment = orders.deployment_orders(attitude, opening=table.turn <= OPENING_TURNS)
    else:
        cards = [writer.listed(turn.hand, costs=True) or _("It has no cards left to draw.")]
        if early := writer.plays(each for each in turn.played if each.play.early):
            cards += [_("Played at once:"), *early]
        deployment = writer.plays(each for each in turn.played if not each.play.early) + writer.unplayed(turn.plan)
    new = [each.unit for each in turn.played if each.unit and each.play.card.ground]
    return [
        *fields(_("3 · Cards"), cards),
        *fields(_("4 · Movement"), moves or [_("It has no units to move.")]),
        *fields(_("5 · Deployment"), deployment),
        *fields(_("6 · Fire"), writer.fire(turn.fire, new)),
        Field(_("7 · Flip, 8 · Discard its hand, 9 · End"), _closing(table, turn)),
    ]


def _notes(table: AdvisedGame, turn: Turn) -> Iterator[str]:
    if any(move.order is Duty.FALL_BACK for move in turn.moves):
        yield f"🩸 {orders.WOUNDED_STAY}"
    if any(unit.aboard for unit in turn.fire):
        yield "🚚 " + _("Our ruling: it gets off on arrival or when it has a target, and only then fires.")
    if any(each.unit in turn.fire and each.play.card.ground for each in turn.played):
        yield "🆕 " + _("Fires now only if your rules allow it.")
    if any(unit.equipment for unit in turn.fire):
        yield _("Equipment is always used, where it hurts most.")
    if table.turn <= OPENING_TURNS and any(each.placement for each in turn.played):
        yield _("If a square is taken, roll another column.")
    if turn.ties:
        yield order_text(turn.ties)
    if footnote := ai_footnote(turn.roll.ai):
        yield footnote


def turn_card(table: AdvisedGame, turn: Turn) -> Card:
    attitude = turn.roll.attitude
    lines = [
        str(orders.AIMS[attitude]),
        _("**1 · Start:** effects end. {working}", working=orders.working(turn.roll, turn.report.die is not None)),
        _("**2 · HQ:** {income}", income=_income(table, turn)),
    ]
    return Card(
        f"{ATTITUDE_MARKS[attitude]} "
        + _("AI turn {turn} · {attitude}", turn=table.turn, attitude=ATTITUDES[attitude]),
        "\n".join(lines),
        ATTITUDE_TONES[attitude],
        _fitting(lambda width: _phases(table, turn, width)),
        footer="\n".join(_notes(table, turn)),
        rows=controls(table),
    )


def taken_back_card(table: AdvisedGame, key: str, plan: Plan, played: Sequence[Played]) -> Card:
    assert table.last is not None
    writer = _Writer(table, table.last.roll.attitude, NAME_LENGTH)
    card = writer.cards[key]
    instead = writer.plays(played) or [_("Nothing else.")]
    return Card(
        "↩️ " + _("{card} is taken back", card=shown(card)),
        _("It is discarded, and the AI keeps its {ap} AP.", ap=card.cost),
        fields=fields(_("It plays instead"), instead + writer.unplayed(plan)),
        rows=controls(table),
    )
