"""`/table`: the skirmish sheet, a table at a time."""

from functools import cache
from typing import Annotated

from discord.ext import commands

from bot.games.skirmish.present.tables import PAGES, table_card
from bot.games.skirmish.rules.catalogue import TARGETS, TESTS
from bot.i18n import Domain, Text
from bot.markup import quote
from bot.matching import Names, could_be
from bot.ui.arguments import one_of
from bot.ui.commands import Opt, command
from bot.ui.context import Context
from bot.ui.controls import action

_ = Domain("skirmish")

PageKey = Annotated[str, one_of(PAGES)]


@cache
def _names() -> Names[str]:
    names: dict[str, list[str | Text]] = {key: [key, title] for key, (title, _draw) in PAGES.items()}
    for target, name in TARGETS.items():
        names[target] += [name, f"{target} damage"]
    for key, test in TESTS.items():
        names[test.shown_on or key] += [test.command, test.name]
    return Names(names)


async def _suggest(ctx: Context, typed: str) -> list[tuple[str, str]]:
    return [(str(PAGES[key][0]), key) for key in _names().search(typed)]


class SheetTables(commands.Cog):
    @command(
        _.slash("table"),
        _.lazy("Show a table of the Operation Squad sheet"),
        Opt(_.slash("name"), _.lazy("Which table"), suggest=_suggest),
    )
    async def table(self, ctx: Context, name: str = "terrain") -> None:
        key = _names().read(
            name,
            lambda nearest: _.lazy(
                "There is no table called “{typed}”. Did you mean `{key}` ({name})?",
                typed=quote(name),
                key=nearest,
                name=PAGES[nearest][0],
            ),
            lambda fitting: could_be(name, [PAGES[each][0] for each in fitting]),
        )
        await ctx.whisper(lambda: table_card(key, private=True))


@action("table.pick", bound_to="none")
async def pick(ctx: Context, *, picked: PageKey) -> None:
    await ctx.update(lambda: table_card(picked, private=True), private=True)


@action("table.share", bound_to="none")
async def share(ctx: Context, key: PageKey) -> None:
    await ctx.show(lambda: table_card(key, private=False))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(SheetTables())
