"""The bot as a player: on the status, in the log, in its questions, and on its own cards."""

from collections.abc import Sequence
from dataclasses import replace

from bot.bots import BOT_IDS, BOT_NAMES, Level
from bot.games.skirmish.ai.reasons import worded
from bot.games.skirmish.play.bot_seat import SEATED, bot_side, invited_bot, with_bot_at
from bot.games.skirmish.play.bot_steps import INVITED, STAND_IN, SUGGEST, may_invite, may_stand_in
from bot.games.skirmish.play.bot_turn import Explained
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.turn_log import PLAYED
from bot.games.skirmish.present.squads import status
from bot.games.skirmish.present.turn import lines
from bot.games.skirmish.present.turn.the_bot import games_button, invite_button
from bot.games.skirmish.rules.map.movement import undeployed
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.turn.needs import round_of
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS, set_up
from bot.games.skirmish.rules.turn.verbs import VERBS
from bot.i18n import Domain
from bot.markup import clip, mention, plain
from bot.play.game import ConsentRequest, Game
from bot.present.card import MENU_SIZE, Button, Card, Field, Menu, Option, Question, Row, Tone
from bot.present.paging import fitting_rows
from bot.present.rulings import ruling
from bot.store.records import Event
from bot.tabletop.play.layouts import OURS

_ = Domain("seats")

OWN_SQUADS = "own"
"""Among the scenarios' keys in a menu."""
_OURS = ruling(
    _.lazy("The bot is ours, and no part of Operation Squad. It never sees your orders or the dice to come.")
)


def status_card(game: Game) -> Card:
    """The skirmish's status, with whatever the bot has to do with it."""
    skirmish = game.state_of(SKIRMISH)
    if (bot_id := invited_bot(skirmish)) and not skirmish.finished:
        return _setup_card(skirmish, status.status_card(replace(game, state=with_bot_at(skirmish, 1, bot_id))))
    card = status.status_card(game)
    if (side := bot_side(skirmish)) is not None:
        rows = [*card.rows, [games_button()]] if skirmish.finished else card.rows
        return replace(card, fields=[_mark(skirmish, side), *card.fields], rows=fitting_rows(rows))
    if may_stand_in(skirmish):
        return _with_button(card, Button(_("Let the bot play for me"), "bot.stand_in", emoji="🤖"))
    return _with_button(card, invite_button()) if may_invite(skirmish, skirmish.player(0)) else card


def _with_button(card: Card, button: Button) -> Card:
    """At the end of the last row of buttons."""
    last = max(place for place, row in enumerate(card.rows) if row and not isinstance(row, Menu))
    rows = [row if isinstance(row, Menu) or place != last else [*row, button] for place, row in enumerate(card.rows)]
    return replace(card, rows=fitting_rows(rows))


def sequels(game: Game) -> list[Button]:
    return [*status.rematch_buttons(game.state), *[games_button()] * (bot_side(game.state) is not None)]


def _mark(skirmish: Skirmish, side: int) -> Field:
    if leaver := round_of(skirmish).stood_in_for:
        text = _("The bot took over from {player}, so this game counts in no league.", player=mention(leaver))
    else:
        text = _("A game against the bot counts in no league.")
    return Field(mention(skirmish.player(side)), f"{text} {_OURS}")


def _ready_squads(side: int) -> list[Option]:
    """Each value has the side that would take the squad, the scenario, and the squad's side in that."""
    options = [
        Option(
            f"{squad.title} · {scenario.name}",
            f"{side}.{key}.{which}",
            _.ngettext("{n} unit", "{n} units", len(squad.units)),
        )
        for key, scenario in SCENARIOS.items()
        for which, squad in enumerate(set_up(scenario).squads)
    ]
    return options[:MENU_SIZE]


def _setup_card(skirmish: Skirmish, card: Card) -> Card:
    own, other = (bool(squad.units) for squad in skirmish.squads)
    steps = [
        (own, _("Your squad: pick one, or use `/squad import` or `/squad add`.")),
        (other, _("The bot's squad: pick one, or use those commands with `side:other`.")),
        (skirmish.tabletop, _("The map: pick one, or use `/map new`. Otherwise you fight in the village.")),
    ]
    text = [f"{'✅' if done else '▫️'} {step}" for done, step in steps]
    text.append(_("**Start** deploys whoever is not yet on the map. The last side with units in action wins."))
    buttons = [
        Button(_("Start"), "turn.go", style="success", emoji="⚔️", disabled=not (own and other)),
        Button(_("Import my squad"), "squad.lists", (0,)),
        Button(_("Import the bot's"), "squad.lists", (1,)),
        *[Button(_("Deploy"), "squad.deploy", emoji="🪖")] * bool(undeployed(skirmish, 0)),
    ]
    rows: list[Row] = [
        Menu(_("A ready squad for me…"), "bot.squad", _ready_squads(0), (0,)),
        Menu(_("A ready squad for the bot…"), "bot.squad", _ready_squads(1), (1,)),
        Menu(_("A map…"), "map.layout", [Option(str(name), key) for key, name in OURS.items()]),
        buttons,
    ]
    return replace(card, text="\n".join([*text, f"*{_OURS}*"]), rows=rows)


def with_introduction(card: Card, skirmish: Skirmish, side: int) -> Card:
    """The first card of a scenario in which the player has this side."""
    said = _(
        "You command **{own}**, against {bot}. For a quick turn: **Orders**, **Suggest**, **Send**.",
        own=plain(skirmish.squads[side].title),
        bot=mention(skirmish.player(1 - side)),
    )
    return replace(card, content=f"{said}\n-# {_OURS}")


def games_card(level: Level) -> Card:
    games = [
        Option(str(each.name), key, _.ngettext("{n} turn", "{n} turns", each.turns)) for key, each in SCENARIOS.items()
    ]
    games.append(Option(_("My own squad"), OWN_SQUADS, _("On any map, against a squad that you pick or supply")))
    levels = [Button(str(name), "bot.level", (key,), disabled=key == level) for key, name in BOT_NAMES.items()]
    text = _("Pick what to play against {bot}. It starts at once.", bot=mention(BOT_IDS[level]))
    return Card(text=text, tone=Tone.INFO, rows=[Menu(_("Play…"), "bot.play", games, (level,)), levels])


def why_card(skirmish: Skirmish, turns: Sequence[Explained]) -> Card:
    """Of the last of these turns, with any before it above."""
    told = []
    for each in turns:
        told += ["**" + _("Turn {n}", n=each.turn) + "**"] * (len(turns) > 1)
        for unit_id, reason in each.reasons.items():
            if unit := skirmish.unit(unit_id):
                verb = VERBS[each.verbs.get(unit_id, "wait")]
                told.append(f"{verb.emoji} **{plain(unit.name)}** · {verb.name}. {worded(skirmish, reason)}")
    return Card(
        "🤖 " + _("The bot's reasons in turn {n}", n=turns[-1].turn),
        clip("\n".join(told), 4000),
        Tone.INFO,
        footer=_("As things stood when it wrote its orders. The fight may have changed some."),
    )


def _played(event: Event) -> str:
    told = "\n".join(lines.story_lines(event))
    if SEATED not in event.data:
        return told
    return _("{bot} plays one side.", bot=mention(int(event.data[SEATED]))) + f"\n{told}"


def _stood_in(event: Event) -> str:
    return _(
        "{bot} plays on for {player}, as agreed by {other}. The game counts in no league.",
        bot=mention(int(event.data[SEATED])),
        player=mention(int(event.data["user"])),
        other=mention(int(event.data["with_user"])),
    )


def _suggesting(event: Event) -> str:
    return "💡 " + (
        _("**Suggest** is on for both players.") if event.data["on"] else _("**Suggest** is off for both players.")
    )


LOG_LINES = {
    PLAYED: _played,
    INVITED: lambda event: _("{bot} will play the other side.", bot=mention(int(event.data[SEATED]))),
    STAND_IN: _stood_in,
    SUGGEST: _suggesting,
}


def _stand_in_question(_game: Game, request: ConsentRequest) -> Question:
    text = _(
        "{player} would leave for good, and their orders would lapse unread. The game would then count in no league.",
        player=mention(request.asker),
    )
    return Question(_("Play on against the bot?"), text, _("Play the bot"), _("Not now"))


QUESTIONS = {
    STAND_IN: _stand_in_question,
    SUGGEST: lambda _game, _request: Question(
        _("Allow suggested orders?"),
        _("Each of you could have the bot draft your orders. It sees no more than you do, and either can turn it off."),
        _("Allow them"),
        _("Not now"),
    ),
}
