"""Every action, given ids that the bot never made, in every kind of game: no crash, no silence, no ping."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.ui import ids
from bot.ui.controls import ACTIONS

ODD = [
    "",
    "0",
    "1",
    "2",
    "-1",
    "7",
    "99999999999",
    "9" * 19,
    "x",
    "morale",
    "ca",
    "@everyone",
    "<@1>",
    "%",
    "1.2",
    "²",
    "\0",
]
GAMES = {
    "free": ["/roll morale tv:4"],
    "skirmish": ["/game new opponent:ben", "/squad add name:Puig tv:4", "/roll morale unit:Puig"],
    "solo": ["/solo new", "/solo bid amount:1", "/solo turn situation:normal"],
    "board": ["/solo new mode:board", "/solo bid amount:5"],
    "mission": ["/mission setup mission:4 solo:true"],
}
TRIES = 3


@given(st.text(max_size=100) | st.from_regex(ids.PATTERN, fullmatch=True))
def test_any_id_is_read_or_rejected(custom_id):
    control = ids.decode(custom_id)
    assert control is None or custom_id.startswith(f"sr:{control.action}:{control.game_id}:")


@pytest.mark.parametrize("kind", GAMES)
async def test_no_id_crashes_a_handler(talk, kind):
    random, faults = Random(kind), []
    await talk(*GAMES[kind])
    talk.strict = False
    for name, action in sorted(ACTIONS.items()):
        if not action.handler.__module__.startswith(("cogs", "bot")):
            continue
        most = action.parameters.count
        for _try in range(TRIES if most else 1):
            game = await talk.game()
            if game.kind != kind:
                await talk(f"in {name}-{_try}", *GAMES[kind])
                game = await talk.game()
            custom_id = ids.encode(name, (), game) + "".join(f":{random.choice(ODD)}" for _arg in range(most))
            said = await talk.click_id(custom_id[: ids.LIMIT])
            assert talk.result.acknowledged and set(said.pings) <= {"ana", "ben"} and "@everyone" not in said.text
            faults += [f"{custom_id!r}: {line.splitlines()[-1]}" for line in talk.complaints]
            talk.complaints.clear()
    assert not faults, "\n".join(faults)
