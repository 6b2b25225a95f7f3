"""What the missions offer `/play`: a battle that is ready to fight, and every mission for two."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from bot.games.missions.play import library
from bot.games.missions.play.kind import MISSION
from bot.games.missions.play.ready import FIRST_MISSION, ready_step
from bot.games.missions.play.seating import join_step, setup_step
from bot.games.missions.present.samples import samples
from bot.games.missions.present.table.cards import table_card
from bot.games.missions.rules.catalogue import MISSIONS, missions_like
from bot.i18n import Domain
from bot.markup import clip
from bot.play.game import Actor, Game, Step
from bot.play.lobby import Contest, NewTable, QuickStart
from bot.present.card import Card, Hint, Option
from bot.store import Store
from bot.store.records import Event

_ = Domain("lobby")


def _first_card(game: Game, _event: Event) -> Card:
    return table_card(game)


def _card_with_a_hint(game: Game, _event: Event) -> Card:
    text = _("Press **Start the turn**. At each step I propose what to do, and you confirm it or change it.")
    card = table_card(game)
    return replace(card, hints=[Hint("mission.first-turn", text), *card.hints])


def _first_mission(user_id: int) -> NewTable:
    mission = MISSIONS[FIRST_MISSION]
    return NewTable(MISSION, mission.name, partial(ready_step, mission, user_id, user_id, None), _card_with_a_hint)


TRY_A_MISSION = QuickStart(
    2,
    "🗺️",
    _.lazy("Try a mission"),
    _.lazy("Flames of War with two ready forces on a map. You run both sides."),
    _first_mission,
    samples,
)


class MissionContest(Contest):
    place = 1
    emoji = "🗺️"
    name = _.lazy("Flames of War mission")
    kind = MISSION

    async def scenarios(self, store: Store, guild_id: int | None) -> Callable[[], Sequence[Option]]:
        own = await library.missions_of(store, guild_id)
        return lambda: [Option(clip(label, 100), reference) for label, reference in missions_like("", own)]

    async def table(self, store: Store, guild_id: int | None, scenario: str, users: tuple[int, int | None]) -> NewTable:
        mission = await library.find(store, guild_id, scenario)
        return NewTable(MISSION, mission.name, lambda _dice: setup_step(mission, *users), _first_card)

    def title(self, game: Game) -> str:
        return str(game.state_of(MISSION).rules.name)

    def has_free_seat(self, game: Game) -> bool:
        return super().has_free_seat(game) and not game.state_of(MISSION).verdict

    async def joining(self, store: Store, game: Game, actor: Actor) -> Callable[[Game], Step[Any]]:
        owners = await store.games.secret_owners(game.id)
        return lambda now: join_step(now, actor, owners, both=False)
