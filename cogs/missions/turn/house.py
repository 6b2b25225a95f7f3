"""The **House rules** button of a mission's table."""

import re
from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from bot.errors import Refusal, UnknownControl
from bot.games.missions.play.house import HOUSE, house_step
from bot.games.missions.play.kind import MISSION
from bot.games.missions.present.turn import house
from bot.games.missions.present.turn.house import SETTINGS, TOPICS, USUAL, Topic
from bot.games.missions.rules.table.shooting import read_needed
from bot.games.missions.rules.turn.house import limits_of
from bot.i18n import Domain
from bot.integers import number_between, out_of_range
from bot.play.consent import require_consent
from bot.play.game import ConsentRequest, Done, Game, Step
from bot.present.views import describe, status
from bot.rules.dice.source import Dice
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.forms import Retry, ask_filled, offering_retry
from bot.ui.requests import on_yes

_ = Domain("artillery")


def _read(ctx: Context, key: str) -> object:
    setting = SETTINGS[key]
    if setting.choices:
        if (picked := ctx.picked_in(key)) not in ("0", "1"):
            raise UnknownControl
        return picked == "1"
    typed = str(ctx.answers.get(key, ""))
    if setting.unit == "scores":
        scores = re.findall(r"[^\s,;/+]+", typed)
        if len(scores) != len(USUAL.bombardment_hits):
            raise Refusal(_.lazy("{name}: write three scores, such as `5+ 4+ 3+`.", name=setting.name))
        return [*map(read_needed, scores)]
    if (value := number_between(typed.strip(' ×x″"”'), *limits_of(key))) is None:
        raise Refusal(_.lazy("{name}: {why}", name=setting.name, why=out_of_range(typed, *limits_of(key))))
    return value


async def _announce(ctx: Context, done: Done[None], asker: int) -> None:
    others = [user for user in dict.fromkeys((*done.game.players, asker)) if user != ctx.actor.user_id]
    await ctx.show(lambda: replace(status(done.game), content=describe(done.event), ping=others), retire=True)


async def _change(ctx: Context, values: Mapping[str, Any]) -> None:
    def asked(game: Game, _dice: Dice) -> Step[None]:
        step = house_step(game.state_of(MISSION), values, ctx.actor.user_id)
        require_consent(game, ctx.actor, HOUSE, step.data)
        return step

    await _announce(ctx, await ctx.record(asked), ctx.actor.user_id)


@on_yes(HOUSE)
async def change_as_agreed(ctx: Context, request: ConsentRequest) -> None:
    def agreed(game: Game, _dice: Dice) -> Step[None]:
        return house_step(game.state_of(MISSION), request.data["now"], request.asker, ctx.actor.user_id)

    await _announce(ctx, await ctx.record(agreed), request.asker)


@action("house.panel", bound_to="game")
async def show_panel(ctx: Context) -> None:
    game = await ctx.game()
    table = game.state_of(MISSION)
    may_change = not table.verdict and ctx.actor.user_id in game.players
    await ctx.whisper(lambda: house.panel(table.house, may_change=may_change))


@action("house.form", bound_to="game")
async def ask_topic(ctx: Context, topic: Topic, typed: str = "") -> None:
    table = await ctx.own_state(MISSION)
    await ask_filled(ctx, lambda: house.form(table.house, topic), typed)


@action("house.change", bound_to="game")
async def take_topic(ctx: Context, topic: Topic) -> None:
    await ctx.own_state(MISSION)
    async with offering_retry(ctx, Retry(_.lazy("Correct it"), "house.form", (topic,))):
        await _change(ctx, {key: _read(ctx, key) for key in TOPICS[topic][1]})


@action("house.reset", bound_to="game")
async def reset(ctx: Context) -> None:
    await ctx.own_state(MISSION)
    await _change(ctx, asdict(USUAL))
