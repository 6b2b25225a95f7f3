"""Sealed lists. A list lives only in the table of secrets, under its fingerprint.

The fingerprint is the SHA-256 of a random salt followed by the list, so that a short list cannot be guessed from it.
"""

import hashlib
import re
import secrets
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from bot.errors import Refusal
from bot.games.missions.play.kind import MISSION, MissionEntry, Progress, logged
from bot.games.missions.play.moves import apply
from bot.games.missions.play.seating import own_seats
from bot.games.missions.rules.table.moves import PlanAhead, SealList
from bot.games.missions.rules.table.reports import Note
from bot.games.missions.rules.table.setup import check_may_seal, may_plan
from bot.games.missions.rules.table.state import MissionTable
from bot.i18n import Domain
from bot.matching import fold
from bot.play.channels import Stale
from bot.play.game import Actor, Game, Step
from bot.play.passing import is_photo
from bot.rules.dice.source import Dice
from bot.store import Store
from bot.store.records import Secret

_ = Domain("battle")

MAX_BYTES = 5 * 2**20
MAX_SEALS = 10
"""For one player in one game. Replaced lists are kept, because undo can bring one back."""


_SALT_LENGTH = 32
_EXTENSION = re.compile(r"\.[A-Za-z0-9]{1,8}$")


@dataclass(frozen=True, slots=True)
class SealedList:
    fingerprint: str
    salt: str = field(repr=False)
    name: str = field(repr=False)
    """Empty for a typed list."""
    data: bytes = field(repr=False)

    @classmethod
    def read(cls, secret: Secret) -> "SealedList":
        return cls(secret.key, secret.data[:_SALT_LENGTH].decode(), secret.name, secret.data[_SALT_LENGTH:])


def sealed_list_in(secret: Secret) -> SealedList | None:
    """None for a secret that `make_secret` did not make. Hashes up to 5 MB: call it off the event loop."""
    return SealedList.read(secret) if hashlib.sha256(secret.data).hexdigest() == secret.key else None


def _safe_name(filename: str) -> str:
    """Letters, digits and hyphens, so that it can stand in a shell command and Discord leaves it as it is."""
    extension = found[0].lower() if (found := _EXTENSION.search(filename)) else ""
    stem = "-".join(re.findall(r"[a-z0-9]+", fold(filename[: len(filename) - len(extension)])))[:50]
    return (stem or "list") + extension


def make_secret(user_id: int, data: bytes, filename: str | None) -> Secret:
    """Hashes up to 5 MB: call it off the event loop."""
    salted = secrets.token_hex(_SALT_LENGTH // 2).encode() + data
    return Secret(hashlib.sha256(salted).hexdigest(), user_id, _safe_name(filename) if filename else "", salted)


def sealing_seat(table: MissionTable, actor: Actor, named: int | None, lost: Collection[str]) -> int:
    """Only its own player seals a seat's list. One who runs both sides seals first the one that lacks it."""
    own = [seat for seat in own_seats(table, actor) if named in (None, seat)]
    if not own:
        raise Refusal(_.lazy("You can only seal the list of your own seat. If a seat is open, press “Join” first."))
    lacking = [seat for seat in own if table.forces[seat].seal in lost] or [
        seat for seat in own if not table.forces[seat].seal
    ]
    if len(own) > 1 and not lacking:
        raise Refusal(_.lazy("Both of your lists are sealed. To change one, name its force in `/mission seal`."))
    seat = (lacking or own)[0]
    check_may_seal(table, seat, lost=table.forces[seat].seal in lost)
    return seat


def check_own_reveal(table: MissionTable, actor: Actor) -> None:
    """Nobody stands in to open a list early: the table goes on without that."""
    if not own_seats(table, actor):
        raise Refusal(_.lazy("Only its own player opens a list before step 12."))


def check_may_open(table: MissionTable, actor: Actor, seat: int, *, in_league: bool) -> None:
    """No organiser stands in to open a league's list, since they may play against it in a later round."""
    force = table.forces[seat]
    if (force.handed_in or in_league) and force.secret and not own_seats(table, actor, (seat,)):
        raise Refusal(_.lazy("Only its own player opens a league's list. If they are gone, use `/league forfeit`."))


async def check_room(store: Store, game: Game, user_id: int) -> None:
    owners = await store.games.secret_owners(game.id)
    if sum(owner == user_id and not is_photo(key) for key, owner in owners.items()) >= MAX_SEALS:
        raise Refusal(
            _.lazy("You have sealed {most} lists at this table, which is the limit. Start anew.", most=MAX_SEALS)
        )


async def lost_lists(store: Store, game: Game) -> set[str]:
    """The table's fingerprints whose lists are not kept here: an export holds none, and erasure deletes them."""
    kept = await store.games.secret_owners(game.id)
    return {force.seal for force in game.state_of(MISSION).forces if force.seal} - kept.keys()


async def prepare_to_seal(store: Store, game: Game, actor: Actor, named: int | None) -> tuple[int, set[str]]:
    """The seat that this user may seal a list for, and the table's lost lists."""
    lost = await lost_lists(store, game)
    seat = sealing_seat(game.state_of(MISSION), actor, named, lost)
    await check_room(store, game, actor.user_id)
    return seat, lost


def seal_step(
    game: Game, actor: Actor, seat: int, secret: Secret, lost: Collection[str], ahead: PlanAhead, dice: Dice
) -> Step[Progress]:
    table = game.state_of(MISSION)
    sealing_seat(table, actor, seat, lost)  # The table may have changed while the file was downloaded.
    after, report = apply(table, seat, SealList(secret.key, ahead, table.forces[seat].seal in lost), dice)
    return replace(logged(SealList.name, table, after, report.reports, [secret]), move=True)


def planning_seat(table: MissionTable, actor: Actor, named: int | None) -> int:
    """Nobody stands in for this: it is secret."""
    if not (own := [seat for seat in own_seats(table, actor) if named in (None, seat)]):
        raise Refusal(_.lazy("You can only plan for your own seat. If a seat is open, press “Join” first."))
    if not may_plan(table, own[0]):
        raise Stale
    return own[0]


def plan_step(table: MissionTable, actor: Actor, seat: int, ahead: PlanAhead, dice: Dice) -> Step[Progress]:
    after, report = apply(table, planning_seat(table, actor, seat), ahead, dice)
    if report.reports:
        return logged(ahead.name, table, after, report.reports)
    data = MissionEntry.at(table, [Note("planned", seat)]).data()
    return Step("mission.plan", Progress(calls=False), data, after, aside=True)


async def revealed_list(store: Store, game: Game, seat: int) -> SealedList | None:
    """The one way to read a list back, and only once the table has revealed it."""
    force = game.state_of(MISSION).forces[seat]
    secret = await store.games.secret(game.id, force.seal) if force.revealed else None
    return SealedList.read(secret) if secret else None
