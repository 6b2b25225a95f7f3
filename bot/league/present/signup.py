"""The sign-up post, and the cards of entries, lists and settings."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from bot.i18n import Domain, number
from bot.league.play.leagues import League
from bot.league.present import words
from bot.league.rules.entries import open_match, require_entrant
from bot.league.rules.season import MAX_CLUB, Entrant, Season
from bot.league.rules.sides import SIDES
from bot.markup import clip, mention, plain
from bot.play.declarations import SecretFile
from bot.play.game import Game
from bot.present.card import Button, Card, Field, File, Form, Input, Location, Menu, Option, Tone
from bot.present.hashes import with_hashes
from bot.present.lobby import game_link
from bot.present.paging import page_of
from bot.present.views import status
from bot.rules.dice.source import fingerprint

_ = Domain("league")

_PLAYERS_A_PAGE = 25
_NAMED_ON_POST = 40

EITHER_SIDE = len(SIDES)
"""On a button, in place of a side."""


def _sides(league: League, but: int | None = None) -> list[Button]:
    return [
        Button(_("Join {side}", side=name), "league.side", (league.id, side), "success", words.SIDE_MARKS[side])
        for side, name in enumerate(league.season.sides)
        if side != but
    ]


def _ways_in(league: League) -> list[Button]:
    if league.season.sides:
        return [*_sides(league), Button(_("Join either side"), "league.side", (league.id, EITHER_SIDE))]
    return [Button(_("Join"), "league.join", (league.id,), "success")]


def _names(entrants: Sequence[Entrant], most: int) -> str:
    named = [plain(clip(each.name, 20)) + " 🔒" * bool(each.seal) for each in entrants[:most]]
    return ", ".join([*named, *["…"] * (len(entrants) > most)])


def _roster(season: Season) -> str:
    if not season.sides:
        return _names(season.active, _NAMED_ON_POST)
    lines = []
    for side in (*SIDES, None):
        theirs = [each for each in season.active if each.side == side]
        if theirs or side is not None:
            name = _("Either side") if side is None else words.side_name(season, side)
            lines.append(f"**{name}** ({len(theirs)}) {_names(theirs, _NAMED_ON_POST // 2)}".strip())
    return "\n".join(lines)


def _hand_in(league: League) -> Button:
    return Button(_("Hand in list"), "league.list", (league.id,), "primary", "🔒")


def _players(league: League) -> Button:
    return Button(_("Players"), "league.players", (league.id, 0))


def _suggestions(league: League) -> list[Button]:
    on = league.season.suggestions
    label = _("Forbid suggested orders") if on else _("Allow suggested orders")
    offered = league.host.suggests and not league.season.ended_at
    return [Button(label, "league.suggestions", (league.id, int(not on)), emoji="💡")] * offered


def _terms(league: League) -> list[Field]:
    season = league.season
    length = _.ngettext("{n} round", "{n} rounds", season.planned)
    if not (season.length or season.rounds):
        length = _("as many rounds as the field needs")
    fields = [Field(_("Format"), f"{league.host.name}\n{words.SYSTEMS[season.system]} · {length}", inline=True)]
    if season.points:
        fields.append(Field(_("Points"), number(season.points), inline=True))
    if season.lists_by:
        fields.append(Field(_("Lists by"), words.when(season.lists_by), inline=True))
    if league.host.suggests:
        fields.append(
            Field(_("Suggested orders"), _("Allowed") if season.suggestions else _("Not allowed"), inline=True)
        )
    return [*fields, Field(_("Standings"), f"{words.RANKINGS[season.order]}. {words.bye_worth(season)}")]


def signup_card(league: League) -> Card:
    season, active = league.season, league.season.active
    if season.ended_at:
        text = _("This league has ended.")
    elif season.rounds:
        text = _("The league is under way. You can still join, and play from the next round.")
    else:
        text = _("Sign-up is open. Join, then hand in your list: it reaches each of your tables sealed.")
    count = _.ngettext("{n} player", "{n} players", len(active))
    controls = [
        _hand_in(league),
        _players(league),
        Button(_("Leave"), "league.leave", (league.id,)),
    ]
    rows = [_ways_in(league), controls] if season.sides else [[*_ways_in(league), *controls]]
    card = Card(
        "🏆 " + plain(season.name),
        f"{text}\n\n**{count}**\n{_roster(season)}".strip(),
        fields=_terms(league),
        rows=[[words.standings_button(league)]] if season.ended_at else rows,
    )
    return with_hashes(card, Location(league.guild_id, league.channel_id), fingerprint=fingerprint(league.seed))


def founded_card(league: League) -> Card:
    return Card(
        "✅ " + _("Sign-up is open"),
        _("Once the players are in, pair the first round. You will see the pairings before anyone else does."),
        Tone.GOOD,
        rows=[[words.next_step(league), _players(league), *_suggestions(league)]],
    )


def settings_card(league: League, by: int | None) -> Card:
    """`by` has just changed them."""
    text = _("{organiser} has changed the league's settings.", organiser=mention(by)) if by else ""
    return Card("⚙️ " + plain(league.season.name), text, Tone.INFO, _terms(league), rows=[_suggestions(league)])


def _side_lines(season: Season, entrant: Entrant) -> list[str]:
    if not season.sides:
        return []
    if entrant.side is None:
        return [_("Choose a side before your first round, or I put you on the one that is short of players.")]
    said = _("You play for {side}.", side=f"**{words.side_name(season, entrant.side)}**")
    return [said if season.has_played(entrant.id) else f"{said} " + _("You can change until your first round.")]


def _other_sides(league: League, entrant: Entrant) -> list[Button]:
    if league.season.has_played(entrant.id):
        return []
    style: Literal["success", "secondary"] = "success" if entrant.side is None else "secondary"
    return [replace(each, style=style) for each in _sides(league, but=entrant.side)]


def joined_card(league: League, entrant: Entrant) -> Card:
    season = league.season
    lines = _side_lines(season, entrant)
    lines += [_("Club: {club}", club=plain(entrant.club))] if entrant.club else []
    if season.rounds and not season.has_played(entrant.id):
        lines.append(_("You play from round {n}, starting with no points.", n=len(season.rounds) + 1))
    lines.append(_("I will ping you when your table opens."))
    club = [] if season.rounds else [Button(_("Name my club"), "league.club", (league.id,))]
    return Card(
        "✅ " + _("You are in {league}", league=plain(season.name)),
        "\n".join(lines),
        Tone.GOOD,
        rows=[_other_sides(league, entrant), [*([] if entrant.seal else [_hand_in(league)]), *club]],
    )


def added_card(league: League, user_id: int) -> Card:
    text = _(
        "{player}, an organiser has entered you in {league}.", player=mention(user_id), league=_bold(league.season)
    )
    leave = Button(_("Leave"), "league.leave", (league.id,))
    entrant = require_entrant(league.season, user_id)
    text = " ".join([text, *_side_lines(league.season, entrant)])
    return Card(content=text, ping=[user_id], rows=[_other_sides(league, entrant), [_hand_in(league), leave]])


def invitation_card(league: League, user_id: int, organiser: int) -> Card:
    text = _(
        "{player}, {organiser} invites you to {league}. The next round is drawn already, so you must join it yourself.",
        player=mention(user_id),
        organiser=mention(organiser),
        league=_bold(league.season),
    )
    return Card(content=text, ping=[user_id], rows=[_ways_in(league)])


def _bold(season: Season) -> str:
    return f"**{plain(season.name)}**"


def club_form(league: League) -> Form:
    hint = _("Club-mates do not meet in round 1.")
    club = Input("club", _("Club"), required=False, description=hint, max_length=MAX_CLUB)
    return Form(_("Name my club"), "league.clubbed", [club], (league.id,))


def list_form(league: League) -> Form:
    inputs = [
        Input("text", _("Type or paste it"), "paragraph", required=False, max_length=4000),
        Input("file", _("Or attach it"), "file", required=False),
    ]
    return Form(_("Hand in list"), "league.listed", inputs, (league.id,))


def receipt_card(league: League, entrant: Entrant, notes: Sequence[str], thread: int | None, *, reached: bool) -> Card:
    """`thread` is the player's open table, which the list may have `reached`."""
    season = league.season
    until = _("You can replace it until round 1.") if not season.rounds else ""
    if season.lists_by:
        until = _("Lists close on {time}.", time=words.when(season.lists_by))
    text = _("Your next tables in {league} get it from me. No player can read it first.", league=_bold(season))
    lines = [f"{text} {until}".strip()]
    if reached:
        lines.append(_("It is at your open table too: {table}.", table=f"<#{thread}>"))
    elif thread:
        lines.append(_("Your open table has a list of yours, or cannot take one now: {table}.", table=f"<#{thread}>"))
    undecided = entrant.side is None and not entrant.dropped
    lines += _side_lines(season, entrant) * undecided
    rows = [_sides(league)] * undecided + [[game_link(Location(league.guild_id, thread))] if thread else []]
    return Card("🔒 " + _("Your list is sealed"), "\n".join([*lines, "", *notes]).strip(), Tone.GOOD, rows=rows)


def late_list_card(game: Game, user_id: int) -> Card:
    """The table's own card, which calls the opponent."""
    news = _("{player} has handed in their list, and it is now at this table.", player=mention(user_id))
    return replace(status(game), content=news, ping=[each for each in game.players if each != user_id])


def chase_card(league: League, users: Sequence[int]) -> Card:
    text = _("Your list is missing. Lists close on {time}.", time=words.when(league.season.lists_by or 0))
    return Card("⏰ " + plain(league.season.name), text, Tone.WARNING, rows=[[_hand_in(league)]], ping=users)


def players_card(league: League, page: int, *, organiser: bool, may_read: bool) -> Card:
    """Those whose list is missing come first."""
    season = league.season
    missing = sum(not each.seal for each in season.active)
    shown = page_of(sorted(season.active, key=lambda each: bool(each.seal)), page, _PLAYERS_A_PAGE)
    lines = [
        " · ".join(
            filter(
                None,
                [("🔒 " if each.seal else "❌ ") + words.mark(each) + plain(each.name), plain(clip(each.club, 24))],
            )
        )
        for each in shown.items
    ]
    head = _.ngettext("{n} list is missing (❌).", "{n} lists are missing (❌).", missing)
    if not missing:
        head = _("Every list is in.") if season.active else _("Nobody has joined yet.")
    readable = [Option(each.name, str(each.id)) for each in shown.items if each.seal and may_read]
    return Card(
        _.ngettext("{n} player", "{n} players", len(season.active)),
        "\n".join([head, "", *lines]).strip(),
        author=season.name,
        footer="\n".join(filter(None, [words.sides_key(season), shown.label])),
        rows=[
            Menu(_("Read a list (you can then no longer enter)"), "league.read", readable, (league.id,)),
            [
                *([words.next_step(league)] if organiser and not season.ended_at else []),
                *words.more_button("league.players", (league.id,), shown.number, shown.count),
            ],
        ],
    )


def list_card(entrant: Entrant, file: SecretFile) -> Card:
    title = "🔓 " + _("List of {player}", player=plain(entrant.name))
    return Card(title, tone=Tone.INFO, files=[File(file.name or "list.txt", file.data)])


def drop_question(league: League, entrant: Entrant, *, own: bool) -> Card:
    title = _("Leave the league?") if own else _("Drop {player}?", player=plain(entrant.name))
    yes = Button(_("Leave") if own else _("Drop"), "league.drop", (league.id, entrant.id), "danger")
    text = _("Results so far stand, and no more rounds are paired. Joining again picks up from there.")
    return Card("⚠️ " + title, text, Tone.WARNING, rows=[[yes, Button(_("Cancel"), "dismiss")]])


def dropped_card(league: League, entrant: Entrant, by: int) -> Card:
    season, player = league.season, plain(entrant.name)
    if by == entrant.user:
        text = _("{player} has left the league.", player=player)
    else:
        text = _("{organiser} has dropped {player} from the league.", organiser=mention(by), player=player)
    if (unsettled := open_match(season, entrant.id)) is None:
        return Card(text=text, tone=Tone.INFO, author=season.name, ping=[entrant.user] * (by != entrant.user))
    round_, match = unsettled
    still = _("This game is still open, to finish or to forfeit: {game}.", game=words.versus(season, match))
    args = (league.id, round_.number, match.table, match.entrants.index(entrant.id))
    return Card(
        text=f"{text}\n{still}",
        tone=Tone.INFO,
        author=season.name,
        rows=[[Button(_("Forfeit"), "league.forfeit", args, "danger")]],
        ping=[user for user in season.users_at(match) if user != by],
    )
