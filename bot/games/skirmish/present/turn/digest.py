"""The public cards of a kept turn: what has just happened and what comes next, and its rules."""

from dataclasses import replace

from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.turn_steps import BY_HAND, REMATCH, RENUMBERED
from bot.games.skirmish.present.squads.applied import story_text
from bot.games.skirmish.present.squads.status import join_buttons, started_line
from bot.games.skirmish.present.squads.words import footnotes
from bot.games.skirmish.present.turn import hints, pictures, scenario, the_bot, waiting
from bot.games.skirmish.present.turn.lines import first_roll_lines, renumbering, story_lines, workings
from bot.games.skirmish.present.turn.sentences import stop_reason, tested_for
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.turn.needs import awaits_a_player, edition_of, is_kept, need_of, round_of
from bot.games.skirmish.rules.turn.state import EDITION, Numbers
from bot.games.skirmish.rules.turn.verbs import NUMBERS, numbers_in
from bot.i18n import Domain
from bot.markup import clip
from bot.play.game import Game
from bot.present.card import Button, Card, Field, Question, Tone
from bot.present.paging import Page, chunks
from bot.store.records import Event

_ = Domain("digest")

_STORY_ROOM = 3000
_PAGE_ROOM = 1800
_ENTRY = _.lazy("entry {n}")


def _footnotes(event: Event) -> list[str]:
    beats = event.data["beats"]
    notes = [_("The turn, its distances and its shots are our rulings: see `/squad rules`.")]
    if any("measured" in beat for beat in beats):
        notes.append(_("The map gives a shot's range and cover. A stated cover counts only if it is more."))
    shots = (beat["roll"]["request"] for beat in beats if tested_for(beat) == "hit")
    if event.data.get("no_map") and any(each.get("cover") is None for each in shots):
        notes.append(_("With no map, a shot that states neither has no cover and its weapon's first range."))
    rulings = [note for beat in beats for note in beat.get("roll", {}).get("applied", {}).get("notes", ())]
    return [*footnotes(notes), *story_text({"notes": rulings}, _PAGE_ROOM).splitlines()]


def is_digest_of(event: Event, footer: str) -> bool:
    """Whether a message with this footer is the entry's digest, in whichever language."""
    return footer.partition(" · ")[0] in _ENTRY.format(n=event.seq).everywhere()


def _call(game: Game, event: Event) -> str:
    """Who is awaited and, if their orders stopped for them, why."""
    skirmish = game.state_of(SKIRMISH)
    stops = [beat for beat in event.data["beats"][-1:] if beat["beat"] == "stopped"]
    why = [stop_reason(beat) for beat in stops if beat["side"] == need_of(skirmish).side]
    return " ".join([waiting.need_line(skirmish), *why])


def _opening(skirmish: Skirmish, event: Event) -> list[str]:
    """The title has the scenario and the turn, and the call says who has the initiative unless their seat is free."""
    need = need_of(skirmish)
    return [] if need.what == "first" and not awaits_a_player(skirmish, need.side) else first_roll_lines(event)


def digest_card(game: Game, event: Event, actor_id: int) -> Card:
    """It calls whoever is awaited and, in a new game, the opponent."""
    skirmish, begins = game.state_of(SKIRMISH), "scenario" in event.data
    told_in_full = _opening(skirmish, event) if begins else story_lines(event, stop=not game.running)
    story, *rest = chunks(told_in_full, _STORY_ROOM) or [[]]
    story += [_("… the rest is under **Details**.")] * bool(rest)
    more = [Button(_("Details"), "turn.details", (event.seq, 0), emoji="🎲"), *pictures.whole_table_buttons(game)]
    more += the_bot.digest_buttons(skirmish, event)
    title, entry = f"⚔️ {waiting.turn_title(skirmish, event.data['turn'])}", str(_ENTRY.format(n=event.seq))
    card = Card(title, "\n".join(story), footer=entry, picture=pictures.digest_picture(game), rows=[more])
    if not game.running:
        return card
    told = any(beat["beat"] == "declared" for beat in event.data["beats"])
    called = [user for user in (game.players if begins else game.awaited) if user != actor_id]
    above = not begins and skirmish.player(need_of(skirmish).side) in called
    call = _call(game, event)
    return replace(
        card,
        text="\n".join([*story, *waiting.waiting_lines(game, call="" if above else call, told=told)]),
        fields=[Field(_("Objective"), line) for line in scenario.goal_lines(skirmish) if begins],
        rows=waiting.waiting_rows(skirmish, *join_buttons(skirmish), *more),
        content=started_line(game, actor_id) if begins else call * above,
        ping=called,
        hints=hints.digest_hints(skirmish, event),
    )


def sent_card(game: Game, event: Event) -> Card:
    """For orders that have yet to be used. Whoever is awaited has been called already."""
    skirmish = game.state_of(SKIRMISH)
    return Card(
        text="\n".join([*story_lines(event), *waiting.waiting_lines(game)]), rows=waiting.waiting_rows(skirmish)
    )


def details_card(event: Event, number: int) -> Card:
    """Everything that happened, in order and with every die, and then the footnotes."""
    told = (*workings(event), "\n".join(_footnotes(event)))
    page = Page.among(chunks([clip(each, _STORY_ROOM) + "\n" * ("\n" in each) for each in told], _PAGE_ROOM), number)
    turning = [
        Button(_("Earlier"), "turn.details", (event.seq, page.number - 1), emoji="◀️", disabled=not page.number),
        Button(_("Later"), "turn.details", (event.seq, page.number + 1), "primary", "▶️", page.number == page.count - 1),
    ]
    title = "🎲 " + _("The dice of entry {n}", n=event.seq)
    return Card(
        title, "\n".join(page.items), Tone.INFO, footer=page.label, rows=[turning] * (page.count > 1), in_full=True
    )


def rules_card(skirmish: Skirmish | None) -> Card:
    now = round_of(skirmish) if skirmish else None
    numbers = now.numbers if now else Numbers()
    shown = [
        key for key in numbers_in(edition_of(skirmish) if skirmish else EDITION) if key != "turns" or numbers.turns
    ]
    text = _(
        "The sheet leaves the turn to the rulebook, so all this is ours. After initiative the sides alternate, and "
        "each unit acts once a turn. A reaction uses up its unit's action, and priority sets the order. "
        "To change a number, use `/squad rules number:… value:…`."
    )
    lines = "\n".join(f"{NUMBERS[key][0]}: **{getattr(numbers, key)}**" for key in shown)
    by_hand = skirmish and is_kept(skirmish) and not skirmish.finished
    rows = [[waiting.by_hand_button()]] if by_hand else []
    return Card("📏 " + _("The turn's rules"), text, Tone.INFO, [Field(_("Numbers"), lines)], rows=rows)


QUESTIONS = {
    RENUMBERED: lambda _game, request: Question(
        _("Change this number?"), renumbering(request.data), _("Agree to change it"), _("Leave it")
    ),
    BY_HAND: lambda _game, _request: Question(
        _("Keep the turn by hand from now on?"),
        _("You would use `/roll` and `/game pass`. Orders lapse, and the bot no longer judges a scenario."),
        _("Agree to change it"),
        _("Leave it"),
    ),
    REMATCH: lambda _game, _request: Question(
        _("A rematch?"), _("This game closes, and you change sides."), _("Play again"), _("Not now")
    ),
}
