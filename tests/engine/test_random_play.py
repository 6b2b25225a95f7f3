"""Every game, played at random through the rules interface alone."""

from itertools import islice
from random import Random

import pytest

from bot.engine.headless import play_out, random_player
from bot.engine.rules import SEATS
from bot.errors import Refusal
from bot.rules.dice.source import SeededDice
from tests import toy
from tests.engine.subjects import Subject
from tests.games.missions import subject as missions
from tests.games.skirmish import full_kit
from tests.games.skirmish import subject as skirmish
from tests.games.tactics import subject as tactics

MAX_MOVES = 3000
SUBJECTS = {
    "missions": missions.SUBJECT,
    "skirmish": skirmish.SUBJECT,
    "skirmish with every weapon": full_kit.SUBJECT,
    "tactics": tactics.SUBJECT,
    "toy": Subject(toy.RACE.rules, lambda seed: toy.Race(0), 2, lambda state, seat: None, has_secrets=False),
}


def check_moves(subject, state, random):
    """Whoever is awaited can move, a listed move is taken, and one only for the other seat is refused or warned of."""
    rules = subject.rules
    offers = [list(rules.legal_moves(state, seat)) for seat in SEATS]
    assert rules.awaited(state) and all(offers[each.seat] for each in rules.awaited(state))
    for seat, own in enumerate(offers):
        if (view := rules.view(state, [seat])) != state:
            assert list(rules.legal_moves(view, seat)) == own
        if own:
            rules.apply(state, seat, random.choice(random.choice(own).moves), SeededDice(0))
        free = {offer.what for offer in own if offer.parameter}
        theirs = [offer for offer in offers[1 - seat] if offer.what not in free]
        for offer in random.sample(theirs, min(2, len(theirs))):
            move = random.choice(offer.moves)
            if not any(move in each.moves for each in own) and not subject.warns_of(state, seat, move):
                with pytest.raises(Refusal):
                    rules.apply(state, seat, move, SeededDice(0))


def check_secrets(subject, state):
    """A seat's secrets make no difference to what anyone else sees. Returns how many seats have some."""
    view, holders = subject.rules.view, 0
    for seat in SEATS:
        if (other := subject.with_other_secrets(state, seat)) is not None:
            assert view(other, [seat]) != view(state, [seat])
            assert view(other, [1 - seat]) == view(state, [1 - seat])
            assert view(other, []) == view(state, [])
            holders += 1
    return holders


@pytest.mark.parametrize("name", SUBJECTS)
def test_random_play_meets_no_crash_dead_end_wrong_seat_or_secret(name):
    subject, secrets = SUBJECTS[name], 0
    rules = subject.rules
    for seed in range(subject.games):
        state, random = subject.start(seed), Random(seed)
        players = [random_player(rules, 2 * seed + seat) for seat in SEATS]
        for played in islice(play_out(rules, state, players, SeededDice(seed)), MAX_MOVES):
            check_moves(subject, state, random)
            secrets += check_secrets(subject, state)
            state = played.state
        assert rules.result(state) is not None, f"game {seed} did not end"
    assert bool(secrets) == subject.has_secrets


def test_a_player_is_shown_only_its_own_view():
    class Blind(toy.RaceRules):
        def view(self, state, seats):
            return f"the view of {seats}"

    shown = []

    def jumper(view, seat):
        shown.append(view)
        return 50

    assert [each.state.total for each in play_out(Blind(), toy.Race(0), [jumper], SeededDice(0))] == [50, 100]
    assert shown == ["the view of [0]"] * 2
