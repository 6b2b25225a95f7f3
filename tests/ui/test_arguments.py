from enum import StrEnum
from typing import Annotated, Literal

import pytest

from bot.errors import UnknownControl
from bot.ui.arguments import Parameters, one_of, read_or_refuse, within


class Edge(StrEnum):
    NORTH = "north"
    SOUTH = "south"


def taking(annotation):
    async def handler(ctx, value: annotation): ...

    return Parameters(handler)


@pytest.mark.parametrize(
    ("annotation", "text", "value"),
    [
        (str, "07", "07"),
        (int, "-12", -12),
        (int, str(2**63 - 1), 2**63 - 1),
        (bool, "0", False),
        (bool, "1", True),
        (Edge, "south", Edge.SOUTH),
        (Literal["tyres", "tracks"], "tracks", "tracks"),
        (Literal[0, 1], "1", 1),
        (Annotated[int, within(2, 4)], "2", 2),
        (Annotated[int, within(2, 4)], "4", 4),
        (Annotated[str, one_of({"a": 1}, ["b"])], "b", "b"),
    ],
)
def test_an_argument_arrives_as_its_annotated_type(annotation, text, value):
    (read,), keywords = taking(annotation).read([text], [])
    assert (read, type(read), keywords) == (value, type(value), {})


@pytest.mark.parametrize(
    ("annotation", "text"),
    [
        *((int, text) for text in ("", "x", "1.2", "²", "٣", " 1", "1_0", str(2**63))),
        (bool, "2"),
        (bool, "True"),
        (Edge, "NORTH"),
        (Literal["tyres", "tracks"], "wings"),
        (Annotated[int, within(2, 4)], "1"),
        (Annotated[int, within(2, 4)], "5"),
        (Annotated[str, one_of({"a": 1}, ["b"])], "c"),
    ],
)
def test_an_argument_of_another_type_is_refused(annotation, text):
    with pytest.raises(UnknownControl):
        taking(annotation).read([text], [])


def test_an_id_needs_the_required_arguments_and_no_extra_ones():
    async def handler(ctx, seq: int, label: str = ""): ...

    parameters = Parameters(handler)
    assert parameters.count == 2
    assert parameters.read(["3"], []) == ([3], {})
    assert parameters.read(["3", "4"], []) == ([3, "4"], {})
    for args in ([], ["3", "4", "5"]):
        with pytest.raises(UnknownControl):
            parameters.read(args, [])


def test_star_args_reads_the_rest():
    async def handler(ctx, key: str, *faces: int): ...

    assert Parameters(handler).read(["1", "2", "3"], []) == (["1", 2, 3], {})


def test_picked_takes_exactly_one_value():
    async def handler(ctx, seq: int, *, picked: Edge): ...

    parameters = Parameters(handler)
    assert parameters.count == 1
    assert parameters.read(["1"], ["north"]) == ([1], {"picked": Edge.NORTH})
    for values in ([], ["north", "south"], ["west"]):
        with pytest.raises(UnknownControl):
            parameters.read(["1"], values)


def test_a_picked_list_takes_any_number():
    async def handler(ctx, *, picked: list[int]): ...

    parameters = Parameters(handler)
    assert parameters.read([], []) == ([], {"picked": []})
    assert parameters.read([], ["2", "1"]) == ([], {"picked": [2, 1]})
    with pytest.raises(UnknownControl):
        parameters.read([], ["2", "x"])


def test_picked_with_a_default_also_serves_a_button():
    async def handler(ctx, *, picked: int = 0): ...

    assert Parameters(handler).read([], []) == ([], {})
    assert Parameters(handler).read([], ["5"]) == ([], {"picked": 5})


def test_a_handler_can_read_a_value_itself():
    assert read_or_refuse(within(0, 9), "9") == 9
    with pytest.raises(UnknownControl):
        read_or_refuse({"a": 1}.__getitem__, "b")
