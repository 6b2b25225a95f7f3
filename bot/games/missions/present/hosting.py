"""What the missions offer a league: a round's mission, its brief, and tables that start with their lists sealed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.errors import Refusal
from bot.games.missions.play import library
from bot.games.missions.play.kind import MISSION, Progress, to_step
from bot.games.missions.play.seals import make_secret
from bot.games.missions.present.briefs import brief_card
from bot.games.missions.present.posts import term_fields
from bot.games.missions.rules.catalogue import missions_like
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.table.setup import check_may_seal, hand_in, lists_step, new_table
from bot.games.missions.rules.table.state import Terms
from bot.i18n import Domain, Text
from bot.play.channels import Stale
from bot.play.game import Game, Step
from bot.play.hosts import Fixture, Host, LeagueScenario
from bot.present.card import Card
from bot.rules.dice.source import Dice
from bot.store import Store
from bot.store.records import Secret

_ = Domain("league")

_LOSERS_POINTS, _POINTS_SHARED = (1, 2, 3), 7


@dataclass(frozen=True)
class RoundMission(LeagueScenario):
    mission: Mission

    @property
    def key(self) -> str:
        return self.mission.reference

    @property
    def name(self) -> Text:
        return self.mission.name

    def brief(self, points: int | None) -> Card:
        card = brief_card(self.mission)
        return replace(card, fields=[*term_fields(self.mission, Terms(points=points)), *card.fields])

    def opening(self, fixture: Fixture) -> Callable[[Dice], Step[Progress]]:
        table, reports = new_table(
            self.mission.key, *fixture.players, Terms(fixture.title, fixture.points), self.mission.club
        )
        for seat, sealed in enumerate(fixture.lists):
            if sealed:
                table, notes = hand_in(table, seat, sealed.key)
                reports += notes
        step = to_step("setup", None, (table, reports), [each for each in fixture.lists if each])
        return lambda _dice: step


class MissionHost(Host):
    name = _.lazy("Flames of War missions")
    kind = MISSION
    usual_points = (6, 3, 1)
    bye_points = 4  # The narrowest win.
    needs_scenario = True

    async def scenario(self, store: Store, guild_id: int, typed: str) -> LeagueScenario:
        return RoundMission(await library.find(store, guild_id, typed))

    async def scenarios(self, store: Store, guild_id: int, typed: str) -> Sequence[tuple[str, str]]:
        return missions_like(typed, await library.missions_of(store, guild_id))

    def seal(self, user_id: int, data: bytes, filename: str | None) -> Secret:
        return make_secret(user_id, data, filename)

    def late_list(self, game: Game, seat: int, lists: tuple[Secret | None, Secret | None]) -> Step[Progress]:
        table, sealed = game.state_of(MISSION), lists[seat]
        if sealed is None or table.forces[seat].seal:
            raise Stale
        # A league's list may come before the roles, where one sealed at the table follows them.
        check_may_seal(replace(table, step=max(table.step, lists_step(table))), seat, lost=False)
        return replace(to_step("seal", table, hand_in(table, seat, sealed.key), [sealed]), undoable=False)

    def check_score(self, points: tuple[int, int], winner: int | None) -> None:
        if winner is None:
            possible = all(each in _LOSERS_POINTS for each in points)
        else:
            possible = points[1 - winner] in _LOSERS_POINTS and sum(points) == _POINTS_SHARED
        if not possible:
            raise Refusal(
                _.lazy(
                    "No mission ends so. A win is 6–1, 5–2 or 4–3, and with no winner each side has 1 to 3 points. "
                    "For any other score, ask an organiser to rule."
                )
            )

    def progress(self, game: Game) -> str:
        table = game.state_of(MISSION)
        if table.verdict:
            return _("scoring")
        return _("turn {n}", n=table.battle.turn) if table.battle else _("setting up")
