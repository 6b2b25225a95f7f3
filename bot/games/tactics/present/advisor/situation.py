"""The private question before an attitude roll: how do things stand on the table?"""

from collections.abc import Mapping
from dataclasses import replace

from bot.games.tactics.play.turn_answers import TurnAnswers
from bot.games.tactics.present.names import SITUATIONS
from bot.games.tactics.rules.advisor.state import MAX_EXTRA_AP, AdvisedGame, Draw
from bot.games.tactics.rules.attitude import MODIFIERS, Ai, Situation
from bot.games.tactics.rules.cards import Role
from bot.games.tactics.rules.lookup import LONGEST
from bot.i18n import Domain, Text
from bot.present.card import Args, Button, Card, Form, Input, Menu, Option, Row
from bot.present.wording import signed

_ = Domain("solo")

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
