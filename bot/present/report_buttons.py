"""What every end card offers."""

from bot.i18n import Domain
from bot.play.declarations import load_games
from bot.play.game import Game
from bot.play.kinds import FREE, KINDS
from bot.present.card import Button

_ = Domain("report")


def replay_button(*game_id: str) -> Button:
    return Button(_("Replay"), "game.replay", game_id, emoji="🎞️")


def report_buttons(*game_id: str, replay: bool) -> list[Button]:
    """Without an id, they are for the game that their card is sent for."""
    return [Button(_("Battle report"), "game.report", game_id, emoji="📰"), *[replay_button(*game_id)] * replay]


def has_replay(game: Game) -> bool:
    reporter = load_games().reporters.get(KINDS[game.kind])
    return reporter is not None and reporter.has_picture(game.state)


def report_row(game: Game) -> list[Button]:
    """Empty for a log of loose rolls."""
    return [] if game.kind == FREE else report_buttons(game.id, replay=has_replay(game))
