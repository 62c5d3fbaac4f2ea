"""The link's parser."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hogwarts_mud.link.frames import LinkError, pack, unpack

FRAMES = st.lists(st.tuples(st.integers(0, 255), st.integers(0, 2**64 - 1), st.binary()))
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)


def packed(frames):
    return b"".join(pack(*each) for each in frames)


@seeded
@given(FRAMES.filter(bool), st.data())
def test_a_batch_is_read_whole_or_not_at_all(frames, data):
    assert unpack(packed(frames)) == frames
    cut = data.draw(st.integers(1, len(pack(*frames[-1])) - 1))
    with pytest.raises(LinkError, match="cut short"):
        unpack(packed(frames)[:-cut])


@seeded
@given(FRAMES, st.binary())
def test_any_bytes_are_refused_or_are_exactly_the_frames_found(frames, junk):
    try:
        found = unpack(batch := packed(frames) + junk)
    except LinkError:
        return
    assert packed(found) == batch
