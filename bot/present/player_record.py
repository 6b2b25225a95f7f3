"""A player's record, and a head-to-head."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from bot.i18n import Domain
from bot.markup import mention
from bot.play.player_record import Played
from bot.play.report import reporter_of
from bot.present.card import Card, Field, Tone
from bot.present.paging import fields
from bot.present.wording import capital, moment
from bot.store.records import Outcome

_ = Domain("report")

LATEST, RIVALS = 5, 5

Scope = Literal["own", "server", "shared"]
"""Which games the reader is shown: all, those in channels that they see here, or only those that they played in."""


def _tally(games: Iterable[Played]) -> str:
    counts = Counter(each.outcome for each in games)
    said = [
        _.ngettext("{n} win", "{n} wins", counts[Outcome.WON]),
        _.ngettext("{n} loss", "{n} losses", counts[Outcome.LOST]),
    ]
    return ", ".join([*said, _.ngettext("{n} draw", "{n} draws", n)] if (n := counts[Outcome.DRAWN]) else said)


def _kind(game: Played) -> str:
    return capital(reporter_of(game.stored.kind).name)


def _opponent(game: Played) -> str:
    if game.opponent:
        return mention(game.opponent)
    return _("the AI") if game.against == "bot" else _("an unconfirmed opponent")


def _grouped(games: Iterable[Played], name: Callable[[Played], str]) -> list[str]:
    """The most played first."""
    groups = defaultdict(list)
    for each in games:
        groups[name(each)].append(each)
    return [f"{key}: {_tally(group)}" for key, group in sorted(groups.items(), key=lambda item: -len(item[1]))]


def _line(game: Played) -> str:
    outcome = {Outcome.WON: _("Win"), Outcome.LOST: _("Loss"), Outcome.DRAWN: _("Draw")}[game.outcome]
    score = " {}–{}".format(*game.points) if game.points else ""
    said = _("{result} against {opponent}", result=f"**{outcome}{score}**", opponent=_opponent(game))
    return " · ".join(
        [said, _kind(game), moment(game.stored.finished_at, "d"), *[_("imported")] * game.stored.imported]
    )


def _footer(scope: Scope, *, cut: bool) -> str:
    said = {
        "own": _("Your games in every server and chat."),
        "server": _("Only games against you, and games in channels of this server that you can see."),
        "shared": _("Only games against you. Ask in a server for those played there."),
    }[scope]
    return f"{said} " + _("Games in the oldest threads are left out.") if cut else said


def _details(games: Sequence[Played]) -> list[Field]:
    latest = map(_line, games[: -LATEST - 1 : -1])
    return [*fields(_("By game"), _grouped(games, _kind)), *fields(_("Latest"), latest)] if games else []


def record_card(player: int, games: Sequence[Played], scope: Scope, *, cut: bool) -> Card:
    """`cut` if there were too many channels to look at."""
    people, bots = ([each for each in games if (each.against == "bot") is wanted] for wanted in (False, True))
    lines = [mention(player)]
    lines += [_("Against people: **{tally}**", tally=_tally(people))] * bool(people)
    lines += [_("Against the bot: **{tally}**", tally=_tally(bots))] * bool(bots)
    if not games:
        lines.append(_("No finished games yet. `/play` starts one."))
    parts = _details(games)
    if rivals := _grouped((each for each in games if each.against in ("person", "bot")), _opponent):
        parts[-1:-1] = fields(_("Most played"), rivals[:RIVALS])
    return Card("🎖️ " + _("Record"), "\n".join(lines), Tone.INFO, parts, footer=_footer(scope, cut=cut))


def head_to_head_card(player: int, opponent: int | None, games: Sequence[Played], scope: Scope, *, cut: bool) -> Card:
    """`opponent` is None for the bot, at any level and in any game."""
    names = _(
        "{player} against {opponent}", player=mention(player), opponent=mention(opponent) if opponent else _("the bot")
    )
    said = f"**{_tally(games)}**" if games else _("No finished games yet. `/play` starts one.")
    parts = _details(games)
    if games and opponent is None:
        parts[-1:-1] = fields(_("By opponent"), _grouped(games, _opponent))
    return Card("⚔️ " + _("Head to head"), f"{names}\n{said}", Tone.INFO, parts, footer=_footer(scope, cut=cut))
