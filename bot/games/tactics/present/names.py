"""What the AI's options, attitudes, targets and reasons are called."""

from collections.abc import Mapping

from bot.games.tactics.rules.attitude import Ai, Attitude, Situation, Target
from bot.games.tactics.rules.card_order import Reason
from bot.games.tactics.rules.setup import Difficulty
from bot.i18n import Domain, Text
from bot.present.card import Tone

_ = Domain("solo")

AIS: Mapping[Ai, Text] = {
    Ai.VARIABLE: _.lazy("Variable AI"),
    Ai.OFFENSIVE: _.lazy("Offensive AI"),
    Ai.DEFENSIVE: _.lazy("Defensive AI"),
}

DIFFICULTIES: Mapping[Difficulty, Text] = {
    Difficulty.EASY: _.lazy("Easy"),
    Difficulty.NORMAL: _.lazy_pgettext("difficulty", "Normal"),
    Difficulty.HARD: _.lazy("Hard"),
    Difficulty.BRUTAL: _.lazy("Brutal"),
}

SITUATIONS: Mapping[Situation, Text] = {
    Situation.RED_ALERT: _.lazy("Red alert"),
    Situation.YELLOW_ALERT: _.lazy("Yellow alert"),
    Situation.NORMAL: _.lazy_pgettext("situation", "Normal"),
    Situation.SUPERIORITY: _.lazy("Superiority"),
    Situation.ATTACK: _.lazy("Attack"),
}

ATTITUDES: Mapping[Attitude, Text] = {
    Attitude.TOTAL_DEFENCE: _.lazy("Total Defence"),
    Attitude.DEFENCE: _.lazy("Defence"),
    Attitude.REINFORCE: _.lazy("Reinforce"),
    Attitude.ADVANCE: _.lazy("Advance"),
    Attitude.TOTAL_ATTACK: _.lazy("Total Attack"),
}
ATTITUDE_MARKS: Mapping[Attitude, str] = dict(zip(Attitude, ("🏰", "🛡️", "🚚", "⏩", "⚔️"), strict=True))
ATTITUDE_TONES: Mapping[Attitude, Tone] = dict(
    zip(Attitude, (Tone.INFO, Tone.INFO, Tone.NEUTRAL, Tone.WARNING, Tone.BAD), strict=True)
)

TARGETS: Mapping[Target, Text] = {
    Target.ATTACKERS: _.lazy("whatever is hitting its HQ"),
    Target.DANGEROUS: _.lazy("your most dangerous unit"),
    Target.NEAREST: _.lazy("your nearest unit"),
    Target.CENTRE: _.lazy("your units in the centre"),
    Target.SUPPLY_LINE: _.lazy("a unit that holds your supply line together"),
    Target.COMMAND: _.lazy("your Command Groups"),
    Target.HQ: _.lazy("your HQ"),
    Target.STRONGEST: _.lazy("your strongest unit"),
}

REASONS: Mapping[Reason, Text] = {
    Reason.WINS: _.lazy("it can win the battle"),
    Reason.SUPPLY: _.lazy("it gives more than it costs"),
    Reason.OPENING: _.lazy("Command Groups first in turns 1–3"),
    Reason.STOP_THREAT: _.lazy("to stop the threat"),
    Reason.MAX_UNITS: _.lazy("as many defenders as possible"),
    Reason.DEFENSIVE_INFANTRY: _.lazy("defensive infantry first"),
    Reason.ARTILLERY: _.lazy("artillery to stiffen the line"),
    Reason.MINES: _.lazy("to guard its rows"),
    Reason.FIGHTER_COVER: _.lazy("fighter cover"),
    Reason.TANKS: _.lazy("tanks first"),
    Reason.LOADED_TRANSPORT: _.lazy("to bring troops forward"),
    Reason.AIR_ATTACK: _.lazy("air attack"),
    Reason.FAST: _.lazy("fast units first"),
    Reason.HIT_OBJECTIVE: _.lazy("to damage the objective"),
    Reason.DEFAULT_POOR: _.lazy("default order, under 5 AP"),
    Reason.DEFAULT_RICH: _.lazy("default order, 5 AP or more"),
    Reason.LEFT_OVER: _.lazy("to use the AP left"),
}
