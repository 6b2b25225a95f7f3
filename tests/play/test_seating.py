from datetime import UTC, datetime

import pytest

from bot.errors import Refusal
from bot.i18n import Domain
from bot.markup import STAND_INS
from bot.play.channels import Stale
from bot.play.game import Actor
from bot.play.kinds import Kind
from bot.play.seating import NotTheirs, Seating, Standing, standing

_ = Domain("toy")
ANA, BEN, EVA = 101, 102, 103


class Bench(Kind):
    """Its state is just its seats."""

    def seats(self, state):
        return state

    def players(self, state):
        return tuple(filter(None, state))

    awaited = players

    def without(self, state, user_id, stand_in):
        return tuple(stand_in if user == user_id else user for user in state)


SEATING = Seating(
    Bench("bench", tuple[int | None, ...], _.lazy("a bench"), _.lazy("No bench.")),
    lambda denial, players: _.lazy("{denial} {players}", denial=denial.name, players=players),
)


def actor(user_id, organiser=False):
    return Actor(user_id, "", 1, 1, 1, datetime(2027, 1, 1, tzinfo=UTC), organiser)


def test_standing():
    assert standing((ANA, ANA), actor(ANA)) == Standing((0, 1), referee=False)
    assert standing((ANA, None), actor(EVA, organiser=True)) == Standing((), referee=True)


def test_an_organiser_who_plays_is_only_a_player():
    seats, ana = (ANA, BEN), actor(ANA, organiser=True)
    assert standing(seats, ana) == Standing((0,), referee=False)
    with pytest.raises(Refusal, match="OTHERS_SEAT <@102>"):
        SEATING.acting_seat(seats, ana, [1], named=1)
    with pytest.raises(Refusal, match="Only an organiser"):
        SEATING.seat_to_replace(seats, ana, BEN, EVA)


def test_joining_takes_the_open_seat():
    assert SEATING.seat_to_join((None, BEN), ANA) == 0
    assert SEATING.seat_to_join((ANA, None), ANA, both=True) == 1


@pytest.mark.parametrize(
    ("seats", "user", "both", "words"),
    [
        ((ANA, BEN), EVA, False, "TABLE_FULL <@101> and <@102>"),
        ((ANA, BEN), BEN, False, "SEATED_AT_FULL_TABLE"),
        ((ANA, None), ANA, False, "ALREADY_SEATED"),
        ((ANA, None), BEN, True, "Only the seated player"),
    ],
)
def test_joining_is_refused(seats, user, both, words):
    with pytest.raises(Refusal, match=words):
        SEATING.seat_to_join(seats, user, both=both)


def test_the_seated_player_owns_an_open_seat():
    SEATING.require_own((ANA, None), 1, ANA)
    with pytest.raises(Refusal, match="OTHERS_SEAT <@102>"):
        SEATING.require_own((ANA, BEN), 1, ANA)


def test_only_an_organiser_stands_in_and_must_name_the_seat():
    seats, organiser = (ANA, BEN), actor(EVA, organiser=True)
    assert SEATING.acting_seat(seats, actor(BEN), [0, 1]) == 1
    assert SEATING.acting_seat(seats, organiser, [0, 1], named=0) == 0
    with pytest.raises(NotTheirs) as caught:
        SEATING.acting_seat(seats, organiser, [1])
    assert caught.value.seats == [1]
    with pytest.raises(Refusal, match="OTHERS_SEAT <@101>"):
        SEATING.acting_seat(seats, actor(BEN), [0, 1], named=0)
    with pytest.raises(Stale):
        SEATING.acting_seat(seats, organiser, [1], named=0)


def test_replacing():
    assert SEATING.seat_to_replace((ANA, BEN), actor(BEN), BEN, EVA) == 1
    assert SEATING.seat_to_replace((STAND_INS[0], BEN), actor(BEN), None, EVA) == 0
    assert SEATING.seat_to_replace((ANA, BEN), actor(EVA, organiser=True), ANA, None) == 0
    with pytest.raises(Refusal, match="Only an organiser"):
        SEATING.seat_to_replace((ANA, BEN), actor(BEN), ANA, EVA)
    with pytest.raises(Refusal, match="somebody else"):
        SEATING.seat_to_replace((ANA, STAND_INS[0]), actor(ANA), ANA, None)
