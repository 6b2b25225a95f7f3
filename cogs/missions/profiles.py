"""The controls that show a force's profiles and edit them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from bot.errors import Refusal, UnknownControl
from bot.games.missions.play.forces import naming_seat
from bot.games.missions.play.kind import MISSION, Progress
from bot.games.missions.play.profiles import Unsent, is_watched, reference, refit_step, unsent, with_unsent
from bot.games.missions.play.seating import own_seats
from bot.games.missions.present.profiles import editor
from bot.games.missions.present.profiles.editor import ForceView
from bot.games.missions.present.profiles.words import RATINGS
from bot.games.missions.rules.forces import fitting
from bot.games.missions.rules.forces.editing import Fitting, Rated, check_kinds, rating_of
from bot.games.missions.rules.forces.fitting import Spec
from bot.games.missions.rules.forces.numbers import read_profile
from bot.games.missions.rules.table.forces import check_may_change
from bot.games.missions.rules.table.platoons import Platoon
from bot.games.missions.rules.table.profiles import Profile
from bot.games.missions.rules.table.state import MissionTable, known_platoons
from bot.i18n import Domain
from bot.play.game import Step
from bot.present.card import Card
from bot.present.views import announcement
from bot.store.documents import DRAFT, DraftGroup
from bot.ui.arguments import within
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.forms import Retry, ask_filled, offering_retry

_ = Domain("profiles")

Seat = Literal[0, 1]
Places = Annotated[list[int], editor.places_in]
Rating = Annotated[Rated, RATINGS.__getitem__]
Change = Callable[[Sequence[Platoon]], Sequence[Platoon]]


async def _draft_name(ctx: Context, seat: int) -> str:
    return DraftGroup.ASKED.name_for(f"{(await ctx.game()).id}:profiles:{seat}")


async def _forget_unsent(ctx: Context, seat: int) -> None:
    await ctx.store.documents.remove(ctx.actor.user_id, DRAFT, await _draft_name(ctx, seat))


async def own_force(ctx: Context, seat: int) -> ForceView:
    table = await ctx.own_state(MISSION)
    roster = table.forces[naming_seat(table, ctx.actor, seat)].roster
    try:
        edits = [] if table.verdict else await ctx.recall(await _draft_name(ctx, seat), list[Unsent])
    except UnknownControl:
        edits = []
    return ForceView(table, seat, with_unsent(roster, edits))


def _platoon(roster: Sequence[Platoon], named: str, places: Sequence[int] = ()) -> Platoon:
    if (found := next((each for each in roster if reference(each) == named), None)) is None:
        raise Refusal(_.lazy("That platoon has changed since. Open “Profiles” again from `/mission force`."))
    if any(place >= len(found.teams) for place in places):
        raise UnknownControl
    return found


def _of_one(named: str, places: Sequence[int], change: Callable[[Platoon], Platoon]) -> Change:
    def changed(roster: Sequence[Platoon]) -> list[Platoon]:
        platoon = _platoon(roster, named, places)
        return [change(each) if each is platoon else each for each in roster]

    return changed


async def _change(ctx: Context, seat: int, change: Change) -> ForceView:
    """At once or, if the opponent must hear of it, together with the player's other edits when they send them."""
    view = await own_force(ctx, seat)
    check_may_change(view.table)
    edits = unsent(view.table.forces[seat].roster, change(view.roster))
    if is_watched(view.table, seat):
        for edit in edits:
            check_kinds(view.table, seat, edit.after)
        await ctx.draft(edits, DraftGroup.ASKED, await _draft_name(ctx, seat))
    elif edits:
        await _store(ctx, seat, lambda roster: change(with_unsent(roster, _unsent_in(view))))
    return await own_force(ctx, seat)


def _unsent_in(view: ForceView) -> list[Unsent]:
    return unsent(view.table.forces[view.seat].roster, view.roster)


async def _store(ctx: Context, seat: int, change: Change) -> None:
    def step(table: MissionTable, _dice: object) -> Step[Progress]:
        return refit_step(table, naming_seat(table, ctx.actor, seat), change(table.forces[seat].roster))

    done = await ctx.act(MISSION, step)
    await _forget_unsent(ctx, seat)
    if is_watched(done.game.state_of(MISSION), seat):
        others = [user for user in done.game.players if user != ctx.actor.user_id]
        await ctx.show(lambda: Card(text=announcement(done.event), ping=others), retire=True)


async def _show_force(ctx: Context, view: ForceView, notice: object = "") -> None:
    await ctx.update(lambda: editor.profiles_card(view, notice=str(notice)), private=True)


async def _show_platoon(
    ctx: Context, view: ForceView, named: str, places: Sequence[int] = (), spread: str = ""
) -> None:
    check_may_change(view.table)
    platoon = _platoon(view.roster, named, places)
    await ctx.update(lambda: editor.editor_card(view, platoon, places, spread), private=True)


@action("profiles.show", bound_to="game")
async def show(ctx: Context, seat: Seat, page: Annotated[int, within(0, 99)]) -> None:
    table = (await ctx.game()).state_of(MISSION)
    if seat in own_seats(table, ctx.actor):
        view = await own_force(ctx, seat)
    else:
        view = ForceView(table, seat, known_platoons(table, seat), own=False)
    await ctx.update(lambda: editor.profiles_card(view, page), private=True)


@action("profiles.platoon", bound_to="game")
async def open_platoon(ctx: Context, seat: Seat, named: str = "", *, picked: str = "") -> None:
    await _show_platoon(ctx, await own_force(ctx, seat), named or picked)


@action("profiles.teams", bound_to="game")
async def pick_teams(ctx: Context, seat: Seat, named: str, *, picked: list[Places]) -> None:
    places = sorted({place for each in picked for place in each})
    await _show_platoon(ctx, await own_force(ctx, seat), named, places)


def _rated(platoon: Platoon, rating: Rated) -> Platoon:
    return replace(Fitting.of(platoon), rating=rating).on(platoon)


@action("profiles.rate", bound_to="game")
async def rate(ctx: Context, seat: Seat, named: str, places: Places, *, picked: Rating) -> None:
    view = await _change(ctx, seat, _of_one(named, places, lambda platoon: _rated(platoon, picked)))
    await _show_platoon(ctx, view, named, places)


@action("profiles.rate-all", bound_to="game")
async def rate_all(ctx: Context, seat: Seat, *, picked: Rating) -> None:
    def filled(platoon: Platoon) -> Platoon:
        motivation, skill = rating_of(platoon)
        return _rated(platoon, (motivation or picked[0], skill or picked[1]))

    await _show_force(ctx, await _change(ctx, seat, lambda roster: [*map(filled, roster)]))


@action("profiles.complete", bound_to="game")
async def complete(ctx: Context, seat: Seat) -> None:
    view = await _change(ctx, seat, lambda roster: [*map(fitting.completed, roster)])
    await _show_force(ctx, view, _.lazy("These are our nearest profiles. Pick a platoon to change any that is wrong."))


async def _give(ctx: Context, seat: int, named: str, places: Sequence[int], spec: Spec) -> None:
    view = await _change(ctx, seat, _of_one(named, places, lambda platoon: fitting.given(platoon, places, spec)))
    await _show_platoon(ctx, view, named, places)


@action("profiles.give", bound_to="game")
async def give(ctx: Context, seat: Seat, named: str, places: Places, *, picked: Annotated[Spec, Spec.generic]) -> None:
    await _give(ctx, seat, named, places, picked)


@action("profiles.copy", bound_to="game")
async def copy(ctx: Context, seat: Seat, named: str, places: Places, *, picked: str) -> None:
    if (spec := fitting.own_specs((await own_force(ctx, seat)).roster).get(picked)) is None:
        raise Refusal(_.lazy("That profile has changed since. Open “Profiles” again from `/mission force`."))
    await _give(ctx, seat, named, places, spec)


def _to_edit(platoon: Platoon, places: Sequence[int]) -> tuple[Spec, Profile]:
    """What the first of these teams is, and the numbers that its form opens with."""
    if len({platoon.teams[place].kind for place in places}) != 1:
        raise Refusal(_.lazy("Those teams are of different kinds. Pick teams of one kind to edit their numbers."))
    spec = fitting.specs_of(platoon)[places[0]]
    return spec, spec.profile or fitting.proposed(platoon, spec.kind)


@action("profiles.numbers", bound_to="game")
async def ask_numbers(ctx: Context, seat: Seat, named: str, places: Places, draft: str = "") -> None:
    view = await own_force(ctx, seat)
    check_may_change(view.table)
    spec, profile = _to_edit(_platoon(view.roster, named, places), places)
    args = seat, named, editor.teams_key(places)
    await ask_filled(ctx, lambda: editor.numbers_form(spec.kind, profile, args), draft)


@action("profiles.numbered", bound_to="game")
async def take_numbers(ctx: Context, seat: Seat, named: str, places: Places) -> None:
    old, profile = _to_edit(_platoon((await own_force(ctx, seat)).roster, named, places), places)
    retry = Retry(_.lazy("Correct it"), "profiles.numbers", (seat, named, editor.teams_key(places)))
    async with offering_retry(ctx, retry):
        new = Spec(old.kind, read_profile(ctx.answers, old.kind, profile))
        view = await _change(ctx, seat, _of_one(named, places, lambda platoon: fitting.given(platoon, places, new)))
        users = [reference(each) for each in view.roster if old in fitting.groups(each)]
        # Teams of its own platoon that were left out show that the edit is not meant for all.
        spreads = old.profile and old != new and users and named not in users
        await _show_platoon(ctx, view, named, places, await ctx.draft([old, new]) if spreads else "")


@action("profiles.spread", bound_to="game")
async def spread(ctx: Context, seat: Seat, draft: str) -> None:
    old, new = await ctx.recall(draft, tuple[Spec, Spec])
    view = await _change(ctx, seat, lambda roster: [fitting.exchanged(each, old, new) for each in roster])
    await _show_force(ctx, view)


@action("profiles.send", bound_to="game")
async def send(ctx: Context, seat: Seat) -> None:
    """The edits stay in their draft while the opponent is asked, so a no does not cost the typing."""
    view = await own_force(ctx, seat)
    if edits := _unsent_in(view):
        await _store(ctx, seat, lambda roster: with_unsent(roster, edits))
    else:
        await _show_force(ctx, view, _.lazy("There are no changes to send."))


@action("profiles.discard", bound_to="game")
async def discard(ctx: Context, seat: Seat) -> None:
    await _forget_unsent(ctx, seat)
    await _show_force(ctx, await own_force(ctx, seat))
