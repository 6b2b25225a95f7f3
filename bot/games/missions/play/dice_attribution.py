"""Whose the dice of a mission's roll-offs, reserves and landings are."""

from collections.abc import Iterator

from bot.games.missions.play.kind import MissionEntry
from bot.games.missions.rules.table.reports import GliderLanding, Roll
from bot.games.missions.rules.table.reserves import Arrivals
from bot.games.missions.rules.table.roles import Decision, RollOff
from bot.play.declarations import UNNAMED, Shares, divided
from bot.store.records import Event

_ATTACKERS_ROLLS = ("first-wave", "quadrants", "drift", "craft", "crash")


def mission_shares(event: Event, _previous: Event | None) -> Shares:
    if not event.dice or event.action in ("mission.random", "mission.setup"):
        return Shares()
    return Shares(divided(event, event.user_id, _claims(MissionEntry.read(event.data), event.user_id)))


def _claims(entry: MissionEntry, asker: int) -> Iterator[tuple[int, int]]:
    def player(seat: int | None) -> int:
        return asker if seat is None else entry.users[seat] or asker

    for each in entry.reports:
        match each.roll if isinstance(each, Decision) else each:
            case RollOff(rounds=rounds):
                for first, second in rounds:
                    yield from ((player(0), first), (entry.users[1] or UNNAMED, second))
            case Arrivals() as arrivals:
                yield from ((player(arrivals.seat), face) for face in (*arrivals.faces, *arrivals.entries))
            case GliderLanding(search=search, runs=runs):
                yield from ((player(entry.attacker), face) for face in (search, *runs))
            case Roll(purpose=purpose, faces=faces) if purpose in _ATTACKERS_ROLLS:
                yield from ((player(entry.attacker), face) for face in faces)
