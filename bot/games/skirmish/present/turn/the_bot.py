"""What the cards of a kept turn say and offer because the bot has a seat, or could suggest orders."""

from bot.games.skirmish.play.bot_seat import WHY, bot_side, has_the_bot
from bot.games.skirmish.present.squads.words import side_title, squad_called
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.turn.needs import awaits_a_player, need_of, round_of
from bot.i18n import Domain
from bot.present.card import Button
from bot.store.records import Event

_ = Domain("seats")


def next_line(skirmish: Skirmish) -> str:
    """For a turn in which `bot_is_next`."""
    need = need_of(skirmish)
    squad = squad_called(side_title(skirmish, need.side), skirmish.player(need.side))
    if need.what == "first":
        return _("Initiative: {squad}. Send your **Orders**, or play **Action by action**.", squad=squad)
    return _("{squad}: ready to play on.", squad=squad)


def next_button(skirmish: Skirmish) -> Button:
    """Likewise."""
    return Button(_("Action by action") if need_of(skirmish).what == "first" else _("Carry on"), "turn.go")


def digest_buttons(skirmish: Skirmish, event: Event) -> list[Button]:
    """**Why?** once a turn is over, and in a new game the way to choose another."""
    if WHY in event.data:
        return [Button(_("Why?"), "bot.why", (event.seq,), emoji="🤖")]
    if awaits_a_player(skirmish, 1):
        return [invite_button()]
    if "scenario" not in event.data or bot_side(skirmish) is None:
        return []
    return [Button(_("Change sides"), "bot.swap", emoji="🔄"), games_button()]


def invite_button() -> Button:
    return Button(_("Play the bot"), "bot.invite", emoji="🤖")


def games_button() -> Button:
    return Button(_("Another game"), "bot.games", emoji="🗺️")


def suggest_buttons(skirmish: Skirmish, side: int, turn: int) -> list[Button]:
    """For the panel of a side's orders."""
    agreed = round_of(skirmish).suggesting and not has_the_bot(skirmish)
    suggest = Button(_("Suggest"), "orders.suggest", (side, turn), "primary", "💡")
    return [suggest, *[Button(_("Turn Suggest off"), "suggest.off")] * agreed]
