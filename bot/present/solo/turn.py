"""The AI's turn on a real table, phase by phase."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby

from bot.i18n import Domain, Listed, Text
from bot.present.card import Card, Field
from bot.present.solo import orders
from bot.present.solo.names import ATTITUDE_MARKS, ATTITUDE_TONES, ATTITUDES, REASONS, TARGETS
from bot.present.solo.table import controls, fields, shown
from bot.present.solo.working import ai_footnote, rolled_again, tie_text
from bot.rules.solo.attitude import ORDERS, Attitude, Goal
from bot.rules.solo.cards import NAME_LENGTH, Effect, GameCard, Type
from bot.rules.solo.deployment import Plan
from bot.rules.solo.forces import Duty, Move
from bot.rules.solo.table import Draw, Table, Unit
from bot.rules.solo.table_turn import Played, Turn
from bot.rules.solo.tactics import OPENING_TURNS, Why

_ = Domain("solo")

_ROOM = 5000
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
    Type.INFANTRY: _.lazy("Opposite your infantry of defence {defence} or less, else column **{column}**."),
    Type.ARTILLERY: _.lazy("Opposite your artillery of defence {defence} or less, else column **{column}**."),
    Type.TANK: _.lazy("Opposite a tank of yours of defence {defence} or less, else column **{column}**."),
    Type.TRANSPORT: _.lazy("Opposite a transport of yours of defence {defence} or less, else column **{column}**."),
}


class _Writer:
    """Writes the phases with names cut to a width, so that the largest force still fits a message."""

    def __init__(self, table: Table, attitude: Attitude, width: int) -> None:
        self.table, self.attitude, self.width, self.cards = table, attitude, width, table.by_key()

    def name(self, card: GameCard) -> str:
        return shown(card, self.width)

    def unit(self, unit: Unit) -> str:
        return f"**#{unit.number}** {self.name(self.cards[unit.card])}"

    def listed(self, cards: Iterable[GameCard], *, costs: bool = False) -> str:
        counted = Counter(f"{self.name(card)} ({card.cost})" if costs else self.name(card) for card in cards)
        return ", ".join(name if count == 1 else f"{count}× {name}" for name, count in counted.items())

    def sequence(self, names: Sequence[str]) -> list[str]:
        """Units in order, in lines short enough for a field."""
        return [" → ".join(names[start : start + 7]) for start in range(0, len(names), 7)]

    def movement(self, moves: Sequence[Move]) -> list[str]:
        lines: list[str] = []
        for _alike, group in groupby(moves, lambda move: (move.order, move.toward, move.die and move.unit)):
            alike = list(group)
            move, order = alike[0], _MOVES[alike[0].order]
            if move.order is Duty.FALL_BACK and move.toward:
                order = _.lazy("{units}: falls back toward {others}, or its HQ.")
            *earlier, units = self.sequence([self.mover(each) for each in alike])
            numbers = [f"#{other.number}" for other in move.toward]
            others = Listed(numbers, "or") if len(numbers) < 6 else ", ".join([*numbers[:4], "…"])
            lines += [*(f"{line} →" for line in earlier), str(order.format(units=units, others=others))]
        if any(move.order is Duty.FALL_BACK for move in moves):
            lines.append(f"*{orders.WOUNDED_STAY}*")
        return lines

    def mover(self, move: Move) -> str:
        name = self.unit(move.unit)
        if rider := next((unit for unit in self.table.units if unit.aboard == move.unit.number), None):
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
        return lines

    def where(self, played: Played) -> str:
        card, placement = played.play.card, played.placement
        if placement is None:
            assert played.unit is not None
            if card.type is Type.ARTILLERY:
                return _("Towed by #{number}.", number=played.unit.aboard)
            return _("Aboard #{number}.", number=played.unit.aboard)
        if placement.why is Why.COVER:
            place = _("Column **{column}**, in front of terrain.", column=placement.column)
            return f"{place} 🎲 {tie_text(placement.tie)}" if placement.tie else place
        if card.armed:
            place = str(_FACING[card.type].format(defence=card.penetration, column=placement.column))
        else:
            place = _("Column **{column}**.", column=placement.column)
        return f"{place} 🎲 {rolled_again(placement.rolls)}"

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
        lines = [_("Too dear: {cards}.", cards=self.listed(plan.too_dear))] if plan.too_dear else []
        lines += [_("No use now: {cards}.", cards=self.listed(plan.useless))] if plan.useless else []
        return [*lines, _("It saves **{ap} AP**.", ap=self.table.ap)]

    def fire(self, units: Sequence[Unit], new: Sequence[Unit]) -> list[str]:
        if not units and self.table.draw is not Draw.ORDERS:
            return [_("It has nothing that can fire.")]
        names = [self.unit(unit) + " 🆕" * (unit in new) for unit in units]
        lines = [*self.sequence(names), f"🎯 {orders.FIRE[self.attitude]}", str(orders.PRIORITIES)]
        if any(unit.equipment for unit in units):
            lines.append(_("Use equipment whenever it can, where it does most damage."))
        return lines


def _fitting(write: Callable[[int], list[Field]]) -> list[Field]:
    for width in _WIDTHS:
        written = write(width)
        if sum(len(field.name) + len(field.text) for field in written) <= _ROOM:
            break
    return written


def _income(table: Table, turn: Turn) -> str:
    income, extra = table.setup.purse.income, turn.report.extra_ap
    if turn.plan is None:
        return _(
            "Add **{total} AP** to those it saved: {income} + {extra} from the table.",
            total=income + extra,
            income=income,
            extra=extra,
        )
    return _(
        "{saved} saved + {income} + {extra} from the table = **{total} AP**",
        saved=turn.saved,
        income=income,
        extra=extra,
        total=turn.saved + income + extra,
    )


def _closing(table: Table, turn: Turn) -> list[str]:
    lines = [_("Flip the cards that need it. Discard the rest of its hand.")]
    if table.draw is not Draw.BOT:
        lines.append(_("Reshuffle its deck if it has run out."))
    elif turn.reshuffled:
        lines.append("🔀 " + _("Its deck ran out and was reshuffled: it now holds {deck}.", deck=len(table.deck)))
    else:
        lines.append(_.ngettext("{n} card is left in its deck.", "{n} cards are left in its deck.", len(table.deck)))
    return [" ".join(lines), _("**Your turn.**")]


def _phases(table: Table, turn: Turn, width: int) -> list[Field]:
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
        Field(_("1 · Start"), orders.working(turn.roll, turn.report.die is not None)),
        Field(_("2 · HQ"), _income(table, turn)),
        *fields(_("3 · Cards"), cards),
        *fields(_("4 · Movement"), moves or [_("It has no units to move.")]),
        *fields(_("5 · Deployment"), deployment),
        *fields(_("6 · Fire"), writer.fire(turn.fire, new)),
        *fields(_("7 · Flip, 8 · Discard, 9 · End"), _closing(table, turn)),
    ]


def turn_card(table: Table, turn: Turn) -> Card:
    attitude = turn.roll.attitude
    notes = []
    if any(each.unit in turn.fire and each.play.card.ground for each in turn.played):
        notes.append(_("🆕 Just deployed: it fires only if your rules allow that."))
    if any(each.placement for each in turn.played):
        notes.append(_("If a square is taken, roll another column."))
    return Card(
        f"{ATTITUDE_MARKS[attitude]} "
        + _("AI turn {turn} · {attitude}", turn=table.turn, attitude=ATTITUDES[attitude]),
        str(orders.AIMS[attitude]),
        ATTITUDE_TONES[attitude],
        _fitting(lambda width: _phases(table, turn, width)),
        footer="\n".join(filter(None, [*notes, ai_footnote(turn.roll.ai)])),
        rows=controls(table),
    )


def taken_back_card(table: Table, key: str, plan: Plan, played: Sequence[Played]) -> Card:
    assert table.last is not None
    writer = _Writer(table, table.last.roll.attitude, NAME_LENGTH)
    card = writer.cards[key]
    instead = writer.plays(played) or [_("Nothing else.")]
    return Card(
        "↩️ " + _("{card} is taken back", card=shown(card)),
        _("It is discarded, and the AI keeps its {ap} AP.", ap=card.cost),
        fields=list(fields(_("It plays instead"), instead + writer.unplayed(plan))),
        rows=controls(table),
    )
