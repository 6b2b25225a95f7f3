"""A game that uses the hooks: a platoon of two that deploys in a zone and rolls for how far it gets."""

from dataclasses import dataclass, replace

import pytest

from bot.i18n import Domain
from bot.play.declarations import Declaration
from bot.play.game import Actor, Step
from bot.present.card import Card
from bot.tabletop.play.kind import Figure, Illegal, MappedKind, Note, Ruling, table_of
from bot.tabletop.rules.measures import cut
from bot.tabletop.rules.model import Tabletop, Zone
from bot.tabletop.rules.spots import Limits

_ = Domain("toy")
ZONE = Zone(((0, 0), (120, 0), (120, 20), (0, 20)), 0)


@dataclass(frozen=True)
class Drill:
    user: int
    tabletop: Tabletop | None = None
    lost: tuple[str, ...] = ()


class DrillKind(MappedKind[Drill]):
    def players(self, state):
        return (state.user,)

    def seats(self, state):
        return state.user, None

    def awaited(self, state):
        return ()

    def without(self, state, user_id, stand_in):
        return replace(self.map_without(state, user_id), user=stand_in)

    def figures(self, state):
        return [Figure(key, f"Team {key}", 0, 2, group="Rifles") for key in "xy" if key not in state.lost]

    def removed(self, state, piece):
        return replace(state, lost=(*state.lost, piece.id))

    def rule(self, state, table, order, dice):
        limits, end = Limits([ZONE]), order.path[-1]
        if order.placing and not order.insisted and not limits.allow(table, end, order.piece.radius):
            raise Illegal(_.lazy("Outside the zone."), limits.nearest(table, end, order.piece.radius))
        if order.placing or dice is None:
            return Ruling(state, order.path)
        face = dice.roll(6)
        return Ruling(state, cut(order.path, face), [Note("drill.roll", {"face": face})])


DRILL = DrillKind("drill", Drill, _.lazy("a drill"), _.lazy("No drill."))
DECLARATION = Declaration(
    kinds={DRILL: lambda _game: Card("Drill")}, log_lines={"drill": lambda event: f"Rolled {event.data.get('face')}"}
)


@pytest.fixture
async def spots(add_game, request, talk):
    add_game(request.module)
    await talk("/roll dice expression:1d6")
    game, user = await talk.game(), talk.actor.id
    actor = Actor(user, "ana", game.channel_id, game.guild_id, 1, game.updated_at)
    await talk.club.bot.play.start(actor, DRILL, lambda _dice: Step("drill.new", None, state=Drill(user)))
    await talk("/map new")

    async def read():
        return [piece.at for piece in table_of(await talk.game()).pieces]

    return read


async def test_an_illegal_spot_gets_the_nearest_legal_one_or_goes_ahead_visibly(talk, spots):
    assert (await talk("/map place piece:Team x at:E5")).private and not await spots()
    assert "nearest legal spot" in (await talk("click Nearest legal spot")).text
    assert "insisted" in (await talk("/map place piece:y at:E5", "click Do it anyway")).text
    assert await spots() == [(45, pytest.approx(18, abs=0.02)), (45, 45)]


async def test_a_group_moves_together_and_rolls_only_when_committed(talk, spots):
    await talk("/map place piece:Rifles at:50/10")
    assert await spots() == [(47.5, 10), (52.5, 10)]
    talk.rig(2, 5)
    assert "Rolled" not in (await talk("/map move piece:Rifles to:20 S try:true")).text
    assert "Rolled 5" in (await talk("click Commit")).text and await spots() == [(47.5, 12), (52.5, 15)]
    await talk("/map remove piece:Team x")
    assert (await talk.game()).state.lost == ("x",) and await spots() == [(52.5, 15)]
