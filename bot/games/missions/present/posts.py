"""An organiser's post of a round's mission, and the list of those that are yet to go out."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from bot.games.missions.play.posts import MissionPost, SentPost
from bot.games.missions.present.briefs import brief_card, type_line
from bot.games.missions.present.table.words import heading
from bot.games.missions.rules import special
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.table.state import Terms
from bot.i18n import Domain, language, number
from bot.markup import clip, mention, plain, plain_with_links
from bot.present.card import Button, Card, Field, Link, Location, Menu, Option, Tone
from bot.present.lobby import game_link
from bot.present.wording import moment
from bot.store.records import Timer

_ = Domain("missions")


def _when(at: datetime | int) -> str:
    return f"{moment(at, 'F')} ({moment(at)})"


def term_fields(mission: Mission, terms: Terms) -> list[Field]:
    fields = []
    if terms.points:
        points = number(terms.points)
        if mission.uses(special.OVERWHELMING_FORCE.key):
            more = number(int(terms.points * special.OVERWHELMING_SHARE))
            points = _("Defender {points}, attacker {more}", points=points, more=more)
        fields.append(Field(_("Points"), points, inline=True))
    if terms.deadline:
        fields.append(Field(_("Play by"), _when(terms.deadline), inline=True))
    return fields


def _terms(post: MissionPost) -> list[Field]:
    terrain = [Field(_("Terrain"), plain(layout.title), inline=True)] if (layout := post.layout) else []
    return [*term_fields(post.rules, post.terms), *terrain]


def deadline_warning(terms: Terms, now: datetime) -> str:
    """Empty until the deadline."""
    if not (terms.deadline and terms.overdue(now.timestamp())):
        return ""
    return "⚠️ " + _(
        "The deadline passed {ago}. Ask the organiser whether this game counts.", ago=moment(terms.deadline)
    )


def post_card(post: MissionPost) -> Card:
    mission = post.rules
    card = brief_card(mission, fixed=post.language is not None)
    if post.title:
        card = replace(card, title=plain(post.title), author=f"{heading(mission)} · {type_line(mission)}")
    start = Button(_("Start a table"), "mission.new-table", (post.mission,), "success", "🎲")
    return replace(
        card,
        text="\n\n".join(filter(None, [plain_with_links(post.notes), card.text])),
        fields=[*_terms(post), *card.fields],
        rows=[[start], *card.rows],
        ping_roles=[post.role] if post.role else [],
    )


def opening_card(post: MissionPost, link: str) -> Card:
    """The first message of a table's thread: the post, without its ping or its offer of a table."""
    card = post_card(post)
    return replace(card, content="", rows=[*card.rows[1:], [Link(_("See the post"), link)]], ping_roles=())


def posted_card(post: MissionPost, link: str, zone: str) -> Card:
    return Card(
        "✅ " + _("Posted"),
        plain(post.name),
        Tone.GOOD,
        _terms(post),
        footer=_zone_note(zone),
        rows=[[Link(_("See the post"), link)]],
    )


def scheduled_card(timer: Timer, zone: str) -> Card:
    post = MissionPost(**timer.data)
    text = _(
        "{name} goes to {channel} on {time}. `/mission scheduled` lists what is waiting.",
        name=f"**{plain(post.name)}**",
        channel=f"<#{timer.channel_id}>",
        time=_when(timer.due_at),
    )
    ping = [Field(_("Pings"), f"<@&{post.role}>", inline=True)] if post.role else []
    buttons = [
        Button(_("Preview"), "mission.preview-post", (timer.key,)),
        Button(_("Cancel it"), "mission.cancel-post", (timer.key,), "danger"),
    ]
    fields = [*_terms(post), *ping]
    return Card("🕒 " + _("Scheduled"), text, Tone.GOOD, fields, footer=_zone_note(zone), rows=[buttons])


def _zone_note(zone: str) -> str:
    return _("Times were read in the zone {zone}, and are shown in yours.", zone=zone) if zone else ""


def preview_card(post: MissionPost) -> Card:
    return replace(post_card(post), content=_("A preview that only you can see:"), rows=(), ping_roles=())


def waiting_card(timers: Sequence[Timer], notice: str = "") -> Card:
    """Scheduled posts, the soonest first. Those that could not go out say why."""
    if not timers:
        return Card(_("Scheduled posts"), _("None is waiting. `/mission post` with a time makes one."), content=notice)
    lines, options, failures = [], [], []
    for position, timer in enumerate(timers, 1):
        post = MissionPost(**timer.data)
        when = "⚠️ " + _("not sent") if post.failure else moment(timer.due_at, "f")
        name = plain(clip(post.name, 36))
        lines.append(f"{position}. **{name}** · <#{timer.channel_id}> · {when} · {mention(timer.user_id or 0)}")
        options.append(Option(clip(f"{position}. {post.name}", 100), timer.key))
        if post.failure:
            failures.append(Field(_("Why number {n} was not sent", n=position), clip(post.failure[language()], 300)))
    menu = Menu(_("Cancel a post"), "mission.cancel-post", options)
    return Card(_("Scheduled posts"), "\n".join(lines), fields=failures[:5], content=notice, rows=[menu])


def failure_card(organiser: int) -> Card:
    said = _(
        "{organiser}, a mission post that you scheduled could not go out. `/mission scheduled` says why.",
        organiser=mention(organiser),
    )
    return Card(content=f"⚠️ {said}", ping=[organiser])


def table_ready_card(thread: Location) -> Card:
    text = _("Go to {thread}, and have your opponent take the other seat there.", thread=f"<#{thread.channel_id}>")
    return Card("✅ " + _("Your table is ready"), text, Tone.GOOD, rows=[[game_link(thread)]])


def joined_card(thread: Location) -> Card:
    return Card("✅ " + _("Your table is ready"), f"<#{thread.channel_id}>", Tone.GOOD, rows=[[game_link(thread)]])


def already_started_card(mission: str, post_id: int, thread: Location) -> Card:
    another = Button(_("Start another"), "mission.new-table", (mission, post_id, thread.channel_id))
    return Card(
        _("You already have a table for this post"),
        f"<#{thread.channel_id}>",
        Tone.INFO,
        rows=[[game_link(thread), another]],
    )


def start_question(sent: SentPost, waiting: Sequence[tuple[int, int, str]], besides: int, now: datetime) -> Card:
    """Before a new table, past the deadline or while others have a free seat: each a thread, its player and name."""
    key, late = sent.post.mission, deadline_warning(sent.post.terms, now)
    lines = [f"{mention(user)} · <#{thread}>" for thread, user, _name in waiting]
    asked = [_("These players are waiting for an opponent. If one is yours, join their table."), *lines]
    options = [Option(clip(name, 100), str(thread)) for thread, _user, name in waiting]
    menu = [Menu(_("Join your opponent's table"), "mission.join-table", options, (key, sent.post_id))]
    start = Button(_("Start a new table"), "mission.new-table", (key, sent.post_id, besides, 1))
    return Card(
        _("Who do you play against?") if waiting else _("Start a table after the deadline?"),
        "\n\n".join(filter(None, [late, "\n".join(asked) if waiting else ""])),
        Tone.WARNING if late else Tone.INFO,
        rows=[*(menu if waiting else []), [start]],
    )
