"""What a skirmish gives to its battle report. Its losses are men: those out of action, and those who fled."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.engine.rules import SEATS
from bot.games.skirmish.play import rolls, turn_log
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.rules.catalogue import TESTS, outcomes_of
from bot.games.skirmish.rules.squads.state import NATIONS, Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.needs import round_of
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS
from bot.i18n import Domain
from bot.play.reporter import Deed, InTurn, Loss, Remark, Roll, Words
from bot.store.records import Event, Json
from bot.tabletop.present.report import MappedReporter

_ = Domain("report")


def _out(skirmish: Skirmish, unit: Unit, men: int) -> Loss:
    def some(count: int) -> Words:
        return _.lazy_ngettext("{n} man from {unit}", "{n} men from {unit}", count, unit=unit.name)

    return Loss(skirmish.side_of(unit), unit.id, unit.name, men, worded=some if len(unit.men) > 1 else None)


def _fled(skirmish: Skirmish, unit: Unit) -> Loss:
    name = _.lazy("{unit} (fled)", unit=unit.name)
    return Loss(skirmish.side_of(unit), (unit.id, "fled"), name, len(unit.standing))


class _SkirmishReporter(MappedReporter[Skirmish]):
    state_has_all_losses = True

    def title(self, state: Skirmish) -> Words:
        return SCENARIOS[key].name if (key := round_of(state).scenario) else self.name

    def sides(self, state: Skirmish) -> Sequence[Words]:
        return [squad.name or (NATIONS[squad.nation] if squad.nation else "") for squad in state.squads]

    def turn(self, state: Skirmish) -> int:
        return round_of(state).number or state.passes // 2 + 1

    def losses(self, state: Skirmish) -> Iterator[Loss]:
        for seat, squad in enumerate(state.squads):
            yield Loss(seat, "struck-off", _.lazy("men since taken off the list"), squad.struck_off)
            for unit in squad.units:
                yield _out(state, unit, len(unit.men) - len(unit.standing))
                if unit.fled:
                    yield _fled(state, unit)

    def deeds(self, event: Event, final: Skirmish) -> Iterator[Deed]:
        if event.action == rolls.FINISHED:
            yield from _tested(event, final)
        elif event.action == turn_log.PLAYED:
            yield from _played(event, final)

    def toll(self, state: Skirmish, seat: int, lost: int) -> Words | None:
        size = state.squads[seat].size
        return _.lazy_ngettext("{lost} of {n} man", "{lost} of {n} men", size, lost=lost) if size else None

    def how_it_ended(self, state: Skirmish) -> Words:
        both = all(squad.beaten for squad in state.squads)
        return _.lazy("Neither squad has anyone left.") if both else _.lazy("The other squad has nobody left.")


def _played(event: Event, final: Skirmish) -> Iterator[Deed]:
    yield InTurn(int(event.data["turn"]))
    if any(held := [int(each) for each in event.data.get("held", ())]) and len(held) == len(SEATS):
        yield Remark("held", _.lazy("In the objective: {first}–{second}.", first=held[0], second=held[1]))
    elif held:
        yield Remark("held", "")
    for beat, part in turn_log.parts(event):
        if beat["beat"] == "began":
            yield InTurn(int(beat["number"]))
        elif part.action == rolls.FINISHED:
            yield from _tested(part, final, accident=turn_log.is_friendly_fire(beat))


def _tested(event: Event, final: Skirmish, *, accident: bool = False) -> Iterator[Deed]:
    yield from _harm(event.data.get("applied", {}).get("changes", ()), final)
    if accident or not (fortunes := rolls.fortunes(event)):
        return
    asked = rolls.AskedTest.from_json(event.data)
    ref = asked.unit.ref if asked.unit else ""
    unit = final.unit(int(ref[1:])) if ref[:1] == "#" and ref[1:].isdecimal() else None
    seats = [seat for seat in SEATS if final.player(seat) == (asked.owner or rolls.roller(event))]
    seat = final.side_of(unit) if unit else seats[0] if len(seats) == 1 else None
    for each in fortunes:
        outcome = outcomes_of(asked.request)[each.outcome].name
        what = _.lazy("{test}: {outcome}", test=TESTS[each.test].name, outcome=outcome)
        if who := " → ".join(named.label for named in (asked.unit, asked.enemy) if named and named.label):
            what = _.lazy("{who} · {what}", who=who, what=what)
        yield Roll.of_test(what, each.chance, passed=each.favourable, seat=seat)


def _harm(changes: Sequence[Json], final: Skirmish) -> Iterator[Loss]:
    """A team or a crew has a change for each man, and one more when its last man falls."""
    out = [each for each in changes if each["what"] in ("out", "second-wound")]
    men = Counter(int(each["unit"]) for each in out if "role" in each)
    for unit_id in dict.fromkeys(int(each["unit"]) for each in out):
        if unit := final.unit(unit_id):
            yield _out(final, unit, men[unit_id] or 1)
    for each in changes:
        if each["what"] == "fled" and (unit := final.unit(int(each["unit"]))):
            yield _fled(final, unit)


REPORTER = _SkirmishReporter(SKIRMISH, _.lazy("Skirmish"))
