"""Finding a rival: a challenge and its answers, and a server's free seats."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.i18n import Domain
from bot.markup import mention, plain
from bot.play.challenges import Challenge
from bot.play.declarations import load_games
from bot.play.game import Game
from bot.play.lobby import Contest, NewTable
from bot.present.card import Button, Card, Form, Input, Location, Menu, Option, Row, Tone
from bot.present.lobby import back_button, challenge_button, game_link
from bot.present.paging import paged
from bot.present.views import status
from bot.present.wording import moment

_ = Domain("lobby")

SEATS_A_PAGE = 5


@dataclass(frozen=True, slots=True)
class FreeSeat:
    game: Game
    contest: Contest
    location: Location


def scenarios_card(scenarios: Mapping[str, Callable[[], Sequence[Option]]], turned: str = "", page: int = 0) -> Card:
    """A menu for each contest. That of `turned` shows this page."""
    contests = load_games().contests
    rows: list[Row] = [
        Menu(
            f"{contests[key].emoji} {contests[key].name}…",
            "play.scenario",
            paged(listed(), page * (key == turned)),
            (key,),
        )
        for key, listed in scenarios.items()
    ]
    text = _("Pick what to play, and then whom. Name nobody, and the seat is free for whoever comes first.")
    return Card("🤝 " + _("Challenge someone"), text, Tone.INFO, rows=[*rows, [back_button()]])


def rival_form(contest: str, scenario: str) -> Form:
    hint = _("Leave it empty to offer the seat to anyone")
    rival = Input("rival", _("Your rival"), "member", required=False, description=hint)
    return Form(_("Challenge someone"), "play.rival", [rival], (contest, scenario))


def _terms(challenge: Challenge, table: NewTable) -> Card:
    contest = load_games().contests[challenge.contest]
    return Card(f"{contest.emoji} {plain(str(table.name))}", tone=Tone.INFO, author=str(contest.name))


def _names(challenge: Challenge) -> dict[str, str]:
    return {"challenger": mention(challenge.challenger), "rival": mention(challenge.rival)}


def challenge_card(challenge: Challenge, table: NewTable) -> Card:
    args = (challenge.challenger, challenge.rival, challenge.stamp)
    buttons = [
        Button(_("Accept"), "play.accept", args, "success", "⚔️"),
        Button(_("Decline"), "play.decline", args),
        Button(_("Withdraw"), "play.withdraw", args),
    ]
    return replace(
        _terms(challenge, table),
        text=_("The game starts as soon as you accept. Open until {date}.", date=moment(challenge.lapses, "D")),
        content=_("{rival}, {challenger} challenges you.", **_names(challenge)),
        ping=[challenge.rival],
        rows=[buttons],
    )


def accepted_card(challenge: Challenge, thread: Location | None) -> Card:
    """It takes the challenge's place."""
    said = "⚔️ " + _("{rival} has accepted the challenge of {challenger}.", **_names(challenge))
    return Card(content=said, rows=[[game_link(thread)]] if thread else [])


def with_acceptance(card: Card, challenge: Challenge) -> Card:
    """The game's first card, which calls the challenger."""
    said = _("{challenger}, {rival} accepts your challenge.", **_names(challenge))
    return replace(card, content=f"{said}\n{card.content}".strip(), ping=[challenge.challenger])


def declined_card(challenge: Challenge) -> Card:
    said = _("{challenger}, {rival} declines your challenge.", **_names(challenge))
    return Card(content=said, ping=[challenge.challenger], rows=[[challenge_button()]])


def withdrawn_card(challenge: Challenge) -> Card:
    return Card(content=_("{challenger} has withdrawn the challenge to {rival}.", **_names(challenge)))


def with_free_seat(card: Card, user_id: int) -> Card:
    """The first card of a game that anyone may join."""
    said = _("{player} is looking for a rival. The other seat is free for anyone.", player=mention(user_id))
    return replace(card, content=f"{said}\n{card.content}".strip())


def _seat_line(number: int, seat: FreeSeat, user_id: int) -> str:
    game = seat.game
    who = _("yours") if user_id in game.players else mention(game.players[0])
    title = f"{seat.contest.emoji} **{plain(seat.contest.title(game))}**"
    link = "[" + _("See the table") + f"]({seat.location.url})"
    parts = [title, who, plain(seat.location.name), moment(game.updated_at), link]
    return f"{number}. " + " · ".join(filter(None, parts))


def seats_card(seats: Sequence[FreeSeat], user_id: int, page: int) -> Card:
    """`seats` reach past this page, if there is another."""
    first = page * SEATS_A_PAGE if page * SEATS_A_PAGE < len(seats) else 0
    shown = list(enumerate(seats, 1))[first : first + SEATS_A_PAGE]
    joins = [
        Button(_("Join {number}", number=number), "play.join", (seat.game.channel_id, seat.game.id), "success")
        for number, seat in shown
        if user_id not in seat.game.players
    ]
    more = [Button(_("More…"), "play.seats", (first // SEATS_A_PAGE + 1,))] * (len(seats) > first + SEATS_A_PAGE)
    text = "\n".join(_seat_line(number, seat, user_id) for number, seat in shown)
    return Card(
        "🪑 " + _("Open games"),
        text or _("No seat is free just now. **Challenge someone**, or offer a seat to anyone from there."),
        Tone.INFO,
        rows=[joins, [*more, challenge_button(), back_button()]],
    )


def seated_card(game: Game, user_id: int) -> Card:
    """For the table, once somebody has joined it from the list."""
    card, host = status(game), next(each for each in game.players if each != user_id)
    said = _("{host}, {player} has taken the free seat.", host=mention(host), player=mention(user_id))
    return replace(card, content=f"{said}\n{card.content}".strip(), ping=[host])


def joined_card(location: Location) -> Card:
    return Card(content="✅ " + _("The seat is yours."), rows=[[game_link(location)]])
