"""The AI's turn on a real table: its orders in short, and phase by phase with the reasons."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from bot.games.tactics.present import orders
from bot.games.tactics.present.advisor_cards import controls, copy_note, shown
from bot.games.tactics.present.simulator.words import card_text
from bot.games.tactics.present.working import (
    ATTITUDE_MARKS,
    ATTITUDE_TONES,
    ATTITUDES,
    REASONS,
    TARGETS,
    ai_footnote,
    order_text,
    rolled_again,
    tie_text,
)
from bot.games.tactics.rules.advisor_state import (
    MAX_UNITS,
    AdvisedGame,
    AdvisedUnit,
    Draw,
    Duty,
    MovementOrder,
    in_order,
    objective_leads,
)
from bot.games.tactics.rules.advisor_turn import AdvisedTurn, PlayedCard
from bot.games.tactics.rules.attitude import ORDERS, Ai, Attitude, Goal, Situation, Target
from bot.games.tactics.rules.cards import NAME_LENGTH, Effect, GameCard, Type
from bot.games.tactics.rules.decisions import OPENING_TURNS, Why
from bot.games.tactics.rules.deck import HAND
from bot.games.tactics.rules.deployment import DeploymentPlan, Reason
from bot.games.tactics.rules.scenarios import SCENARIOS, Aim
from bot.i18n import Domain, Listed, Text
from bot.present.card import Button, Card, Field
from bot.present.paging import fields
from bot.present.rulings import ruling

_ = Domain("solo")

_PASSENGERS = ruling(_.lazy("Our ruling: it gets off on arrival or when it has a target, and only then fires."))

_ROOM = 4500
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
    Duty.DISMOUNT: _.lazy("{units}: gets off its transport, toward the nearest wounded, {others}."),
    Duty.IMMOBILE: _.lazy("{units}: cannot move."),
}
_TO_OBJECTIVE: Mapping[tuple[Aim, Ai], Text] = {
    (Aim.SEIZE, Ai.OFFENSIVE): _.lazy("{units}: on to the objective, and no further."),
    (Aim.SEIZE, Ai.DEFENSIVE): _.lazy("{units}: on to the objective, or within 2 squares of it."),
    (Aim.ASSAULT, Ai.OFFENSIVE): _.lazy("{units}: toward your HQ, until it is in range."),
    (Aim.ESCORT, Ai.OFFENSIVE): _.lazy("{units}: toward the marked vehicle, until it is in range."),
    (Aim.RAID, Ai.DEFENSIVE): _.lazy("{units}: within 2 squares of the marked guns."),
}
_FACING: Mapping[Type, Text] = {
    Type.INFANTRY: _.lazy("Opposite your infantry of defence ≤{defence}, else column **{column}**."),
    Type.ARTILLERY: _.lazy("Opposite your artillery of defence ≤{defence}, else column **{column}**."),
    Type.TANK: _.lazy("Opposite your tank of defence ≤{defence}, else column **{column}**."),
    Type.TRANSPORT: _.lazy("Opposite your transport of defence ≤{defence}, else column **{column}**."),
}


class OrdersWriter:
    """Writes the phases with names cut to a width, so that the largest force still fits a message.

    `short` leaves out reasons, dice and the units' numbers.
    """

    def __init__(self, table: AdvisedGame, attitude: Attitude, width: int, *, short: bool = False) -> None:
        self.table, self.attitude, self.width, self.cards = table, attitude, width, table.by_key()
        self.short = short

    def name(self, card: GameCard) -> str:
        return shown(card, self.width)

    def unit(self, unit: AdvisedUnit) -> str:
        return self.copies([unit])

    def copies(self, units: Sequence[AdvisedUnit]) -> str:
        """Units of one card. In short they go by what can be seen on the table."""
        first, name = units[0], self.name(self.cards[units[0].card])
        if not self.short:
            return f"**{' '.join(f'#{unit.number}' for unit in units)}** {name}"
        if len(units) > 1:
            return f"**{len(units)}× {name}**"
        return f"**{name}**{copy_note(self.table, first)}"

    def reference(self, unit: AdvisedUnit) -> str:
        """For a unit that another's order mentions."""
        return self.name(self.cards[unit.card]) + copy_note(self.table, unit) if self.short else f"#{unit.number}"

    def listed(self, cards: Iterable[GameCard], *, costs: bool = False) -> str:
        counted = Counter(f"{self.name(card)} ({card.cost})" if costs else self.name(card) for card in cards)
        return ", ".join(name if count == 1 else f"{count}× {name}" for name, count in counted.items())

    def sequence(self, names: Sequence[str], most: int = 7) -> list[str]:
        """Units in order, in lines short enough for a field."""
        lines = [" → ".join(names[start : start + most]) for start in range(0, len(names), most)]
        return [f"{line} →" for line in lines[:-1]] + lines[-1:]

    def wording(self, order: Goal | Duty) -> Text:
        if order is Duty.OBJECTIVE and (objective := self.table.objective):
            return _TO_OBJECTIVE.get((objective.aim, objective.ai), _MOVES[ORDERS[self.attitude].armed])
        return _MOVES[order]

    def march(self) -> str:
        """The order for units that the bot does not list."""
        if objective_leads(self.table, self.attitude):
            return str(self.wording(Duty.OBJECTIVE).format(units=_("Its fighting units")))
        return str(orders.MOVEMENT[self.attitude])

    def deployment(self) -> list[str]:
        """For a player who handles the AI's cards."""
        lines = orders.deployment_orders(self.attitude, opening=self.table.turn <= OPENING_TURNS)
        if objective := self.table.objective:
            first = _(
                "Before any other target, aircraft and strikes attack {quarry}.", quarry=orders.QUARRY[objective.aim]
            )
            return [f"⚑ {first}", *lines]
        return lines

    def targets(self, wanted: Sequence[Target], *, anywhere: bool = False) -> object:
        """A scenario's quarry, and then the attitude's targets. From `anywhere`, an HQ or a convoy is in reach."""
        others = Listed((TARGETS[target] for target in wanted), "or")
        if (objective := self.table.objective) is None:
            return others
        quarry = orders.QUARRY[objective.aim]
        if objective.aim is Aim.ASSAULT:
            others = Listed(
                [TARGETS[each] for each in wanted if each is not Target.HQ] or [TARGETS[Target.DANGEROUS]], "or"
            )
        if anywhere and objective.aim in (Aim.ASSAULT, Aim.ESCORT):
            return quarry
        return _("{quarry} (failing that, {others})", quarry=quarry, others=others)

    def movement(self, moves: Sequence[MovementOrder]) -> list[str]:
        lines: list[str] = []
        for _alike, group in groupby(moves, lambda move: (move.order, move.toward, move.die and move.unit)):
            alike = list(group)
            move, order = alike[0], self.wording(alike[0].order)
            if move.order is Duty.FALL_BACK and move.toward:
                order = _.lazy("{units}: falls back toward {others}, or its HQ.")
            copies = groupby(alike, lambda each: (each.unit.card, self.rider(each.unit)))
            *earlier, units = self.sequence([self.movers(list(same)) for _card, same in copies])
            numbers = [self.reference(other) for other in move.toward]
            others = Listed(numbers, "or") if len(numbers) < 6 else ", ".join([*numbers[:4], "…"])
            lines += [*earlier, str(order.format(units=units, others=others))]
        return lines

    def rider(self, carrier: AdvisedUnit) -> AdvisedUnit | None:
        return next((unit for unit in self.table.units if unit.aboard == carrier.number), None)

    def movers(self, moves: Sequence[MovementOrder]) -> str:
        """Name the units that are copies of one card and share one order."""
        move, name = moves[0], self.copies([each.unit for each in moves])
        if rider := self.rider(move.unit):
            name = _("{unit} (with {passenger})", unit=name, passenger=self.reference(rider))
        return name if not move.die else f"🩸 {name}" if self.short else f"🩸 {name} (🎲 {move.die})"

    def plays(self, played: Iterable[PlayedCard]) -> list[str]:
        lines = []
        for each in played:
            play = each.play
            numbered = each.unit and play.card.ground and not self.short
            name = self.unit(each.unit) if each.unit and numbered else f"**{self.name(play.card)}**"
            order = self.where(each) if play.card.ground else self.effect(each)
            parts = [
                " + ".join([name, *map(self.name, play.equipment)]),
                _("{ap} AP", ap=play.cost),
                str(REASONS[play.reason]),
                *(f"🎲 {tie_text(tie)}" for tie in play.ties),
            ]
            lines.append(f"{parts[0]}: {order}" if self.short else f"{' · '.join(parts)}\n↳ {order}")
            if self.width == NAME_LENGTH:
                lines += [f"↳ {self.name(piece)}: {card_text(piece)}" for piece in play.equipment if not piece.name]
            if play.equipment and self.attitude is Attitude.TOTAL_DEFENCE:
                lines.append("↳ " + _("Take the equipment back if it is not what finishes the threat."))
        return lines

    def where(self, played: PlayedCard) -> str:
        card, placement = played.play.card.equipped(played.play.equipment), played.placement
        if placement is None:
            assert played.unit is not None
            transport = self.reference(next(unit for unit in self.table.units if unit.number == played.unit.aboard))
            if card.type is Type.ARTILLERY:
                return _("Towed by {transport}.", transport=transport)
            return _("Aboard {transport}.", transport=transport)
        if played.play.reason is Reason.STOP_THREAT and card.range:
            return _(
                "Within {range} of the threat, else column **{column}**.", range=card.range, column=placement.column
            )
        if placement.why is Why.COVER:
            place = _("Column **{column}**, in front of terrain.", column=placement.column)
            return f"{place} 🎲 {tie_text(placement.tie)}" if placement.tie and not self.short else place
        if card.armed:
            place = str(_FACING[card.type].format(defence=card.penetration, column=placement.column))
        else:
            place = _("Column **{column}**.", column=placement.column)
        if self.short:
            return place
        return f"{place} 🎲 {rolled_again(placement.rolls)}" if len(placement.rolls) > 1 else f"{place} 🎲"

    def effect(self, played: PlayedCard) -> str:
        card = played.play.card
        targets, n = self.targets(ORDERS[self.attitude].air, anywhere=True), card.strength
        if card.type is Type.AIRCRAFT:
            attacks = _("Attacks {targets}.", targets=targets)
            return attacks if card.name else f"{attacks} ({card_text(card)})"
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
                return _("{unit} regains {n} life. If that heals it, mark it.", unit=self.reference(played.unit), n=n)
            case Effect.SUPPLY:
                return _("It gains {n} AP.", n=n)
        return _("Apply the card's text as best suits the AI.")

    def unplayed(self, plan: DeploymentPlan) -> list[str]:
        parts = [_("Too dear: {cards}.", cards=self.listed(plan.too_dear))] if plan.too_dear else []
        parts += [_("No use now: {cards}.", cards=self.listed(plan.useless))] if plan.useless else []
        lines = [" ".join([*(() if self.short else parts), _("It saves **{ap} AP**.", ap=self.table.ap)])]
        if any(card.ground for card in plan.useless):
            lines.append("⚠️ " + _("I keep at most {most} units. Mark the destroyed ones first.", most=MAX_UNITS))
        return lines

    def fire(self, units: Sequence[AdvisedUnit], new: Sequence[AdvisedUnit]) -> list[str]:
        if not units and self.table.draw is not Draw.ORDERS:
            return [_("It has nothing that can fire.")]
        alike = groupby(units, lambda unit: (unit.card, "🚚" * (unit.aboard is not None) + "🆕" * (unit in new)))
        names = [self.copies(list(same)) + marks for (_card, marks), same in alike]
        priorities = orders.SHORT_PRIORITIES if self.short else orders.PRIORITIES
        aim = str(orders.FIRE[self.attitude])
        if self.table.objective:
            aim = _("Target: {targets}.", targets=self.targets(ORDERS[self.attitude].fire))
        return [*self.sequence(names), f"🎯 {aim}", str(priorities)]


def fitting(write: Callable[[int], list[Field]]) -> list[Field]:
    for width in _WIDTHS:
        written = write(width)
        if sum(len(field.name) + len(field.text) for field in written) <= _ROOM:
            break
    return written


def _income(table: AdvisedGame, turn: AdvisedTurn) -> str:
    income, extra = table.setup.purse.income, turn.report.extra_ap
    if turn.plan is None and not extra:
        return _("Add **{total} AP** to those it saved.", total=income)
    if turn.plan is None:
        return _(
            "Add **{total} AP** to those it saved: {income} for its HQ and {extra} from the table.",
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


def _closing(table: AdvisedGame, turn: AdvisedTurn) -> str:
    if table.draw is not Draw.BOT:
        deck = _("Reshuffle its deck if it has run out.")
    elif turn.reshuffled:
        deck = "🔀 " + _("Its deck ran out and was reshuffled: it now holds {deck}.", deck=len(table.deck))
    else:
        deck = _.ngettext("{n} card is left in its deck.", "{n} cards are left in its deck.", len(table.deck))
    return f"{deck} " + _("**Your turn.**")


def _phases(table: AdvisedGame, turn: AdvisedTurn, width: int) -> list[Field]:
    attitude = turn.roll.attitude
    writer = OrdersWriter(table, attitude, width)
    moves = writer.movement(turn.moves)
    if turn.plan is None:
        cards = [_("Turn up five cards.")]
        moves = [writer.march(), *moves, _("Units move and fire dearest first, equipment aside.")]
        moves.append(_("For each wounded unit that is not listed, roll `/solo wounded`."))
        deployment = writer.deployment()
    else:
        cards = [writer.listed(turn.hand, costs=True) or _("It has no cards left to draw.")]
        if early := writer.plays(each for each in turn.played if each.play.early):
            cards += [_("Played at once:"), *early]
        deployment = writer.plays(each for each in turn.played if not each.play.early) + writer.unplayed(turn.plan)
    return [
        *fields(_("3 · Cards"), cards),
        *fields(_("4 · Movement"), moves or [_("It has no units to move.")]),
        *fields(_("5 · Deployment"), deployment),
        *fields(_("6 · Fire"), writer.fire(turn.fire, _arrivals(turn.played))),
        Field(_("7 · Flip, 8 · Discard its hand, 9 · End"), _closing(table, turn)),
    ]


def _notes(table: AdvisedGame, turn: AdvisedTurn) -> Iterator[str]:
    if any(move.order is Duty.FALL_BACK for move in turn.moves):
        yield f"🩸 {orders.WOUNDED_STAY}"
    if any(unit.aboard for unit in turn.fire):
        yield str(_PASSENGERS)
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


def _first(table: AdvisedGame, turn: AdvisedTurn) -> list[str]:
    """What comes before the attitude's orders."""
    lines = []
    if turn.report.draw is Draw.NAMED and len(turn.hand) < HAND:
        short = _("You named {named} of the {hand} cards that it turns up.", named=len(turn.hand), hand=HAND)
        lines.append(f"⚠️ {short} " + _("If it had more, press **Undo** and name them all."))
    if table.objective:
        lines.append("⚑ " + _("**Objective first.** {orders}", orders=SCENARIOS[table.setup.scenario].orders))
    if turn.roll.situation in (Situation.RED_ALERT, Situation.YELLOW_ALERT):
        lines.append(str(orders.ANSWER))
    return lines


def _title(table: AdvisedGame, attitude: Attitude) -> str:
    number = f"{table.turn}/{table.objective.turns}" if table.objective else table.turn
    return f"{ATTITUDE_MARKS[attitude]} " + _("AI turn {turn} · {attitude}", turn=number, attitude=ATTITUDES[attitude])


def _orders(table: AdvisedGame, turn: AdvisedTurn, width: int) -> list[Field]:
    attitude = turn.roll.attitude
    writer = OrdersWriter(table, attitude, width, short=True)
    moves, early = writer.movement(turn.moves), writer.plays(each for each in turn.played if each.play.early)
    if turn.plan is None:
        moves = [writer.march(), *moves]
        deployment = [_income(table, turn), *writer.deployment()]
    else:
        deployment = writer.plays(each for each in turn.played if not each.play.early) + writer.unplayed(turn.plan)
    return [
        *(fields(_("At once"), early) if early else ()),
        *(fields(_("Movement"), moves) if moves else ()),
        *fields(_("Deployment"), deployment),
        *fields(_("Fire"), writer.fire(turn.fire, _arrivals(turn.played))),
    ]


def _arrivals(played: Iterable[PlayedCard]) -> list[AdvisedUnit]:
    return [each.unit for each in played if each.unit and each.play.card.ground]


def orders_card(table: AdvisedGame, turn: AdvisedTurn, entry: int) -> Card:
    """What to do on the table. **Reasons** opens the `turn_card` of this entry of the log."""
    attitude = turn.roll.attitude
    over = table.objective and table.turn >= table.objective.turns
    return Card(
        _title(table, attitude),
        "\n".join(_first(table, turn)),
        ATTITUDE_TONES[attitude],
        fitting(lambda width: _orders(table, turn, width)),
        footer=_("That was the last turn. Who won?") if over else _("Then it is your turn."),
        rows=controls(table, extra=[Button(_("Reasons"), "solo.reasons", (entry,))]),
    )


def turn_card(table: AdvisedGame, turn: AdvisedTurn) -> Card:
    """The sheet's nine phases, with every die and reason."""
    attitude = turn.roll.attitude
    lines = [
        *_first(table, turn),
        *([] if table.objective else [str(orders.AIMS[attitude])]),
        _("**1 · Start:** effects end. {working}", working=orders.working(turn.roll, turn.report.die is not None)),
        _("**2 · HQ:** {income}", income=_income(table, turn)),
    ]
    return Card(
        _title(table, attitude),
        "\n".join(lines),
        ATTITUDE_TONES[attitude],
        fitting(lambda width: _phases(table, turn, width)),
        footer="\n".join(_notes(table, turn)),
    )


def taken_back_card(table: AdvisedGame, key: str, plan: DeploymentPlan, played: Sequence[PlayedCard]) -> Card:
    assert table.last is not None
    writer = OrdersWriter(table, table.last.roll.attitude, NAME_LENGTH)
    card = writer.cards[key]
    instead = writer.plays(played) or [_("Nothing else.")]
    new = [unit for unit in _arrivals(played) if writer.cards[unit.card].armed and not unit.aboard]
    fire = fields(_("Fire"), writer.fire(in_order(table, new), new)) if new else []
    return Card(
        "↩️ " + _("{card} is taken back", card=shown(card)),
        _("It is discarded, and the AI keeps its {ap} AP.", ap=card.cost),
        fields=fields(_("It plays instead"), instead + writer.unplayed(plan)) + fire,
        rows=controls(table),
    )
