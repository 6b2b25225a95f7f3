"""Every autocomplete in the tree, answered with its labels in place of its values."""

import discord
import pytest

from bot.errors import Refusal
from bot.i18n import Domain
from bot.ui import commands
from bot.ui.commands import MAX_CHOICE, _choices, _value_of
from tests.cogs.missions.posts.conftest import Server
from tests.cogs.tactics.test_simulator import squares, stage
from tests.games.skirmish.squads import muster

_ = Domain("messages")

ANY_VALUE = {discord.AppCommandOptionType.user: "ben", discord.AppCommandOptionType.channel: "missions"}


async def skirmish(talk, folder):
    await muster(talk, folder)
    await talk("/squad save name:Mine")
    await Server(talk.club).tag_forum("Round 1")


async def board(talk, _folder):
    await stage(talk, ["rifles", "barrage", "c47"], "rifles:E3 heavy-gun:A6", "rifles:E2")


async def advisor(talk, _folder):
    await talk("/solo new mode:table", "/solo bid amount:0")


async def tabletop(talk, _folder):
    await talk("/map new", "/map terrain kind:wood from:C3", "/map place piece:Puig at:E5")
    await talk(
        "/map mark piece:Puig marker:pinned", "/map place piece:Vila at:F5", "/map mark piece:Vila marker:hidden"
    )


async def mission(talk, _folder):
    await talk("/league new name:Winter", "/mission setup mission:4 opponent:ben")
    await talk('/mission force text:"Rifles: 7; Panzers: 4 tanks"')
    await talk("click Go on without a list", "as ben", "click Go on without a list", "/mission force text:Paks: 3 guns")
    await talk("as ana", "/mission create based_on:5", "fill name=Ours")


async def scenario(talk, _folder):
    await talk("/game new scenario:patrol")


async def battle(talk, _folder):
    await talk("/league new name:Spring sides:Allies, Axis", "/mission setup mission:5 ready:true opponent:ben")


SCENES = [skirmish, scenario, board, advisor, tabletop, mission, battle]
"""Between them, they must give every autocomplete something to offer."""


def line(command, options):
    plain = {
        each.display_name: each.choices[0].value if each.choices else ANY_VALUE.get(each.type, "1")
        for each in command.parameters
        if each.required or each.type is discord.AppCommandOptionType.channel
    }
    pairs = (f'{name}:"{str(text).replace(chr(34), chr(92) + chr(34))}"' for name, text in (plain | options).items())
    return f"/{command.qualified_name} {' '.join(pairs)}"


async def fill(talk, command, pick):
    """A choice for each option that offers any, given the labels of the others."""
    labels, values = {}, {}
    for option in [each.display_name for each in command.parameters if each.autocomplete] * 2:
        if option not in labels and (offered := await talk.suggestions(line(command, labels), option)):
            values[option], labels[option] = list(offered.items())[pick]
    return labels, values


async def test_every_label_reaches_its_handler_as_its_value(talk, tmp_path, monkeypatch):
    read_labels, received = commands.read_labels, []

    async def stop_before_the_handler(*arguments):
        values = await read_labels(*arguments)
        if arguments[0].interaction.type is discord.InteractionType.autocomplete:
            return values
        received.append(values)
        raise Refusal(_.lazy("Nothing has changed."))

    leaves = commands.leaves(talk.club.bot.tree)
    untried = {(command, each.display_name) for command in leaves for each in command.parameters if each.autocomplete}
    for scene in SCENES:
        await talk(f"in {scene.__name__}", "locale en")
        await scene(talk, tmp_path)
        with monkeypatch.context() as patched:
            patched.setattr(commands, "read_labels", stop_before_the_handler)
            for command in (each for each in leaves if each in dict(untried)):
                for pick, locale in ((0, "en"), (-1, "es")):
                    await talk(f"locale {locale}")
                    labels, values = await fill(talk, command, pick)
                    if labels:
                        await talk(line(command, labels))
                        assert received.pop().items() >= values.items(), line(command, labels)
                        untried -= {(command, option) for option in values}
    assert {f"/{command.qualified_name} {option}" for command, option in untried} == set(), "add a scene"


async def test_a_move_is_made_from_its_labels(talk):
    await stage(talk, mine="rifles:E3")
    unit = (await talk.suggestions("/solo move", "unit"))["E3"]
    to = (await talk.suggestions(f'/solo move unit:"{unit}"', "to"))["E4"]
    await talk(f'/solo move unit:"{unit}" to:"{to}"')
    assert await squares(talk) == {"E4": "rifles"}


@pytest.mark.parametrize("label", ["Rifleman", "x" * 150])
async def test_two_choices_never_share_a_label(label):
    async def twins(_ctx, _typed):
        return [(label, "a"), (label, "b")]

    choices = await _choices(None, twins, "")
    assert [await _value_of(None, twins, each) for each in choices] == ["a", "b"]
    assert max(map(len, choices)) <= MAX_CHOICE
