"""The controls that save a force, and bring a saved or ready one to a table."""

from functools import partial

from bot.errors import Refusal
from bot.games.missions.play import forces, saved_forces
from bot.games.missions.play.kind import MISSION, Progress
from bot.games.missions.play.saved_forces import NameTaken, SavedPlatoon
from bot.games.missions.play.seating import own_seats
from bot.games.missions.present.profiles import saved
from bot.games.missions.present.table.forces import forces_card
from bot.games.missions.rules.forces.ready import READY, ready_roster
from bot.games.missions.rules.table.forces import in_play
from bot.games.missions.rules.table.state import MissionTable
from bot.i18n import Domain, speaking
from bot.markup import plain
from bot.play.game import Step
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.missions.profiles import Seat, own_force

_ = Domain("profiles")


async def saved_names(ctx: Context) -> list[str]:
    return await saved_forces.names(ctx.store, ctx.actor.user_id)


async def _name_of(ctx: Context, key: str) -> str:
    if (name := next((each for each in await saved_names(ctx) if saved.saved_key(each) == key), None)) is None:
        raise saved_forces.gone()
    return name


async def _find(ctx: Context, key: str) -> tuple[str, list[SavedPlatoon]]:
    """A ready force is named in its player's language."""
    if (place := saved.READY_KEYS.get(key)) is not None:
        with speaking(ctx.settings.language(private=True)):
            return str(READY[place].name), saved_forces.fresh(ready_roster(place))
    name = await _name_of(ctx, key)
    return name, await saved_forces.load(ctx.store, ctx.actor.user_id, name)


@action("forces.saved", bound_to="none")
async def show_saved(ctx: Context) -> None:
    names = await saved_names(ctx)
    await ctx.update(lambda: saved.library_card(names), private=True)


@action("forces.look", bound_to="none")
async def look(ctx: Context, *, picked: str) -> None:
    name, force = await _find(ctx, picked)
    game = await ctx.game()
    table = game.state_of(MISSION) if game.kind == MISSION.key else None
    own = own_seats(table, ctx.actor) if table else ()
    await ctx.update(lambda: saved.force_card(picked, name, force, table, own), private=True)


@action("forces.pick", bound_to="game")
async def pick(ctx: Context, seat: Seat, *, picked: str) -> None:
    """An old menu does not replace a force that has been named since."""
    await (look(ctx, picked=picked) if (await own_force(ctx, seat)).roster else use(ctx, seat, picked))


@action("forces.use", bound_to="game")
async def use(ctx: Context, seat: Seat, key: str) -> None:
    name, force = await _find(ctx, key)

    def step(table: MissionTable, _dice: object) -> Step[Progress]:
        if in_play(table, forces.naming_seat(table, ctx.actor, seat)):
            raise Refusal(_.lazy("Your force is already in play, so another can't take its place."))
        return forces.enlist_step(table, ctx.actor, seat, [each.listed() for each in force])

    table = (await ctx.act(MISSION, step)).game.state_of(MISSION)
    visible, own, names = forces.visible_platoons(table, ctx.actor), own_seats(table, ctx.actor), await saved_names(ctx)
    note = _.lazy("**{name}** is your force. Edits at this table change only its copy here.", name=plain(name))
    await ctx.update(lambda: forces_card(table, visible, own, [str(note)], names), private=True)


@action("forces.delete", bound_to="none")
async def delete(ctx: Context, key: str, sure: bool) -> None:
    name = await _name_of(ctx, key)
    if not sure:
        await ctx.update(lambda: saved.delete_question(key, name), private=True)
        return
    await saved_forces.delete(ctx.store, ctx.actor.user_id, name)
    names = await saved_names(ctx)
    await ctx.update(lambda: saved.library_card(names, _("**{name}** is deleted.", name=plain(name))), private=True)


@action("forces.save", bound_to="game")
async def ask_name(ctx: Context, seat: Seat) -> None:
    await own_force(ctx, seat)
    names = await saved_names(ctx)
    await ctx.ask(lambda: saved.name_form(seat, names))


async def _save(ctx: Context, seat: int, name: str, *, over: bool) -> None:
    """As its player sees it, with any edits that this game has yet to take."""
    if not (force := saved_forces.fresh((await own_force(ctx, seat)).roster)):
        raise Refusal(_.lazy("There is no force to save. Name your platoons with `/mission force`."))
    try:
        await saved_forces.save(ctx.store, ctx.actor, name, force, over=over)
    except NameTaken as taken:
        await ctx.whisper(partial(saved.replace_question, seat, taken.name))
    else:
        card = partial(saved.saved_card, name)
        await (ctx.update(card, private=True) if over else ctx.whisper(card))


@action("forces.named", bound_to="game")
async def save(ctx: Context, seat: Seat) -> None:
    await _save(ctx, seat, saved_forces.read_name(ctx.answers.get("name", "")), over=False)


@action("forces.replace", bound_to="game")
async def save_over(ctx: Context, seat: Seat, key: str) -> None:
    await _save(ctx, seat, await _name_of(ctx, key), over=True)
