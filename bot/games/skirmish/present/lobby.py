"""What the skirmish offers `/play`: the first game, and its scenarios for two."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, cast

from bot.errors import UnknownControl
from bot.games.skirmish.play.bot_seat import has_the_bot
from bot.games.skirmish.play.bot_steps import FIRST_GAME, FIRST_LEVEL, begin_against
from bot.games.skirmish.play.kind import SKIRMISH, begin, join
from bot.games.skirmish.play.turn_steps import begin_scenario
from bot.games.skirmish.present.samples import samples
from bot.games.skirmish.present.seats import OWN_SQUADS, status_card, with_introduction
from bot.games.skirmish.present.turn.digest import digest_card
from bot.games.skirmish.rules.turn.needs import round_of
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS
from bot.games.skirmish.rules.turn.state import ScenarioKey
from bot.i18n import Domain
from bot.markup import clip
from bot.play.game import Actor, Game, Step
from bot.play.lobby import Contest, NewTable, QuickStart
from bot.present.card import Card, Option
from bot.store import Store
from bot.store.records import Event

_ = Domain("lobby")

_OWN_SQUADS = _.lazy("Skirmish with your own squads")


def _first_game(user_id: int) -> NewTable:
    return NewTable(
        SKIRMISH,
        SCENARIOS[FIRST_GAME].name,
        partial(begin_against, FIRST_GAME, user_id, 0, FIRST_LEVEL),
        lambda game, event: with_introduction(digest_card(game, event, user_id), game.state, 0),
    )


AGAINST_THE_BOT = QuickStart(
    0,
    "🪖",
    _.lazy("Skirmish against the bot"),
    _.lazy("Four men a side, ten minutes, and a hint at each step. Start here."),
    _first_game,
    samples,
)


def _scenario_card(game: Game, event: Event) -> Card:
    return replace(digest_card(game, event, event.user_id), content="")


def _options() -> list[Option]:
    ready = [Option(str(each.name), key, clip(str(each.brief), 100)) for key, each in SCENARIOS.items()]
    return [*ready, Option(str(_OWN_SQUADS), OWN_SQUADS, _("Each of you brings a list"))]


class SkirmishContest(Contest):
    place = 0
    emoji = "🪖"
    name = _.lazy("Operation Squad skirmish")
    kind = SKIRMISH

    async def scenarios(self, store: Store, guild_id: int | None) -> Callable[[], Sequence[Option]]:
        return _options

    async def table(self, store: Store, guild_id: int | None, scenario: str, users: tuple[int, int | None]) -> NewTable:
        if scenario == OWN_SQUADS:
            return NewTable(SKIRMISH, _OWN_SQUADS, lambda _dice: begin(*users), lambda game, _event: status_card(game))
        if (key := cast(ScenarioKey, scenario)) not in SCENARIOS:
            raise UnknownControl
        return NewTable(SKIRMISH, SCENARIOS[key].name, partial(begin_scenario, key, users), _scenario_card)

    def title(self, game: Game) -> str:
        key = round_of(game.state).scenario
        return str(SCENARIOS[key].name if key else _OWN_SQUADS)

    def has_free_seat(self, game: Game) -> bool:
        """A player who has listed both squads is running both."""
        skirmish = game.state_of(SKIRMISH)
        runs_both = bool(skirmish.squads[1].units) and not round_of(skirmish).scenario
        return super().has_free_seat(game) and not (has_the_bot(skirmish) or runs_both)

    async def joining(self, store: Store, game: Game, actor: Actor) -> Callable[[Game], Step[Any]]:
        return lambda now: join(now.state_of(SKIRMISH), actor.user_id)
