"""One user at a game's map: which pieces are theirs, and how a change of theirs becomes a step."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.engine.rules import SEATS
from bot.errors import Refusal
from bot.i18n import Domain, Listed
from bot.markup import STAND_INS, mention, plain
from bot.play.actions import require_player
from bot.play.game import Actor, Game, Step
from bot.store.records import Json
from bot.tabletop.play.free_table import FREE_TABLE
from bot.tabletop.play.kind import A_CORRECTION, A_MOVE, Judgement, MappedKind, mapped_kind
from bot.tabletop.rules.model import Feature, Piece, Tabletop, Trail
from bot.tabletop.rules.naming import Finder, Group, Thing, groups, members

_ = Domain("map")

PIECE_ADVICE = _.lazy("`/map show` has the names, and `/map place` adds a piece.")


class NotYours(Refusal):
    """The piece is another player's. The same request goes through as a correction."""


@dataclass(frozen=True, slots=True)
class Changed:
    """A step's result."""

    trails: Sequence[Trail] = ()
    told: Sequence[int] = ()
    """The users who must hear of it."""


def shown_table(game: Game) -> tuple[MappedKind[Any], Tabletop]:
    """For anyone in the channel."""
    kind = mapped_kind(game)
    if kind is None or (table := kind.table(game.state)) is None:
        raise Refusal(FREE_TABLE.missing)
    return kind, table


@dataclass(frozen=True, slots=True)
class MapUser:
    kind: MappedKind[Any]
    state: Any
    table: Tabletop
    """As players see it."""
    user_id: int

    @classmethod
    def at(cls, game: Game, actor: Actor, *, joining: bool = False) -> "MapUser":
        """For a player or a referee. Someone `joining` takes an open seat, in a game that gives one away so."""
        kind, table = shown_table(game)
        state = kind.acting(kind.admitting(game.state, actor.user_id), actor.user_id) if joining else game.state
        require_player(replace(game, state=state), actor, organisers=True)
        return cls(kind, state, table, actor.user_id)

    @property
    def seats(self) -> tuple[int, ...]:
        """Those whose pieces this user moves. A referee has none."""
        return tuple(seat for seat in SEATS if self.kind.runs(self.state, seat) == self.user_id)

    @property
    def stored(self) -> Tabletop:
        stored = self.kind.stored_table(self.state)
        assert stored is not None
        return stored

    def author(self) -> int:
        """The seat under which this user's words are kept, so that erasure finds them."""
        if not self.seats:
            raise Refusal(_.lazy("Only the players can add names and words of their own to the map."))
        return next((seat for seat in self.seats if self.kind.seats(self.state)[seat]), self.seats[0])

    def owner(self, piece: Piece) -> int | None:
        """None for a piece that either player may move."""
        seat = piece.author if piece.seat is None else piece.seat
        return None if seat is None else self.kind.runs(self.state, seat)

    def owns(self, piece: Piece) -> bool:
        return bool(self.seats) and self.owner(piece) in (None, self.user_id)

    def corrects(self, piece: Piece, *, agreed: bool) -> bool:
        """Whether touching this piece is a correction. Raises `NotYours` if so and the user has not `agreed` to it."""
        if not self.owns(piece) and not agreed:
            owners = Listed(map(mention, self.owners([piece])), "or")
            raise NotYours(_.lazy("**{piece}** belongs to {player}.", piece=plain(piece.name), player=owners))
        return not self.owns(piece)

    def judge(self, piece: Piece, by_the_game: Callable[[], Judgement]) -> Judgement:
        """Of a change to this piece. The game is asked only about this user's own, and only if it counts."""
        if not self.owns(piece):
            return A_CORRECTION
        return by_the_game() if self.kind.counts(self.state, piece) else A_MOVE

    def owners(self, pieces: Iterable[Piece]) -> list[int]:
        owners = [self.owner(piece) for piece in pieces]
        return [user for user in dict.fromkeys(self.kind.players(self.state)) if user in owners or None in owners]

    def unplaced(self) -> list[Piece]:
        """The game's figures that are not on the table. Their `at` means nothing."""
        placed = {piece.id for piece in self.table.pieces}
        waiting = [each for each in self.kind.figures(self.state) if each.id not in placed and not each.carrier]
        return [each.standing_at(self.table, (0, 0)) for each in waiting if not each.private or each.seat in self.seats]

    def to_place(self) -> list[Piece]:
        """This user's unplaced figures whose time has come."""
        return [piece for piece in self.unplaced() if self.owns(piece) and self.kind.is_due(self.state, piece)]

    def riding(self) -> list[Piece]:
        """The figures that are carried, each where its carrier stands."""
        carried = [(each, self.table.piece(each.carrier)) for each in self.kind.figures(self.state) if each.carrier]
        return [each.standing_at(self.table, carrier.at) for each, carrier in carried if carrier]

    def finder(self, pieces: Sequence[Piece], others: Sequence[Thing] = ()) -> Finder:
        """Among these pieces and their groups, with this user's own first."""
        things: list[Piece | Group] = [*groups(pieces), *pieces]
        things.sort(key=lambda thing: not self.owns(members(thing)[0]))
        own = [each for each in things if self.owns(members(each)[0])]
        aliases = {each.id: each.aliases for each in self.kind.figures(self.state)}
        return Finder(self.table, [*things, *others], own, aliases)

    def find(self, typed: str, *, riding: bool = False) -> Piece | Group:
        """Among the pieces on the table, and any that they carry if `riding`."""
        thing = self.finder([*self.table.pieces, *(self.riding() if riding else ())]).read(typed, PIECE_ADVICE)
        assert not isinstance(thing, Feature)
        return thing

    def after(self, state: Any, stored: Tabletop | None = None) -> "MapUser":
        state = self.kind.with_table(state, stored) if stored else state
        table = self.kind.table(state)
        assert table is not None
        return replace(self, state=state, table=table)

    def step(
        self,
        game: Game,
        action: str,
        data: Json,
        judged: Sequence[Judgement],
        trails: Sequence[Trail] = (),
        told: Iterable[int] = (),
    ) -> Step[Changed]:
        """From the game as it was to this state. It is a move if all that it is made of are.

        It is a step aside if nothing but the map has changed.
        """
        state = self.kind.with_table(self.state, self.stored.with_trails(trails))
        aside = self.kind.aside(game.state, state) and replace(game, state=state).awaited == game.awaited
        others = [user for user in dict.fromkeys(told) if user != self.user_id and user not in STAND_INS]
        if self.user_id in self.kind.players(state) and self.user_id not in game.players:
            data, others = {**data, "joined": True}, list(game.players)
        move, objections = all(each.move for each in judged), [text for each in judged for text in each.objections]
        return Step(action, Changed(trails, others), data, state, aside=aside, move=move, objections=objections)
