"""Adding units to a squad, which starts or joins the skirmish if need be."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.errors import Refusal
from bot.games.skirmish.play import list_steps
from bot.games.skirmish.play.kind import SKIRMISH, begin, join
from bot.games.skirmish.rules.squads.lists import ListedUnit
from bot.games.skirmish.rules.squads.state import Skirmish, Squad
from bot.games.skirmish.rules.squads.units import Unit
from bot.i18n import Domain
from bot.play.actions import require_player
from bot.play.channels import Stale
from bot.play.game import Actor, Game, Step
from bot.play.kinds import KINDS
from bot.store.records import Json

_ = Domain("squads")

Cells = Mapping[str, object]
"""One unit's values, by the columns of a list."""


@dataclass(frozen=True, slots=True)
class Enlistment:
    entries: Sequence[ListedUnit]
    other: bool
    """For the other side, and not the user's own."""
    anew: bool = False
    """In place of the units that the squad has."""
    name: str = ""
    break_point: int | None = None
    """Like the name, it is taken only by a squad that is empty or replaced."""
    asked_about: Json | None = None
    """The squad's `outline` when the player was asked whether to add to it or replace it."""


def outline(squad: Squad) -> Json:
    """What the question of adding or replacing rests on."""
    return {"units": [unit.id for unit in squad.units], "harmed": [unit.id for unit in squad.harmed]}


def seated(game: Game, actor: Actor) -> Skirmish:
    """The skirmish with this user in it: a new one, or one joined because its second side is untouched."""
    user_id = actor.user_id
    if game.kind != SKIRMISH.key:
        if game.running and not SKIRMISH.carries_on(game):
            raise Refusal(
                _.lazy(
                    "This channel is playing {game}. "
                    "For a skirmish, use another channel, or `/game new` to replace it.",
                    game=KINDS[game.kind].name,
                )
            )
        new: Skirmish = begin(user_id).state
        return new
    skirmish = game.state_of(SKIRMISH)
    if user_id not in skirmish.players and not skirmish.squads[1].user and not skirmish.squads[1].units:
        joined: Skirmish = join(skirmish, user_id).state
        return joined
    require_player(game, actor)
    return skirmish


def enlist(game: Game, actor: Actor, new: Enlistment) -> Step[list[Unit]]:
    """The step that adds the units. In a channel with no skirmish, it is the first step of one."""
    skirmish = seated(game, actor)
    side = list_steps.side_named(skirmish, actor.user_id, other=new.other)
    squad = skirmish.squads[side]
    relevant = ("units", "harmed") if new.anew else ("units",)
    if new.asked_about and any(new.asked_about[key] != outline(squad)[key] for key in relevant):
        raise Stale
    if new.anew or not squad.units:
        break_point = new.break_point or squad.agreed_break_point
        squad = replace(squad, name=new.name or squad.name, agreed_break_point=break_point)
    return list_steps.add(skirmish.with_squad(side, squad), actor.user_id, side, new.entries, anew=new.anew)
