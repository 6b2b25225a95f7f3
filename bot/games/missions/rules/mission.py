"""A mission: what its brief says, what its map shows and what the guided game runs on."""

import re
from dataclasses import dataclass
from enum import StrEnum

from bot.games.missions.rules import special
from bot.games.missions.rules.club.design import ClubMission
from bot.games.missions.rules.layout import EntryEdge, Layout, Objectives, Zone
from bot.games.missions.rules.procedure import Arrival, Light, Procedure, Roles, Scatter, Scoring, Share, Side, Task
from bot.games.missions.rules.special import SpecialRule
from bot.i18n import Domain, Text

_ = Domain("missions")


FIRST_REVISION, REVISION = 1, 2
"""Of our rulings. A table keeps the revision that it began with: `revisions` has what differs."""


class MissionType(StrEnum):
    FAIR_FIGHT = "fair-fight"
    DEFENSIVE = "defensive"
    MOBILE = "mobile"
    TRENCH = "trench"


SIDE_NAMES = {Side.ATTACKER: _.lazy("Attacker"), Side.DEFENDER: _.lazy("Defender")}
TYPE_NAMES = {
    MissionType.FAIR_FIGHT: special.FAIR_FIGHT.name,
    MissionType.DEFENSIVE: special.DEFENSIVE_BATTLE.name,
    MissionType.MOBILE: _.lazy("Mobile Battle"),
    MissionType.TRENCH: _.lazy("Trench Fight"),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Mission:
    number: int
    key: str
    """Stored in games and buttons, so it never changes."""
    name: Text
    aliases: tuple[str, ...] = ()
    kind: MissionType
    story: Text
    attacker_orders: Text
    defender_orders: Text
    rules: tuple[SpecialRule, ...]
    procedure: Procedure
    winner: Text
    layout: Layout
    rulings: tuple[Text, ...] = ()
    """What we decided about the set-up and the map, where the pack is silent or misprinted."""
    end_ruling: Text | None = None
    """What we decided about the end and the score, where the pack is silent or misprinted."""
    revision: int = REVISION
    club: ClubMission | None = None
    """Set for a club's own mission, whose `key` is that of its base."""

    def __post_init__(self) -> None:
        if faults := [fault for holds, fault in self._checks() if not holds]:
            raise ValueError(f"mission {self.key}: " + "; ".join(faults))

    @property
    def reference(self) -> str:
        """Its name in a control: the key, with the revision if that is not the current one."""
        if self.club:
            return self.club.reference
        return self.key if self.revision == REVISION else f"{self.key}.{self.revision}"

    @property
    def lost_by_breaking(self) -> bool:
        """Whether a company that breaks loses the battle."""
        return self.revision > FIRST_REVISION and not self.uses(special.NO_RETREAT_NO_SURRENDER.key)

    def uses(self, rule: str) -> bool:
        return any(used.key == rule for used in self.rules)

    def _checks(self) -> list[tuple[bool, str]]:
        rolled = self.kind in (MissionType.FAIR_FIGHT, MissionType.TRENCH)
        entries = {entry.side for entry in self.layout.all(EntryEdge)}
        on_map = entries | {zone.side for zone in self.layout.all(Zone)}
        reserves = self.procedure.reserves
        return [
            (self.number >= 1, "its number is 1 or more"),
            (bool(re.fullmatch(r"[a-z][a-z-]{0,29}", self.key)), "its key is at most 30 lower-case letters and dashes"),
            (len(set(self.rules)) == len(self.rules), "it lists no rule twice"),
            (rolled == (self.procedure.roles is Roles.DIE), "a die picks the attacker in just the even fights"),
            (on_map == set(Side), "its map shows where both sides start"),
            (bool(self.layout.all(Objectives)), "its map shows the objectives"),
            (
                entries
                == {held.side for held in reserves if held.arrival is not Arrival.FLOATING} - self._roll_for_edge(),
                "its map has an entry for just the sides that have reserves",
            ),
            *(
                (self.uses(rule.key) == played, f"its rules and its procedure agree on {rule.key}")
                for rule, played in self._applied_rules()
            ),
        ]

    def _roll_for_edge(self) -> set[Side]:
        """The sides whose reserves need no `EntryEdge`: an airborne assault's defender, who rolls for an edge."""
        return {Side.DEFENDER} if self.procedure.airborne else set()

    def _applied_rules(self) -> list[tuple[SpecialRule, bool]]:
        """The special rules that the bot itself applies, and whether the procedure applies each."""
        steps = self.procedure
        arrivals = {held.arrival for held in steps.reserves}
        scatters = {held.scatter for held in steps.reserves}
        sprung_early = steps.has(Task.PLACE_AMBUSH)
        return [
            (special.AMBUSH, bool(steps.ambush) and not sprung_early),
            (special.IMMEDIATE_AMBUSH, sprung_early and Arrival.RESCUE not in arrivals),
            (special.RESERVES, Arrival.NORMAL in arrivals),
            (special.DELAYED_RESERVES, Arrival.DELAYED in arrivals),
            (special.RACING_TO_THE_RESCUE, Arrival.RESCUE in arrivals),
            (special.SCATTERED_RESERVES, Scatter.SCATTERED in scatters),
            (special.AIRBORNE_SCATTERED_RESERVES, Scatter.AIRBORNE in scatters),
            (special.MOBILE_RESERVES, any(held.share is Share.MOBILE for held in steps.reserves)),
            (special.INTERDICTION, any(held.interdicted for held in steps.reserves)),
            (special.STRATEGIC_WITHDRAWAL, steps.withdrawal),
            (special.RANDOM_DEPLOYMENT, steps.has(Task.RANDOM_DEPLOYMENT)),
            (special.PRELIMINARY_BOMBARDMENT, steps.has(Task.BOMBARDMENT)),
            (special.NIGHT_ATTACK, steps.has(Task.NIGHT_ATTACK)),
            (special.DARKNESS, steps.light is Light.DARKNESS),
            (special.DAWN, steps.light is Light.DAWN),
            (special.INTENSE_BATTLE, steps.scoring is Scoring.INTENSE),
            (special.AMPHIBIOUS_ASSAULT, bool(steps.landing)),
            (special.AIRBORNE_ASSAULT, bool(steps.airborne)),
        ]
