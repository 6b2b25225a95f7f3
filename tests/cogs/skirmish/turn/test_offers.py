"""A unit's panel offers only what the unit may do."""

import pytest

from tests.cogs.skirmish.turn.playing import FIRST, order
from tests.games.skirmish.squads import unit_of

pytestmark = pytest.mark.usefixtures("undrawn")


def offered(said, start):
    return [label for hint, menu in said.last.menus.items() if hint.startswith(start) for label in menu.values()]


@pytest.fixture
async def shaken(talk, mapped):
    """Roca, at F3, has the building to his north-east and the enemy to his south."""
    await talk("/squad set unit:Roca state:shaken")
    assert (await unit_of(talk, "Roca")).shaken


async def test_a_shaken_man_is_offered_cover_and_the_way_back_but_no_advance(talk, shaken):
    said = await talk("/squad act unit:Roca")
    for menu in ("Run", "Move cautiously"):
        places = offered(said, menu)
        assert {"The nearest cover", "Away from the enemy", "North"} <= {*places}
        assert not {"South", "Jones", "Smith"} & {*places}
    assert not offered(said, "Shoot") and not offered(said, "Move and shoot")
    form = await talk("pick typed")
    assert not {"shoot", "assault", "hide"} & form.last.menus["action"].keys() and "rally" in form.last.menus["action"]


async def test_every_order_that_he_is_offered_is_taken_with_no_warning(talk, shaken):
    panel = await talk("/squad orders", "pick Roca")
    assert "Watch" not in offered(panel, "")
    values = {value for menu in panel.last.menus.values() for value in menu} - {"typed"}
    for value in sorted(values):
        said = await talk("/squad orders", "pick Roca", f"pick {value}")
        assert "Orders for turn 1" in said.text and "⚠️" not in said.text, value


async def test_a_prone_man_is_not_offered_to_move_and_shoot_with_no_map(talk, squads):
    assert offered(await talk("/squad act unit:Roca"), "Move and shoot")
    await order(talk, "ben", "all: wait", *FIRST)
    await order(talk, "ana", "Roca: prone; rest: wait", *FIRST)
    said = await talk("/squad orders", "pick Roca")
    assert offered(said, "Shoot") and not offered(said, "Move and shoot")


async def test_his_places_are_in_his_players_language(talk, shaken):
    said = await talk("/settings language language:es scope:me", "/squad act unit:Roca")
    assert "Norte" in offered(said, "Correr") and "Sur" not in offered(said, "Correr")
