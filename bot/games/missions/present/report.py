"""What a mission gives to its battle report. Its losses are teams, told by their platoon."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from bot.engine.rules import SEATS
from bot.games.missions.play import fire
from bot.games.missions.play.kind import MISSION, MissionEntry
from bot.games.missions.play.turn_log import TurnEntry, is_turn_step
from bot.games.missions.present.fire_cards import TESTS
from bot.games.missions.present.table.words import heading
from bot.games.missions.present.turn.morale import TRIALS
from bot.games.missions.rules.mission import SIDE_NAMES
from bot.games.missions.rules.table.platoons import Platoon
from bot.games.missions.rules.table.reserves import Arrivals
from bot.games.missions.rules.table.state import MissionTable, is_hidden
from bot.games.missions.rules.turn.assault_rounds import Fought
from bot.games.missions.rules.turn.beats import Beat, Named, Suffered, Tested
from bot.games.missions.rules.turn.volley_dice import Shot
from bot.i18n import Domain, Text
from bot.play.reporter import Deed, InTurn, Loss, Remark, Roll, Words
from bot.store.records import Event, Json
from bot.tabletop.present.report import MappedReporter

_ = Domain("report")

_MOST_DICE = 500


class _MissionReporter(MappedReporter[MissionTable]):
    state_has_all_losses = True

    def title(self, state: MissionTable) -> Words:
        return heading(state.rules)

    def sides(self, state: MissionTable) -> Sequence[Words]:
        return [SIDE_NAMES[state.side_of(seat)] if state.roles_settled else "" for seat in SEATS]

    def turn(self, state: MissionTable) -> int:
        return state.battle.turn if state.battle else 0

    def losses(self, state: MissionTable) -> Iterator[Loss]:
        for seat, force in enumerate(state.forces):
            yield from (_loss(seat, each, len(each.teams) - len(each.alive)) for each in force.roster)

    def deeds(self, event: Event, final: MissionTable) -> Iterator[Deed]:
        if is_turn_step(event):
            entry = TurnEntry.read(event.data)
            yield InTurn(entry.turn)
            for beat in entry.beats:
                yield from _of_beat(beat, final)
        elif event.action in (fire.FIRED, fire.TESTED):
            yield _by_hand(event, final)
        if event.data.get("reports"):
            yield from _reserves(MissionEntry.read(event.data), final)

    def toll(self, state: MissionTable, seat: int, lost: int) -> Words | None:
        force = state.forces[seat]
        if force.losses and not lost:
            return _.lazy_ngettext("{n} platoon", "{n} platoons", force.losses.platoons)
        if not force.roster:
            return None
        if is_hidden(state, seat):
            return _.lazy_ngettext("{n} team", "{n} teams", lost)
        teams = sum(len(each.teams) for each in force.roster)
        return _.lazy_ngettext("{lost} of {n} team", "{lost} of {n} teams", teams, lost=lost)


def _loss(seat: int, platoon: Platoon, teams: int) -> Loss:
    def some(count: int) -> Words:
        return _.lazy_ngettext("{n} team from {unit}", "{n} teams from {unit}", count, unit=platoon.name)

    return Loss(seat, platoon.id, platoon.name, teams, worded=some if len(platoon.teams) > 1 else None)


def _known(table: MissionTable, who: Named) -> Platoon | None:
    return next((each for each in table.forces[who.seat].roster if each.id == who.id), None)


def _by(names: Iterable[str], what: Text) -> Text:
    who = " → ".join(filter(None, names))
    return _.lazy("{who} · {what}", who=who, what=what) if who else what


def _names(table: MissionTable, *platoons: Named) -> list[str]:
    return [found.name for each in platoons if (found := _known(table, each))]


def _of_beat(beat: Beat, final: MissionTable) -> Iterator[Deed]:
    match beat:
        case Suffered(who, destroyed) if platoon := _known(final, who):
            yield _loss(who.seat, platoon, len(destroyed))
        case Shot(who, target, bursts):
            needs = [each.needs for each in bursts for _face in each.faces]
            yield _hits(_names(final, who, target), needs, sum(each.hits for each in bursts), who.seat)
        case Fought(who, target, _round, needed, faces):
            yield _hits(_names(final, who, target), [needed] * len(faces), beat.hits, who.seat)
            if _known(final, who) and _known(final, target):
                first, second = _names(final, *sorted((who, target), key=lambda each: each.seat))
                yield Remark("assault", _.lazy("Assault: {first} against {second}.", first=first, second=second))
        case Tested(trial, who, needed, faces):
            passed = sum(face >= needed for face in faces)
            yield _passes(_names(final, who), TRIALS[trial][1], [needed] * len(faces), passed, who.seat)


def _by_hand(event: Event, final: MissionTable) -> Roll:
    """A volley or a test for which the player gave the numbers."""
    data = event.data
    named: list[Json] = [data[key] for key in ("shooter", "platoon", "target") if key in data]
    names = [str(each["label"]) for each in named]
    seats = [seat for seat, force in enumerate(final.forces) if force.user == event.user_id]
    own = data.get("shooter") or data.get("platoon")
    seat = int(own["ref"][1] == "1") if own else seats[0] if len(seats) == 1 else None
    if event.action == fire.FIRED:
        fired = fire.fired_in(event)
        return _hits(names if own else [], [fired.volley.hit] * len(fired.to_hit), fired.hits, seat)
    return _passes(names, TESTS[data["kind"]], [int(data["needs"])] * len(event.dice), int(data["passed"]), seat)


def _hits(names: Iterable[str], needs: Sequence[int], hits: int, seat: int | None) -> Roll:
    what = _.lazy_ngettext("Hits: {hits} of {n} die", "Hits: {hits} of {n} dice", len(needs), hits=hits)
    return _pool(_by(names, what), needs, hits, seat)


def _passes(names: Iterable[str], test: Text, needs: Sequence[int], passed: int, seat: int | None) -> Roll:
    what = _.lazy("{test}: {passed} of {dice} passed", test=test, passed=passed, dice=len(needs))
    return _pool(_by(names, what), needs, passed, seat)


def _pool(what: Text, needs: Sequence[int], made: int, seat: int | None) -> Roll:
    if len(needs) > _MOST_DICE or not 0 <= made <= len(needs):
        raise ValueError("no such roll")
    ways, every = _ways(tuple(sorted(needs))), 6 ** len(needs)
    return Roll.of_total(what, Fraction(sum(ways[:made]), every), Fraction(sum(ways[made + 1 :]), every), seat)


@lru_cache(maxsize=256)
def _ways(needs: tuple[int, ...]) -> list[int]:
    """Of each number of successes, for dice that need these scores."""
    ways = [1]
    for need in needs:
        good = min(max(7 - need, 0), 6)
        ways = [same * (6 - good) + fewer * good for same, fewer in zip([*ways, 0], [0, *ways], strict=True)]
    return ways


def _reserves(entry: MissionEntry, final: MissionTable) -> Iterator[Remark]:
    for each in entry.reports:
        if isinstance(each, Arrivals) and each.arrived and each.seat is not None:
            side = SIDE_NAMES[final.side_of(each.seat)]
            said = _.lazy_ngettext(
                "{side}: {n} platoon arrived from reserve.",
                "{side}: {n} platoons arrived from reserve.",
                each.arrived,
                side=side,
            )
            yield Remark(("reserves", each.seat), said)


REPORTER = _MissionReporter(MISSION, _.lazy("Mission"))
