"""What the sentences of every step share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.games.missions.rules.table.platoons import Phase
from bot.games.missions.rules.turn.beats import Named, NamedTeam
from bot.i18n import Domain, Text
from bot.markup import plain

_ = Domain("phases")

PHASE_NAMES: dict[Phase, Text] = {
    "start": _.lazy("Start of the turn"),
    "moving": _.lazy("Movement"),
    "shooting": _.lazy("Shooting"),
    "assault": _.lazy("Assault"),
    "over": _.lazy("End of the turn"),
}


@dataclass(frozen=True, slots=True)
class Told:
    """A beat in words, as lines of Markdown."""

    lines: Sequence[str]
    """For the record: the verdict first, in one or two lines of a phone."""
    details: Sequence[str] = ()
    """Every die, modifier, assumption and ruling. **Details** shows them under the `lines`."""


def platoon_name(who: Named) -> str:
    return f"**{plain(who.label)}**"


def team_names(teams: Iterable[NamedTeam]) -> str:
    return ", ".join(plain(team.label) for team in teams)
