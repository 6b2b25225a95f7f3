"""A result that one player claims: its card, its place on the status, and the call for a ruling."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.i18n import Domain, Listed
from bot.markup import mention
from bot.play.declarations import Claimable, load_games
from bot.play.game import RESULT, Game, ResultClaim
from bot.play.kinds import KINDS
from bot.play.results import ending_in, record_claimed
from bot.present.card import Button, Card, Field, Tone
from bot.present.ending import sides_of, winner_line
from bot.present.paging import with_row
from bot.present.wording import moment

_ = Domain("record")


@dataclass(frozen=True, slots=True)
class Referees:
    """Who is called to rule on a dispute. There may be nobody."""

    users: Sequence[int] = ()
    roles: Sequence[int] = ()

    def call(self) -> str:
        if called := [*map(mention, self.users), *(f"<@&{role}>" for role in self.roles)]:
            return _("{organisers}: this needs a ruling by an organiser who is not playing.", organisers=Listed(called))
        return _("An organiser who is not playing can rule: anyone else with Manage Events or Manage Server.")


def _recorded(game: Game, claim: ResultClaim) -> str:
    ending = ending_in(claim.data)
    facts = load_games().claim_facts.get(KINDS[game.kind])
    return "\n".join(
        [winner_line(sides_of(game), ending.winner, ending.points), *(facts(game, ending) if facts else ())]
    )


def claimable(claim: ResultClaim) -> Claimable:
    return Claimable(_recorded, record_claimed) if claim.matter == RESULT else load_games().claims[claim.matter]


def _title(claim: ResultClaim) -> str:
    return "⚖️ " + _("A disputed result") if claim.disputed else "🏁 " + _("A claimed result")


def _text(game: Game, claim: ResultClaim) -> str:
    said = _("Claimed by {user}. It counts nowhere until it is confirmed.", user=mention(claim.asker))
    return f"{claimable(claim).text(game, claim)}\n{said}"


def _buttons(claim: ResultClaim) -> list[Button]:
    key = (claim.key,)
    dispute = [] if claim.disputed else [Button(_("Dispute"), "claim.dispute", key, "danger")]
    return [
        Button(_("Confirm"), "claim.confirm", key, "success"),
        *dispute,
        Button(_("Drop the claim"), "claim.drop", key),
    ]


def _card(game: Game, claim: ResultClaim, news: str, ping: Sequence[int], more: str = "") -> Card:
    text = f"{_text(game, claim)}\n{more}".strip()
    return Card(_title(claim), text, Tone.WARNING, content=news, ping=ping, rows=[_buttons(claim)])


def claim_card(game: Game, claim: ResultClaim, stands: datetime | None) -> Card:
    others = game.answering(claim)
    news = _(
        "{opponent}, {user} claims this result. Confirm it or dispute it.",
        opponent=Listed(map(mention, others), "or"),
        user=mention(claim.asker),
    )
    if stands:
        return _card(game, claim, news, others, _("With no answer it stands on {date}.", date=moment(stands, "D")))
    return _card(game, claim, news, others, _("With no answer it goes to an organiser."))


def ruling_card(game: Game, claim: ResultClaim, referees: Referees, disputer: int | None) -> Card:
    """`disputer` is None for a claim that has had no answer."""
    if disputer:
        news = _("{user} disputes the result.", user=mention(disputer))
    else:
        news = _("{user} has not answered this claim.", user=Listed(map(mention, game.answering(claim))))
    how = _("To rule: **Confirm** it, **Drop the claim**, or enter another result with `/game result`.")
    ping = [*referees.users, *(user for user in game.players if user != disputer)]
    return replace(_card(game, claim, f"{news} {referees.call()}", ping, how), ping_roles=referees.roles)


def dropped_card(game: Game, claim: ResultClaim, user_id: int) -> Card:
    said = _("{user} dropped the claim of {claimant}.", user=mention(user_id), claimant=mention(claim.asker))
    if user_id == claim.asker:
        said = _("{user} withdraws their claim.", user=mention(user_id))
    return Card(content=said, ping=[user for user in game.players if user != user_id])


def with_claim(card: Card, game: Game) -> Card:
    """A status card with the game's claim, if any, and its buttons."""
    if (claim := game.claim) is None:
        return card
    return with_row(replace(card, fields=[Field(_title(claim), _text(game, claim)), *card.fields]), _buttons(claim))
