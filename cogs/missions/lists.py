"""Checking a list that was pasted, uploaded or sealed: its questions and its changes, all in private."""

from dataclasses import replace
from typing import Annotated

from bot.errors import UnknownControl
from bot.games.missions.play.forces import names_in_use
from bot.games.missions.present.profiles.words import RATINGS
from bot.games.missions.present.table.forces import MAX_TYPED
from bot.games.missions.present.table.proposal import Review, platoon_card, review_card
from bot.games.missions.rules.forces.generic import GENERIC
from bot.games.missions.rules.forces.proposal import Group, Proposal
from bot.games.missions.rules.forces.reading import Reading
from bot.games.missions.rules.table.bounds import MAX_PLATOONS
from bot.games.missions.rules.table.platoons import MAX_PLATOON_TEAMS, MAX_PROFILES, Role
from bot.i18n import speaking
from bot.ui.arguments import one_of, within
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.missions.moves import own_table

Place = Annotated[int, within(0, MAX_PLATOONS - 1)]
At = Annotated[int, within(0, MAX_PROFILES - 1)]
Count = Annotated[int, within(0, MAX_PLATOON_TEAMS)]
Class = Annotated[str, one_of(GENERIC)]


async def offer_review(ctx: Context, seat: int, proposal: Proposal, reading: Reading) -> None:
    with speaking(ctx.settings.language(private=True)):
        notes = tuple(reading.notes())
    proposal = proposal.named_apart(names_in_use(await own_table(ctx), seat))
    review = Review(seat, proposal, notes, reading.text if len(reading.text) <= MAX_TYPED else "")
    draft = await ctx.draft(review)
    await ctx.whisper(lambda: review_card(review, draft))


async def _recall(ctx: Context, draft: str, place: int, at: int = 0) -> tuple[Review, Group]:
    review = await ctx.recall(draft, Review)
    try:
        return review, review.proposal.platoons[place].groups[at]
    except IndexError:
        raise UnknownControl from None


async def _show(ctx: Context, review: Review, proposal: Proposal, staying: tuple[int, int] | None = None) -> None:
    """The changed list, or the platoon and group that the user is `staying` on."""
    review = replace(review, proposal=proposal)
    draft = await ctx.draft(review)
    await ctx.update(
        lambda: platoon_card(review, draft, *staying) if staying else review_card(review, draft), private=True
    )


@action("list.show", bound_to="game")
async def show_list(ctx: Context, draft: str, page: Annotated[int, within(0, 99)]) -> None:
    review = await ctx.recall(draft, Review)
    await ctx.update(lambda: review_card(review, draft, page), private=True)


@action("list.platoon", bound_to="game")
async def show_platoon(ctx: Context, draft: str, *, picked: Place) -> None:
    await show_group(ctx, draft, picked, picked=0)


@action("list.group", bound_to="game")
async def show_group(ctx: Context, draft: str, place: Place, *, picked: At) -> None:
    review, _group = await _recall(ctx, draft, place, picked)
    await ctx.update(lambda: platoon_card(review, draft, place, picked), private=True)


@action("list.is", bound_to="game")
async def set_class(ctx: Context, draft: str, place: Place, at: At, stay: bool, key: Class) -> None:
    review, _group = await _recall(ctx, draft, place, at)
    await _show(ctx, review, review.proposal.with_class(place, at, key), (place, at) if stay else None)


@action("list.class", bound_to="game")
async def pick_class(ctx: Context, draft: str, place: Place, at: At, stay: bool, *, picked: Class) -> None:
    await set_class(ctx, draft, place, at, stay, picked)


@action("list.has", bound_to="game")
async def set_count(ctx: Context, draft: str, place: Place, at: At, stay: bool, count: Count) -> None:
    """A count of 0 leaves the teams out."""
    review, group = await _recall(ctx, draft, place, at)
    proposal = review.proposal.with_group(place, at, replace(group, count=count) if count else None)
    await _show(ctx, review, proposal, (place, at) if stay and count else None)


@action("list.count", bound_to="game")
async def pick_count(ctx: Context, draft: str, place: Place, at: At, stay: bool, *, picked: Count) -> None:
    await set_count(ctx, draft, place, at, stay, picked)


@action("list.rated", bound_to="game")
async def pick_ratings(
    ctx: Context,
    draft: str,
    place: Annotated[int, within(-1, MAX_PLATOONS - 1)],
    *,
    picked: Annotated[str, one_of(RATINGS)],
) -> None:
    """The place -1 is every platoon that lacks them."""
    review, _group = await _recall(ctx, draft, place)
    motivation, skill = RATINGS[picked]
    if place < 0:
        await _show(ctx, review, review.proposal.rated(motivation, skill))
        return
    proposal = review.proposal.changed([place], lambda each: replace(each, motivation=motivation, skill=skill))
    await _show(ctx, review, proposal, (place, 0))


@action("list.role", bound_to="game")
async def set_role(ctx: Context, draft: str, place: Place, role: Role) -> None:
    review, _group = await _recall(ctx, draft, place)
    await _show(ctx, review, review.proposal.changed([place], lambda each: replace(each, role=role)), (place, 0))
