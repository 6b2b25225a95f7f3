"""An organiser's post of a round's mission, and the list of those that are yet to go out."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from bot.games.missions.play.posts import Post
from bot.games.missions.present.briefs import brief_card, heading
from bot.games.missions.rules import special
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.mission import TYPE_NAMES, Mission
from bot.i18n import Domain, language, number
from bot.markup import clip, mention, plain, plain_lines
from bot.present.card import Button, Card, Field, Menu, Option, Tone
from bot.present.wording import moment
from bot.store.records import Timer

_ = Domain("missions")


def _when(at: datetime | int) -> str:
    return f"{moment(at, 'F')} ({moment(at)})"


def _terms(post: Post) -> list[Field]:
    fields = []
    if post.points:
        points = number(post.points)
        if MISSIONS[post.mission].uses(special.OVERWHELMING_FORCE.key):
            more = number(int(post.points * special.OVERWHELMING_SHARE))
            points = _("Defender {points}, attacker {more}", points=points, more=more)
        fields.append(Field(_("Points"), points, inline=True))
    if post.deadline:
        fields.append(Field(_("Play by"), _when(post.deadline), inline=True))
    return fields


def post_card(post: Post) -> Card:
    mission = MISSIONS[post.mission]
    card = brief_card(mission, fixed=post.language is not None)
    if post.title:
        card = replace(card, title=plain(post.title), author=f"{heading(mission)} · {TYPE_NAMES[mission.kind]}")
    start = Button(_("Start a table"), "mission.new-table", (mission.key,), "success", "🎲")
    return replace(
        card,
        text="\n\n".join(filter(None, [plain_lines(post.notes), card.text])),
        fields=[*_terms(post), *card.fields],
        rows=[[start], *card.rows],
        ping_roles=[post.role] if post.role else [],
    )


def posted_card(post: Post, link: str, zone: str) -> Card:
    return Card("✅ " + _("Posted"), f"{plain(post.name)}\n{link}", Tone.GOOD, _terms(post), footer=_zone_note(zone))


def scheduled_card(timer: Timer, zone: str) -> Card:
    post = Post(**timer.data)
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


def preview_card(post: Post) -> Card:
    return replace(post_card(post), content=_("A preview that only you can see:"), rows=(), ping_roles=())


def waiting_card(timers: Sequence[Timer], notice: str = "") -> Card:
    """Scheduled posts, the soonest first. Those that could not go out say why."""
    if not timers:
        return Card(_("Scheduled posts"), _("None is waiting. `/mission post` with a time makes one."), content=notice)
    lines, options, failures = [], [], []
    for position, timer in enumerate(timers, 1):
        post = Post(**timer.data)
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


def table_ready_card(thread_id: int) -> Card:
    text = _("Go to {thread}, and have your opponent take the other seat there.", thread=f"<#{thread_id}>")
    return Card("✅ " + _("Your table is ready"), text, Tone.GOOD)


def already_started_card(mission: Mission, post_id: int, thread_id: int) -> Card:
    another = Button(_("Start another"), "mission.new-table", (mission.key, post_id, thread_id))
    return Card(_("You already have a table for this post"), f"<#{thread_id}>", Tone.INFO, rows=[[another]])
