"""Who won any game, in words, and the questions that lead to a result."""

from collections.abc import Sequence

from bot.engine.rules import SEATS
from bot.i18n import Domain
from bot.markup import clip, mention, plain
from bot.play.game import Game
from bot.play.kinds import KINDS
from bot.play.results import ending_in
from bot.present.card import Button, Card, Tone
from bot.rules.ending import Ending
from bot.store.records import Event

_ = Domain("record")

DRAW = 2
"""In place of the winner's seat, in a button."""


def _numbered(seat: int) -> str:
    return _("Side {n}", n=seat + 1)


def _side_label(game: Game, seat: int) -> str:
    names = KINDS[game.kind].side_names(game.state)
    return clip(names[seat], 40) if names else _numbered(seat)


def _sides(users: Sequence[int | None], labels: Sequence[str]) -> list[str]:
    """Each side by its player or, if one person runs both, by its label."""
    if len(users) == 1:
        return [mention(users[0] or 0), _("the AI")]
    if all(users) and users[0] != users[1]:
        return [mention(user or 0) for user in users]
    return [plain(label) for label in labels]


def sides_of(game: Game) -> list[str]:
    return _sides(game.seats, [_side_label(game, seat) for seat in SEATS])


def winner_line(sides: Sequence[str], winner: int | None, points: tuple[int, int] | None = None) -> str:
    said = "🤝 **" + _("Draw") + "**" if winner is None else "🏆 **" + _("Winner: {side}", side=sides[winner]) + "**"
    if points is None:
        return said
    if winner is None and points[0] != points[1]:
        return f"{said} · {sides[0]} {points[0]}–{points[1]} {sides[1]}"
    return "{} · {}–{}".format(said, *(points[::-1] if winner else points))


def verdict(sides: Sequence[str], ending: Ending) -> str:
    why = {
        "conceded": _("Conceded by {side}.", side=sides[ending.winner == 0]),
        "recorded": _("Recorded with `/game result`."),
        "objective": _("Decided by the objective."),
        "turn-limit": _("Decided at the turn limit."),
    }
    return f"{winner_line(sides, ending.winner, ending.points)}\n{why[ending.why]}"


def describe_ending(event: Event) -> str:
    said = verdict(_sides(event.data["users"], [*map(_numbered, SEATS)]), ending_in(event.data))
    if asker := event.data.get("asker_user"):
        return f"{said} " + _("Agreed at the request of {user}.", user=mention(asker))
    return said


def concede_question(game: Game, seats: Sequence[int]) -> Card:
    if len(seats) == 1:
        text = _("The win goes to {side}.", side=sides_of(game)[1 - seats[0]])
        labels = [_("Concede")]
    else:
        text = _("You run both sides. Which one gives up?")
        labels = [_("Concede: {side}", side=_side_label(game, seat)) for seat in seats]
    buttons = [Button(label, "game.concede", (seat,), "danger") for label, seat in zip(labels, seats, strict=True)]
    return Card(
        "🏳️ " + _("Concede this game?"), text, Tone.WARNING, rows=[[*buttons, Button(_("Keep playing"), "dismiss")]]
    )


def winner_question(game: Game, user_id: int, points: Sequence[int]) -> Card:
    own = [seat for seat, user in enumerate(game.seats) if user == user_id]
    legend: list[str] = []
    if len(game.seats) == 1:
        labels = [_("I won") if own else _("The player won"), _("The AI won")]
    elif len(own) == 1 and all(game.seats):
        labels = [_("I won") if seat in own else _("My opponent won") for seat in SEATS]
    else:
        names = [_side_label(game, seat) for seat in SEATS]
        labels = [_("Winner: {side}", side=name) for name in names]
        legend = [f"**{plain(name)}** · {mention(user)}" for name, user in zip(names, game.seats, strict=True) if user]
    buttons = [Button(label, "game.result", (seat, *points)) for seat, label in enumerate([*labels, _("Draw")])]
    return Card("🏁 " + _("Who won?"), "\n".join(legend), Tone.INFO, rows=[buttons])
