"""What the skirmish offers a league: tables that start with both squads in place."""

import secrets
from dataclasses import replace
from pathlib import PurePath

from bot.errors import Refusal
from bot.games.skirmish.play.kind import SKIRMISH, begin
from bot.games.skirmish.rules.squads import roster
from bot.games.skirmish.rules.squads.lists import COLUMNS, ListedUnit, read_new_units
from bot.games.skirmish.rules.squads.state import MAX_UNITS
from bot.games.skirmish.rules.turn.needs import round_of
from bot.i18n import Domain, Text, number
from bot.play.channels import Stale
from bot.play.game import Game, Step
from bot.play.hosts import Fixture, Host, LeagueScenario
from bot.present.card import Card, Field
from bot.sheets import read_list
from bot.store import Store
from bot.store.records import Secret

_ = Domain("league")


def _squad(data: bytes) -> list[ListedUnit]:
    return read_list(data, COLUMNS, MAX_UNITS, read_new_units)[1]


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

    def opening(self, fixture: Fixture) -> Step[None]:
        """A skirmish hides no squad, so one list alone stays out: the opponent could write theirs against it."""
        step = begin(*fixture.players)
        skirmish, lists = step.state, [each for each in fixture.lists if each]
        if len(lists) == len(fixture.players):
            for side, sealed in enumerate(lists):
                skirmish, _added = roster.add(skirmish, side, _squad(sealed.data))
        return replace(step, state=skirmish)


class SkirmishHost(Host):
    name = _.lazy("Operation Squad skirmishes")
    kind = SKIRMISH
    usual_points = (3, 1, 0)
    bye_points = 3

    async def scenario(self, store: Store, guild_id: int, typed: str) -> LeagueScenario:
        if typed:
            raise Refusal(_.lazy("A league of skirmishes has no missions. Leave `mission` out, and use `notes`."))
        return OwnSquads()

    def seal(self, user_id: int, data: bytes, filename: str | None) -> Secret:
        roster.add(begin(user_id).state, 0, _squad(data))  # Refuses now what a table could not take.
        suffix = ".xlsx" if PurePath(filename or "").suffix.lower() == ".xlsx" else ".csv"
        return Secret(secrets.token_hex(8), user_id, f"squad{suffix}", data)

    def late_list(self, game: Game, seat: int, lists: tuple[Secret | None, Secret | None]) -> Step[None]:
        """As at the opening, no squad is put down unless the other is there or comes with it."""
        skirmish, names = game.state_of(SKIRMISH), list[str]()
        if skirmish.squads[seat].units or round_of(skirmish).number or skirmish.passes:
            raise Stale
        for side, sealed in enumerate(lists):
            if skirmish.squads[side].units:
                continue
            if sealed is None:
                raise Stale
            skirmish, added = roster.add(skirmish, side, _squad(sealed.data))
            names += [unit.name for unit in added]
        data = {"side": seat, "anew": False, "units": [{"label": name} for name in names]}
        return Step("squad.add", None, data, skirmish, undoable=False)

    def progress(self, game: Game) -> str:
        skirmish = game.state_of(SKIRMISH)
        ready = all(squad.units for squad in skirmish.squads)
        return _("turn {n}", n=round_of(skirmish).number or skirmish.passes // 2 + 1) if ready else _("setting up")
