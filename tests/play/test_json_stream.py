import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.play.json_stream import MAX_VALUE, JsonStream

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=4),
    max_leaves=10,
)


def read(text, at_once):
    source = io.StringIO(text)
    stream = JsonStream(lambda size: source.read(min(size, at_once)))
    return {key: list(stream.items()) if stream.peek() == "[" else stream.value() for key in stream.keys()}  # noqa: SIM118


@given(st.dictionaries(st.text(), VALUES, max_size=5), st.sampled_from([None, 2]), st.integers(1, 9))
def test_it_reads_what_the_standard_library_wrote_wherever_the_chunks_end(document, indent, at_once):
    assert read(json.dumps(document, indent=indent), at_once) == document


@pytest.mark.parametrize(
    "text", ["", "[]", "{", '{"a":1,}', '{"a":[1,]}', '{"a":[1 2]}', '{"a" 1}', "{1:1}", '{"a":1,"a":1}', '{"a":1e999}']
)
def test_malformed_json_is_refused(text):
    with pytest.raises(ValueError):
        read(text, 3)


def test_one_value_is_bounded():
    assert read(json.dumps({"a": "x" * (MAX_VALUE - 2)}), 2**30)
    with pytest.raises(ValueError):
        read(json.dumps({"a": "x" * 2 * MAX_VALUE}), 2**30)
