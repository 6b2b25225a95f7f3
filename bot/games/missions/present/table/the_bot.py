"""The button that hands a turn to the scripted player."""

from bot.games.missions.ai.player import can_play
from bot.games.missions.rules.table.state import MissionTable
from bot.i18n import Domain
from bot.present.card import Button

_ = Domain("battle")


def bot_buttons(table: MissionTable) -> list[Button]:
    return [Button(_("Let the bot play this turn"), "mission.bot-turn", emoji="🤖")] if can_play(table) else []
