import pytest

DICE, WOUNDED, RANDOM = "/roll dice expression:2d6", "/solo wounded", "/mission random"


@pytest.mark.parametrize(
    ("start", "roller", "line", "undoable"),
    [
        ("/help", "ben", DICE, True),
        ("/squad add name:Puig tv:4", "ana", DICE, True),
        ("/squad add name:Puig tv:4", "carl", DICE, False),
        ("/solo new", "ana", DICE, False),
        ("/solo new", "ana", "/roll morale tv:4", False),
        ("/solo new", "ana", WOUNDED, True),
        ("/solo new", "ben", WOUNDED, False),
        ("/solo new", "ana", RANDOM, True),
        ("/solo new", "ben", RANDOM, False),
    ],
)
async def test_whose_loose_roll_undo_takes_back(talk, start, roller, line, undoable):
    await talk(start, f"as {roller}", line)
    event = (await talk.events())[-1]
    assert event.dice and event.revealing and event.before is None
    assert (event.undo_prev is not None) == undoable


@pytest.mark.parametrize("line", [f"{DICE} dice:34", f"{WOUNDED} dice:34", "/roll morale tv:4 dice:34"])
async def test_typed_faces_are_revealing(talk, line):
    await talk(line)
    (event,) = await talk.events()
    assert event.revealing and not event.dice
