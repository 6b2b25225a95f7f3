"""The base game's numbers that the players may change, each with its limits."""

from bot.games.skirmish.rules.request import MAX_SHOTS
from bot.games.skirmish.rules.turn.state import MAX_REACTIONS, MAX_STRIDE_CM, MAX_TURNS
from bot.i18n import Domain, Text

_ = Domain("turn")

_STRIDE, _SHOTS = range(1, MAX_STRIDE_CM + 1), range(1, MAX_SHOTS + 1)

NUMBERS: dict[str, tuple[Text, range]] = {
    "move": (_.lazy("Cautious move, in cm"), _STRIDE),
    "run": (_.lazy("Run, in cm"), _STRIDE),
    "move_shoot": (_.lazy("Move and shoot, in cm"), _STRIDE),
    "assault": (_.lazy("Assault, in cm"), _STRIDE),
    "pistol": (_.lazy("Shots of a pistol"), _SHOTS),
    "rifle": (_.lazy("Shots of a rifle or any other weapon"), _SHOTS),
    "semi_automatic": (_.lazy("Shots of a semi-automatic rifle"), _SHOTS),
    "submachine_gun": (_.lazy("Shots of a submachine gun"), _SHOTS),
    "assault_rifle": (_.lazy("Shots of an assault rifle"), _SHOTS),
    "machine_gun": (_.lazy("Shots of a machine gun"), _SHOTS),
    "reactions": (_.lazy("Reactions to one action"), range(MAX_REACTIONS + 1)),
    "turns": (_.lazy("The scenario's last turn"), range(1, MAX_TURNS + 1)),
}
"""By the fields of `Numbers`."""
