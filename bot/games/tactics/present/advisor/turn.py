"""The AI's turn on a real table: its orders in short, and phase by phase with the reasons."""

from collections.abc import Iterable, Iterator, Sequence

from bot.games.tactics.present import orders
from bot.games.tactics.present.advisor.cards import controls, shown
from bot.games.tactics.present.advisor.writer import Writer, fitting
from bot.games.tactics.present.names import ATTITUDE_MARKS, ATTITUDE_TONES, ATTITUDES
from bot.games.tactics.present.working import ai_footnote, order_text
from bot.games.tactics.rules.advisor.forces import Duty, in_order
from bot.games.tactics.rules.advisor.state import AdvisedGame, AdvisedUnit, Draw
from bot.games.tactics.rules.advisor.turn import Played, Turn
from bot.games.tactics.rules.attitude import Attitude, Situation
from bot.games.tactics.rules.cards import NAME_LENGTH
from bot.games.tactics.rules.decisions import OPENING_TURNS
from bot.games.tactics.rules.deck import HAND
from bot.games.tactics.rules.deployment import Plan
from bot.games.tactics.rules.scenarios import SCENARIOS
from bot.i18n import Domain
from bot.present.card import Button, Card, Field
from bot.present.paging import fields

_ = Domain("solo")


def _income(table: AdvisedGame, turn: Turn) -> str:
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
    writer = Writer(table, attitude, width)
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
    return [
        *fields(_("3 · Cards"), cards),
        *fields(_("4 · Movement"), moves or [_("It has no units to move.")]),
        *fields(_("5 · Deployment"), deployment),
        *fields(_("6 · Fire"), writer.fire(turn.fire, _arrivals(turn.played))),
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


def _first(table: AdvisedGame, turn: Turn) -> list[str]:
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


def _orders(table: AdvisedGame, turn: Turn, width: int) -> list[Field]:
    attitude = turn.roll.attitude
    writer = Writer(table, attitude, width, short=True)
    moves, early = writer.movement(turn.moves), writer.plays(each for each in turn.played if each.play.early)
    if turn.plan is None:
        moves = [str(orders.MOVEMENT[attitude]), *moves]
        deployment = [_income(table, turn), *orders.deployment_orders(attitude, opening=table.turn <= OPENING_TURNS)]
    else:
        deployment = writer.plays(each for each in turn.played if not each.play.early) + writer.unplayed(turn.plan)
    return [
        *(fields(_("At once"), early) if early else ()),
        *(fields(_("Movement"), moves) if moves else ()),
        *fields(_("Deployment"), deployment),
        *fields(_("Fire"), writer.fire(turn.fire, _arrivals(turn.played))),
    ]


def _arrivals(played: Iterable[Played]) -> list[AdvisedUnit]:
    return [each.unit for each in played if each.unit and each.play.card.ground]


def orders_card(table: AdvisedGame, turn: Turn, entry: int) -> Card:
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


def turn_card(table: AdvisedGame, turn: Turn) -> Card:
    """The sheet's nine phases, with every die and reason."""
    attitude = turn.roll.attitude
    lines = [
        *_first(table, turn),
        str(orders.AIMS[attitude]),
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


def taken_back_card(table: AdvisedGame, key: str, plan: Plan, played: Sequence[Played]) -> Card:
    assert table.last is not None
    writer = Writer(table, table.last.roll.attitude, NAME_LENGTH)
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
