"""The advisor's cards outside the AI's turn: its start, the bid, how things stand, and the question before a roll."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from bot.games.tactics.play.advisor import ADVISOR, TurnAnswers
from bot.games.tactics.present import working
from bot.games.tactics.present.orders import attitude_title
from bot.games.tactics.present.simulator.view import scenario_picture, terrain_picture
from bot.games.tactics.present.working import SITUATIONS
from bot.games.tactics.rules.advisor_state import MAX_EXTRA_AP, AdvisedGame, AdvisedUnit, Draw, Mark, in_order
from bot.games.tactics.rules.attitude import MODIFIERS, Ai, Situation
from bot.games.tactics.rules.cards import NAME_LENGTH, GameCard, Role
from bot.games.tactics.rules.deck import PILES, BuiltDeck, pile_of
from bot.games.tactics.rules.names import LONGEST, card_name
from bot.games.tactics.rules.scenarios import SCENARIOS, Scenario, StartingPiece, from_list
from bot.games.tactics.rules.setup import PLAYER_AP, Placed, Square
from bot.i18n import Domain, Listed, Text
from bot.markup import clip, plain, tidy
from bot.play.game import Game
from bot.present.card import Args, Button, Card, Field, Form, Input, Menu, Option, Picture, Row, Tone
from bot.present.paging import fields
from bot.present.wording import signed

_ = Domain("solo")


def shown(card: GameCard, width: int = NAME_LENGTH) -> str:
    """A card's name for Markdown."""
    return plain(clip(card_name(card), width))


def copy_note(table: AdvisedGame, unit: AdvisedUnit, *, numbered: bool = False) -> str:
    """The least that tells a unit from any others of its name: the column that it deployed in, the turn, its number.

    `numbered` is for a label that already has the number.
    """
    cards = table.by_key()
    name = card_name(cards[unit.card])
    twins = [other for other in table.units if other.number != unit.number and card_name(cards[other.card]) == name]
    if not twins:
        return ""
    alike = [other for other in twins if other.column == unit.column]
    if unit.column and all(other.turn != unit.turn for other in alike):
        if alike and unit.turn:
            return " " + _("(from column {column}, turn {turn})", column=unit.column, turn=unit.turn)
        return " " + _("(from column {column})", column=unit.column)
    number = "" if numbered else f" #{unit.number}"
    return f"{number} " + _("(from column {column})", column=unit.column) if unit.column else number


def stats(card: GameCard) -> str:
    numbers = {name: getattr(card, name) for name in ("move", "range", "penetration", "damage", "defence", "life")}
    if not card.armed:
        return _("move {move} · defence {defence} · life {life}", **numbers)
    hit = f"{card.to_hit}+" + (f"/{card.kill}+" if card.kill else "")
    return _(
        "move {move} · range {range} · hit {hit} · pen {penetration} · dmg {damage} · def {defence} · life {life}",
        hit=hit,
        **numbers,
    )


def controls(table: AdvisedGame, *, in_place: bool = False, extra: Sequence[Button] = ()) -> list[Row]:
    """The controls for what can be done next. With `in_place`, a report edits the card that they are on."""
    if not table.started:
        bids = working.bid_buttons("solo.bid")
        return [bids[:3], bids[3:]]
    cards, units = table.by_key(), in_order(table, table.units)

    def name(unit: AdvisedUnit) -> str:
        return f"#{unit.number} {tidy(card_name(cards[unit.card]))}{copy_note(table, unit, numbered=True)}"

    def menu(hint: str, marked: Sequence[tuple[AdvisedUnit, Mark]]) -> Menu:
        options = [
            Option(
                clip(mark_text(change, name(unit)), 100),
                f"{change}.{unit.number}.{unit.card}",
                stats(table.numbers(unit)),
            )
            for unit, change in marked
        ]
        return Menu(hint, "solo.mark", options, (int(in_place), marked[0][1] if marked else ""), most=len(options))

    useless = [
        Option(_("No use here: {card}", card=tidy(card_name(cards[key]))), key)
        for key in dict.fromkeys(table.last.played if table.last else ())
    ]
    other = (
        [Button(_("Correct"), "solo.correct-ask"), Button(_("End game"), "solo.result")]
        if in_place
        else [Button(_("Status"), "solo.status")]
    )
    over = table.objective and table.turn >= table.objective.turns
    return [
        [
            *(_results() if over else [Button(_("AI's turn"), "solo.next", style="primary")]),
            *extra,
            *([Button(_("Roll a column"), "solo.column")] if table.turn and not over else []),
            Button(_("Undo"), "game.undo"),
            *other,
        ],
        menu(_("Mark a unit wounded or healed…"), [(u, Mark.HEALED if u.wounded else Mark.WOUNDED) for u in units]),
        menu(_("Mark a unit destroyed…"), [(unit, Mark.DESTROYED) for unit in units]),
        menu(_("Mark a unit dismounted…"), [(unit, Mark.DISMOUNTED) for unit in units if unit.aboard]),
        Menu(_("Take back a card that has no use…"), "solo.take-back", useless),
    ]


def _results() -> list[Button]:
    return [Button(_("I won"), "game.result", (0,), "success"), Button(_("The AI won"), "game.result", (1,), "danger")]


def result_question() -> Card:
    return Card(_("Who won?"), rows=[[*_results(), Button(_("End with no result"), "game.end")]])


def mark_text(change: Mark, unit: str) -> str:
    match change:
        case Mark.WOUNDED:
            return "🩸 " + _("Wounded: {unit}", unit=unit)
        case Mark.HEALED:
            return "💚 " + _("Healed: {unit}", unit=unit)
        case Mark.DESTROYED:
            return "💥 " + _("Destroyed: {unit}", unit=unit)
    return "🚶 " + _("Dismounted: {unit}", unit=unit)


def _bid_prompt() -> str:
    return _("How many of your 5 AP do you bid? The bid buys terrain, and the higher bid starts.")


def _goal(table: AdvisedGame) -> list[str]:
    return ["⚑ " + working.goal_text(table.setup.scenario, table.objective)] if table.objective else []


def _set_up(table: AdvisedGame, scenario: Scenario) -> list[Field]:
    def placed(posts: Iterable[StartingPiece]) -> str:
        return "\n".join(_at(post.card, post.square) + " ⚑" * post.vital for post in posts)

    return [
        Field(_("Your units, or your nearest cards"), placed(scenario.mine)),
        Field(_("The AI's units"), placed(from_list(scenario.theirs, table.cards, table.side.other))),
        Field(_("Next"), _("Set out the table as in the picture. Play your turn, then press **AI's turn**.")),
    ]


def _at(card: GameCard, square: Square, width: int = NAME_LENGTH) -> str:
    return _("{card} (row {row}, column {column})", card=shown(card, width), row=square.row, column=square.column)


def new_card(game: Game, built: BuiltDeck) -> Card:
    table = game.state_of(ADVISOR)
    own_list, scenario = any(card.name for card in table.cards), SCENARIOS.get(table.setup.scenario)
    deck = [
        *working.deck_lines(built),
        _("Never in it: Contradictory Orders, Paratrooper, General and C47."),
        _("Cards: your own list.")
        if own_list
        else _("Cards: our generic starter set. `/solo cards` imports your own."),
    ]
    lines = [
        *([f"*{scenario.story}*", *_goal(table)] if scenario else []),
        working.setup_line(table.setup, table.side),
        *working.list_warnings(table.setup, table.cards, [table.side.other], table.borrowed),
    ]
    ours = working.scenario_footnote() if scenario else working.bid_footnote()
    return Card(
        f"⚑ {scenario.name}" if scenario else "🎖️ " + _("Solo game on your table"),
        "\n".join(lines),
        fields=[
            Field(_("The AI's deck"), "\n".join(deck)),
            *(_set_up(table, scenario) if scenario else [Field(_("The bid"), _bid_prompt())]),
        ],
        footer=f"{ours}\n{working.ai_footnote(table.setup.ai)}".strip(),
        picture=scenario_picture(scenario) if scenario else None,
        rows=controls(table),
    )


def bid_question(table: AdvisedGame) -> Card:
    return Card(_("The bid"), _bid_prompt(), footer=working.bid_footnote(), rows=controls(table))


def _picture(table: AdvisedGame) -> Picture:
    cards = table.by_key()
    return terrain_picture(table.setup.columns, [(cards[key], square) for key, square in table.terrain])


def bid_card(table: AdvisedGame, placed: Sequence[Placed]) -> Card:
    assert table.bid is not None
    bid = table.bid
    lines = [
        *working.bid_lines(bid),
        _("You have {yours} AP left, and the AI {its}.", yours=PLAYER_AP - bid.player, its=table.ap),
    ]
    terrain = working.terrain_lines(placed) or [_("None.")]
    if sum(piece.card.cost for piece in placed) < bid.ai:
        terrain.append(_("No other terrain card fits its bid."))
    steps = [_("Place your own terrain, up to {ap} AP.", ap=bid.player)] if bid.player else []
    steps.append(_("Then press **AI's turn**.") if bid.ai_starts else _("Play your turn, then press **AI's turn**."))
    steps.append(_("If your own deck runs out you lose, unless you choose to reshuffle it."))
    return Card(
        "🤖 " + _("The AI starts") if bid.ai_starts else "🫵 " + _("You start"),
        "\n".join(lines),
        Tone.INFO,
        [*fields(_("The AI's terrain"), terrain), Field(_("Next"), "\n".join(steps))],
        footer=working.bid_footnote(),
        picture=_picture(table) if placed else None,
        rows=controls(table),
    )


def _unit_line(table: AdvisedGame, unit: AdvisedUnit, width: int) -> str:
    cards = table.by_key()
    name = " + ".join(shown(cards[key], width) for key in (unit.card, *unit.equipment))
    notes = ["🩸 " + _("wounded")] * unit.wounded
    notes += [_("with #{number}", number=unit.aboard)] if unit.aboard else []
    return " · ".join([f"**#{unit.number}** {name}{copy_note(table, unit, numbered=True)}" + " ⚑" * unit.vital, *notes])


def status_card(game: Game) -> Card:
    table = game.state_of(ADVISOR)
    cards, lines = table.by_key(), [*_goal(table), working.setup_line(table.setup, table.side)]
    if table.last:
        lines.append(_("Last attitude: {attitude}", attitude=attitude_title(table.last.roll.attitude)))
    lines.append(_("You keep its AP.") if table.draw is Draw.ORDERS else _("AP saved: **{ap}**", ap=table.ap))
    if table.draw is Draw.BOT:
        piles = Counter(pile_of(cards[key]) for key in table.deck)
        left = working.dashed(piles[pile] for pile in PILES)
        lines.append(
            _(
                "Deck: **{deck}** ({piles}) · discards: {discard}",
                deck=len(table.deck),
                piles=left,
                discard=len(table.discard),
            )
        )
    else:
        lines.append(_("You draw its cards from the real deck."))
    for width in (NAME_LENGTH, 12):
        units = [_unit_line(table, unit, width) for unit in in_order(table, table.units)]
        if sum(map(len, units)) < 3000:
            break
    sections = fields(_("Its units, dearest first"), units or [_("None in play.")])
    if table.terrain:
        places = Listed(_at(cards[key], square, 12) for key, square in table.terrain[:10])
        title = _("Terrain") if table.objective else _("The AI's terrain")
        sections.append(Field(title, str(places) + "…" * (len(table.terrain) > 10)))
    title = (
        _("Solo game · after the AI's turn {turn}", turn=table.turn)
        if table.turn
        else _("Solo game · before the AI's first turn")
    )
    return Card(
        f"🎖️ {title}",
        "\n".join(lines),
        fields=sections if table.started else [Field(_("The bid"), _bid_prompt())],
        rows=controls(table, in_place=True),
    )


def correction_form(table: AdvisedGame) -> Form:
    return Form(
        _("Correct the AI's side"),
        "solo.correct",
        [
            Input("ap", _("AP that it has saved"), value=str(table.ap), max_length=4),
            Input(
                "units",
                _("Units to add"),
                "paragraph",
                required=False,
                description=_("Units on the table that I don't list, such as a scenario's. Use commas."),
                max_length=LONGEST,
            ),
        ],
    )


DRAWS: Mapping[Draw, Text] = {
    Draw.BOT: _.lazy("The bot draws its cards"),
    Draw.NAMED: _.lazy("Real deck: I name the five cards"),
    Draw.ORDERS: _.lazy("Real deck: just give me the orders"),
}
_MARKS = dict(zip(Situation, ("🟥", "🟨", "⬜", "🟦", "🟩"), strict=True))
_MEANINGS: Mapping[Situation, Text] = {
    Situation.RED_ALERT: _.lazy("row 1, the AI's own line, endangering its HQ"),
    Situation.YELLOW_ALERT: _.lazy("row 2"),
    Situation.NORMAL: _.lazy("row 3 or 4"),
    Situation.SUPERIORITY: _.lazy("row 5"),
    Situation.ATTACK: _.lazy("your own line, or you have none"),
}


def _args(answers: TurnAnswers) -> Args:
    return answers.turn, int(answers.broken), answers.extra_ap, answers.draw, answers.die, answers.draft


def _question() -> str:
    lines = [
        f"{_MARKS[each]} **{SITUATIONS[each]}** ({signed(MODIFIERS[each])}): {_MEANINGS[each]}" for each in Situation
    ]
    return "\n".join([_("Where is your most advanced unit? Unarmed transports and recon do not count."), *lines])


def _situations(action: str, args: Args) -> list[Row]:
    buttons = [Button(str(SITUATIONS[each]), action, (each, *args), "primary", _MARKS[each]) for each in Situation]
    return [buttons[:2], buttons[2:]]


def _supply(broken: int, action: str, flipped: Args) -> list[Button]:
    if broken:
        return [Button(_("Its supply line: broken (−1)"), action, flipped, "danger", "✂️")]
    return [Button(_("Its supply line: whole"), action, flipped, emoji="🔗")]


def attitude_question(ai: Ai, broken: int, die: int, asked: int) -> Card:
    """`asked` tells this question from any other, so that it is answered once."""
    return Card(
        _("The AI's attitude"),
        _question(),
        rows=[
            _supply(broken, "solo.attitude-ask", (ai, 1 - broken, die)),
            *_situations("solo.attitude", (ai, broken, die, asked)),
        ],
    )


def turn_question(table: AdvisedGame, answers: TurnAnswers) -> Card:
    cards = table.by_key()
    groups = sum(cards[unit.card].role is Role.COMMAND for unit in table.units)
    income = _(
        "Its HQ gives it {income} AP. If its cards or the ground that it holds earn more, set that first.",
        income=table.setup.purse.income,
    )
    if groups:
        income += " " + _.ngettext("It has {n} Command Group in play.", "It has {n} Command Groups in play.", groups)
    extras = [
        Option(_("Extra AP from the table: {ap}", ap=ap), str(ap), selected=ap == answers.extra_ap)
        for ap in range(MAX_EXTRA_AP + 1)
    ]
    draws = [Option(str(title), draw, selected=draw == answers.draw) for draw, title in DRAWS.items()]
    return Card(
        _("The AI's turn {turn}", turn=answers.turn),
        f"{_question()}\n\n{income}",
        rows=[
            Menu(_("Extra AP"), "solo.extra", extras, _args(answers)),
            Menu(_("Its cards"), "solo.draw", () if answers.draft else draws, _args(answers)),
            _supply(answers.broken, "solo.ask", _args(replace(answers, broken=not answers.broken))),
            *_situations("solo.turn", _args(answers)),
        ],
    )


def answered(situation: Situation) -> Card:
    """What is left of the question once it has been answered."""
    return Card(content=f"{_MARKS[situation]} {SITUATIONS[situation]}")


def hand_form(situation: Situation, answers: TurnAnswers) -> Form:
    names = Input(
        "cards",
        _("The five cards that you turned up"),
        "paragraph",
        description=_("One a line, or with commas. Part of a name will do."),
        max_length=LONGEST,
    )
    return Form(_("The AI's turn {turn}", turn=answers.turn), "solo.named", [names], (situation, *_args(answers)))
