"""What the skirmish offers a league: tables that start with both squads in place, or with a scenario."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePath

from bot.errors import Refusal
from bot.games.skirmish.play.kind import SKIRMISH, begin
from bot.games.skirmish.play.turn_steps import begin_scenario
from bot.games.skirmish.present.squads.lists import list_notes
from bot.games.skirmish.present.squads.words import side_title
from bot.games.skirmish.present.turn.scenario import goal_lines
from bot.games.skirmish.rules.squads import roster
from bot.games.skirmish.rules.squads.lists import SQUAD_FILE, read_squad, reopen_squad
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.turn.needs import round_of
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS, set_up
from bot.games.skirmish.rules.turn.state import ScenarioKey
from bot.i18n import Domain, Listed, Text, number
from bot.markup import plain
from bot.matching import Names
from bot.play.channels import Stale
from bot.play.game import Game, Step
from bot.play.hosts import Fixture, Host, LeagueScenario
from bot.present.card import Card, Field
from bot.rules.dice.source import Dice
from bot.store import Store
from bot.store.records import Secret

_ = Domain("league")


def _with_squads(skirmish: Skirmish, lists: Sequence[Secret | None]) -> Skirmish:
    """A skirmish hides no squad, so one list alone stays out: the opponent could write theirs against it.

    So do both if one no longer reads.
    """
    filled = skirmish
    for side, sealed in enumerate(lists):
        if skirmish.squads[side].units:
            continue
        if sealed is None:
            return skirmish
        try:
            filled, _added = roster.add(filled, side, reopen_squad(sealed.name, sealed.data))
        except Refusal:
            return skirmish
    return filled


class OwnSquads(LeagueScenario):
    @property
    def key(self) -> str:
        return ""

    @property
    def name(self) -> Text:
        return _.lazy("Skirmish")

    def brief(self, points: int | None) -> Card:
        text = _(
            "If both players have handed in a list, their squads are on the table. "
            "Otherwise each adds their own with `/squad import`."
        )
        return Card(str(self.name), text, fields=[Field(_("Points"), number(points), inline=True)] if points else [])

    def opening(self, fixture: Fixture) -> Callable[[Dice], Step[None]]:
        bare = begin(*fixture.players)
        step = replace(bare, state=_with_squads(bare.state, fixture.lists))
        return lambda _dice: step


@dataclass(frozen=True)
class RoundScenario(LeagueScenario):
    """Every table plays the same ready squads, whatever lists were handed in."""

    scenario: ScenarioKey
    has_map = True

    @property
    def key(self) -> str:
        return self.scenario

    @property
    def name(self) -> Text:
        return SCENARIOS[self.scenario].name

    def brief(self, points: int | None) -> Card:
        deployed = set_up(SCENARIOS[self.scenario])
        seats = _(
            "This round is played with the scenario's squads, and not with your lists. "
            "The first-named player at each table commands **{first}**, and the other **{second}**.",
            first=plain(side_title(deployed, 0)),
            second=plain(side_title(deployed, 1)),
        )
        return Card(str(self.name), "\n".join([*goal_lines(deployed), "", seats]))

    def opening(self, fixture: Fixture) -> Callable[[Dice], Step[None]]:
        return partial(begin_scenario, self.scenario, fixture.players)


_SCENARIO_NAMES = Names({key: [each.name, key] for key, each in SCENARIOS.items()})


class SkirmishHost(Host):
    name = _.lazy("Operation Squad skirmishes")
    kind = SKIRMISH
    usual_points = (3, 1, 0)
    bye_points = 3
    suggests = True

    async def scenario(self, store: Store, guild_id: int, typed: str) -> LeagueScenario:
        if not typed:
            return OwnSquads()
        if (key := _SCENARIO_NAMES.within(typed)) is None:
            raise Refusal(
                _.lazy(
                    "A league of skirmishes has no missions. Name a scenario ({scenarios}), "
                    "or leave `mission` out to play your own squads.",
                    scenarios=Listed((each.name for each in SCENARIOS.values()), "or"),
                )
            )
        return RoundScenario(key)

    async def scenarios(self, store: Store, guild_id: int, typed: str) -> Sequence[tuple[str, str]]:
        return [(str(SCENARIOS[key].name), key) for key in _SCENARIO_NAMES.search(typed)]

    def seal(self, user_id: int, data: bytes, filename: str | None) -> Secret:
        roster.add(begin(user_id).state, 0, read_squad(data)[1])  # Refuses now what a table could not take.
        suffix = ".xlsx" if PurePath(filename or "").suffix.lower() == ".xlsx" else ".csv"
        return Secret(secrets.token_hex(8), user_id, f"{SQUAD_FILE}{suffix}", data)

    def list_notes(self, data: bytes) -> Callable[[], list[str]]:
        return partial(list_notes, *read_squad(data))

    def late_list(self, game: Game, seat: int, lists: tuple[Secret | None, Secret | None]) -> Step[None]:
        before = game.state_of(SKIRMISH)
        after = _with_squads(before, lists)
        if after.squads[seat] == before.squads[seat] or round_of(before).number or before.passes:
            raise Stale
        added = [
            unit
            for was, squad in zip(before.squads, after.squads, strict=True)
            if not was.units
            for unit in squad.units
        ]
        data = {"side": seat, "anew": False, "units": [{"label": unit.name} for unit in added]}
        return Step("squad.add", None, data, after, undoable=False)

    def progress(self, game: Game) -> str:
        skirmish = game.state_of(SKIRMISH)
        ready = all(squad.units for squad in skirmish.squads)
        return _("turn {n}", n=round_of(skirmish).number or skirmish.passes // 2 + 1) if ready else _("setting up")
