"""The steps that name a force, split a platoon and record its losses, and finding a platoon by its name."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.engine.rules import SEATS
from bot.errors import Refusal
from bot.games.missions.play.kind import MISSION, Progress, logged
from bot.games.missions.play.moves import apply
from bot.games.missions.play.profiles import telling_edits, warning_of_swap
from bot.games.missions.play.seals import SealedList
from bot.games.missions.play.seating import own_seats
from bot.games.missions.rules.forces.fitting import has_own_numbers
from bot.games.missions.rules.forces.listed import ListedPlatoon
from bot.games.missions.rules.map.deployment import deploys
from bot.games.missions.rules.mission import SIDE_NAMES
from bot.games.missions.rules.table.forces import in_play, is_secret, only_names
from bot.games.missions.rules.table.moves import ForceMove, NameForce, RecordLosses, SplitPlatoon
from bot.games.missions.rules.table.platoons import Platoon, SeatPlatoon
from bot.games.missions.rules.table.prompt import has_reached, on_card
from bot.games.missions.rules.table.state import MissionTable, known_platoons
from bot.i18n import Domain
from bot.markup import plain, quote
from bot.matching import Names, could_be, fold
from bot.play.game import Actor, Game, Step
from bot.rules.dice.source import ScriptedDice
from bot.store import Store

_ = Domain("forces")

_RUN = re.compile(r"([0-9]{1,3})(?:\s*[-–]\s*([0-9]{1,3}))?")


def visible_platoons(table: MissionTable, actor: Actor, seats: Sequence[int] = SEATS) -> list[SeatPlatoon]:
    """This user's own, and then those that they may know of."""
    own = own_seats(table, actor)
    return [
        (seat, platoon)
        for seat in sorted(seats, key=lambda seat: seat not in own)
        for platoon in (table.forces[seat].roster if seat in own else known_platoons(table, seat))
    ]


def _names(table: MissionTable, among: Sequence[SeatPlatoon]) -> Names[int]:
    """A name that both forces use needs its side."""
    uses = Counter(fold(platoon.name) for _seat, platoon in among)
    names = {}
    for place, (seat, platoon) in enumerate(among):
        sides = ["AB"[seat]] if table.attacker is None else SIDE_NAMES[table.side_of(seat)].everywhere()
        own = sides[0] if table.attacker is None else SIDE_NAMES[table.side_of(seat)]
        with_side = [f"{platoon.name} · {side}" for side in (own, *sides)]
        names[place] = [platoon.name, *with_side] if uses[fold(platoon.name)] == 1 else with_side
    return Names(names)


def suggest_platoons(table: MissionTable, among: Sequence[SeatPlatoon], typed: str) -> list[tuple[str, str]]:
    names = _names(table, among)
    return [(title := str(names.title(place)), title) for place in names.search(typed)]


def find_platoon(table: MissionTable, among: Sequence[SeatPlatoon], typed: str) -> SeatPlatoon:
    if not among:
        raise Refusal(_.lazy("There are no named platoons yet. Each player names theirs with `/mission force`."))
    names = _names(table, among)
    place = names.read(
        typed,
        lambda nearest: _.lazy(
            "I can't find the platoon “{typed}”. Did you mean {name}?",
            typed=quote(typed),
            name=plain(str(names.title(nearest))),
        ),
        lambda fitting: could_be(typed, [plain(str(names.title(each))) for each in fitting]),
    )
    return among[place]


def naming_seat(table: MissionTable, actor: Actor, named: int | None) -> int:
    """Only its own player names a force. One who runs both sides names first the one that has no names."""
    own = [seat for seat in own_seats(table, actor) if named in (None, seat)]
    if not own:
        raise Refusal(_.lazy("You can only name the force of your own seat. If a seat is open, press “Join” first."))
    lacking = [seat for seat in own if not table.forces[seat].roster]
    if len(own) > 1 and not lacking:
        raise Refusal(_.lazy("Both of your forces are named. To change one, give `force` in `/mission force`."))
    return (lacking or own)[0]


def names_in_use(table: MissionTable, seat: int) -> list[str]:
    """Those that a new list for this seat cannot take."""
    seats = [seat] * in_play(table, seat) + [1 - seat] * table.solo
    return [platoon.name for each in seats for platoon in table.forces[each].roster]


async def own_sealed_list(store: Store, game: Game, actor: Actor, seat: int) -> SealedList:
    """Only the person who sealed a list reads it, whoever has the seat now."""
    secret = await store.games.secret(game.id, game.state_of(MISSION).forces[seat].seal)
    if secret is None or secret.user_id != actor.user_id:
        raise Refusal(_.lazy("I hold no list that you sealed for this force. Paste it in `/mission force`."))
    return SealedList.read(secret)


def _aside(table: MissionTable, seat: int, move: ForceMove) -> Step[Progress]:
    after, report = apply(table, seat, move, ScriptedDice(()))
    step = logged(move.name, table, after, report.reports)
    return replace(step, aside=not step.result.calls)


def enlist_step(table: MissionTable, actor: Actor, seat: int, listed: Sequence[ListedPlatoon]) -> Step[Progress]:
    """In the battle, only naming the force that was already there is no correction."""
    seat = naming_seat(table, actor, seat)
    step = _aside(table, seat, NameForce(listed))
    deployed = has_reached(table, seat, deploys) and not on_card(table, seat, deploys)
    grows = 0 < _platoons(table, seat) < _platoons(step.state, seat) and not table.forces[seat].platoons
    if deployed and grows and not table.battle:
        step = replace(step, objections=[_.lazy("That adds platoons to a force that has already deployed.")])
    step = warning_of_swap(step, table, seat)
    if only_names(table, step.state, seat) and not any(map(has_own_numbers, step.state.forces[seat].roster)):
        return replace(step, move=True)
    return telling_edits(step, table, seat) if table.battle else step


def _platoons(table: MissionTable, seat: int) -> int:
    return sum(platoon.counts for platoon in table.forces[seat].roster)


def _team_ids(platoon: Platoon, typed: str) -> list[int]:
    """By the numbers in their names, as in `5-7` or `2 4`."""
    by_number = {int(found[0]): team for team in platoon.alive if (found := re.search(r"[0-9]+$", team.name))}
    if len(platoon.teams) == 1:
        by_number = dict(enumerate(platoon.alive, 1))
    wanted = [n for first, last in _RUN.findall(typed[:200]) for n in range(int(first), int(last or first) + 1)]
    if not wanted or not by_number.keys() >= set(wanted):
        raise Refusal(
            _.lazy(
                "Give the teams by their numbers, such as `3-5` or `2 4`. **{name}** has these: {numbers}.",
                name=plain(platoon.name),
                numbers=", ".join(map(str, by_number)) or "–",
            )
        )
    return [by_number[number].id for number in wanted]


def split_step(table: MissionTable, actor: Actor, typed: str, teams: str, name: str) -> Step[Progress]:
    seat, platoon = find_platoon(table, visible_platoons(table, actor, own_seats(table, actor)), typed)
    return _aside(table, seat, SplitPlatoon(platoon.id, _team_ids(platoon, teams), name))


def losses_step(table: MissionTable, actor: Actor, typed: str, teams: int) -> Step[Progress]:
    """Only taking off one's own teams is a move. The set-up has no corrections, so it refuses or warns."""
    if not teams:
        raise Refusal(_.lazy("Give the number of teams lost, or a negative one to bring teams back."))
    owner, platoon = find_platoon(table, visible_platoons(table, actor), typed)
    own = own_seats(table, actor)
    if not table.battle and own and owner not in own and teams > 0:
        raise Refusal(_.lazy("Before the battle, each player records their own losses. Ask your opponent to."))
    if is_secret(table, owner, platoon) and not has_reached(table, owner, deploys):
        raise Refusal(_.lazy("That platoon is still secret and has not deployed, and a loss would name it."))
    step = _aside(table, next(iter(own), owner), RecordLosses(owner, platoon.id, teams))
    if not table.battle and own == (owner,) and teams < 0:
        step = replace(step, objections=[_.lazy("Destroyed teams do not come back.")])
    return replace(step, move=owner in own and teams > 0)
