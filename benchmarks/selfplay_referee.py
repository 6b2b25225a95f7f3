"""A second reading of the base rules, at their default numbers, that shares no logic with the engine.

It follows a battle from the reports alone, objects to anything illegal, and must end each turn with the same board.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.games.tactics.rules.cards import GameCard
from bot.games.tactics.rules.simulator.actions import Report
from bot.games.tactics.rules.simulator.board import Board, BoardUnit

Spot = tuple[int, int]


class Foul(Exception):
    pass


def require(holds: object, rule: str) -> None:
    if not holds:
        raise Foul(rule)


def apart(a: Spot, b: Spot) -> int:
    """An HQ, in row 0 or 7, is one step from both middle squares of its line."""
    if b[0] in (0, 7):
        return 1 + min(apart(a, (max(b[0] - 1, 1), column)) for column in (5, 6))
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


@dataclass
class Piece:
    side: str
    card: GameCard
    gear: list[GameCard] = field(default_factory=list)
    wounds: int = 0
    pinned: int = 0
    did: set[str] = field(default_factory=set)
    rider: "Piece | None" = None
    hardened: int = 0

    def extra(self, effect: str) -> int:
        return sum(piece.strength for piece in self.gear if piece.effect == effect)


def _summary(each: Piece | BoardUnit | None) -> object:
    side = each and (each.side if isinstance(each, Piece) else each.seat)
    return each and (side, each.card, list(each.gear), each.wounds, each.pinned, _summary(each.rider))


class Referee:
    def __init__(self, board: Board, cards: Iterable[GameCard]) -> None:
        """From the board before the first turn, or as the player's first turn of a scenario finds it."""
        self.cards = {card.key: card for card in cards}
        self.hq = {"ai": (0, 5), "player": (7, 5)}
        self.full_life = board.rules.hq_life
        self.life = {"ai": self.full_life, "player": self.full_life}
        self.points = {"ai": board.ai.points, "player": board.player.points}
        self.basic = {"ai": board.rules.ai_income, "player": board.rules.income}
        self.per_commander, self.per_row = board.rules.command_income, board.rules.row_income
        self.cover: dict[Spot, int] = {}
        self.wire: set[Spot] = set()
        self.lay(board)
        self.pieces: dict[Spot, Piece] = {
            unit.square: Piece(unit.seat, unit.card, hardened=unit.hardened) for unit in board.units
        }
        self.side, self.foe = "player", "ai"
        self.boost = {"accuracy": 0, "speed": 0}

    def lay(self, board: Board) -> None:
        self.cover = {feature.square: feature.card.strength for feature in board.terrain}
        self.wire = {feature.square for feature in board.terrain if feature.card.effect == "obstacle"}

    def bid(self, player: int, ai: int, board: Board) -> None:
        """Both sides pay, for the terrain of this board."""
        self.points["player"] -= player
        self.points["ai"] -= ai
        self.lay(board)

    def depth(self, spot: Spot) -> int:
        return spot[0] if self.side == "ai" else 7 - spot[0]

    def own(self) -> list[tuple[Spot, Piece]]:
        mine = [(spot, piece) for spot, piece in self.pieces.items() if piece.side == self.side]
        return mine + [(spot, piece.rider) for spot, piece in mine if piece.rider]

    def begin(self, side: str) -> None:
        for _spot, piece in self.own():
            piece.did, piece.pinned = set(), max(piece.pinned - 1, 0)
        self.side, self.foe, self.boost = side, "player" if side == "ai" else "ai", {"accuracy": 0, "speed": 0}
        held = {self.depth(spot) for spot, _piece in self.own()}
        rows = next(depth for depth in range(2, 8) if depth not in held) - 2
        commanders = sum(piece.card.role in ("command", "general") for _spot, piece in self.own())
        self.points[side] = min(
            self.points[side] + self.basic[side] + commanders * self.per_commander + rows * self.per_row, 999
        )

    def agree(self, board: Board) -> None:
        require(len(board.units) == len(self.pieces), "as many units")
        require(all(_summary(self.pieces.get(unit.square)) == _summary(unit) for unit in board.units), "the same units")
        require(self.points == {"ai": board.ai.points, "player": board.player.points}, "the same AP")
        left = {"ai": self.full_life - board.ai.damage, "player": self.full_life - board.player.damage}
        require(self.life == left, "the same HQ life")

    def empty(self, spot: Spot) -> bool:
        return 1 <= spot[0] <= 6 and 1 <= spot[1] <= 10 and spot not in self.pieces and spot not in self.wire

    def walks(self, start: Spot, end: Spot, steps: int) -> bool:
        if start == end or apart(start, end) > steps:
            return start == end
        near = [(start[0] + down, start[1] + across) for down, across in ((0, 1), (1, 0), (0, -1), (-1, 0))]
        passable = (at for at in near if self.empty(at) or (at in self.pieces and self.pieces[at].side == self.side))
        return any(self.walks(at, end, steps - 1) for at in passable)

    def mine(self, spot: Spot | None, *undone: str) -> Piece:
        piece = self.pieces.get(spot) if spot else None
        require(piece and piece.side == self.side, "a unit of one's own")
        assert piece
        require(not undone or not (piece.pinned or piece.did & set(undone)), "a unit acts once, and not when pinned")
        return piece

    def board(self, spot: Spot, rider: Piece) -> None:
        transport = self.mine(spot)
        require(transport.card.role in ("transport", "armed-transport") and not transport.rider, "an empty transport")
        require(rider.card.type in ("infantry", "artillery"), "infantry or a gun")
        transport.rider = rider

    def see(self, report: Report, hand: list[str]) -> None:
        """`hand` loses the card that is played."""
        require(report.seat == self.side and all(self.life.values()), "in turn, and before the end")
        card = self.cards[report.card]
        if report.verb in ("deploy", "equip", "play"):
            self.points[self.side] -= card.cost
            require(self.points[self.side] >= 0, "a card is paid for")
            if report.verb != "equip":
                require(card.key in hand, "a card from the hand")
                hand.remove(card.key)
        if report.verb == "play":
            self.play(report, card)
        else:
            assert report.target
            getattr(self, report.verb)(report, card, report.target)

    def hold(self, report: Report, card: GameCard, spot: Spot) -> None:
        require(self.mine(spot).wounds, "only the wounded roll")

    def deploy(self, report: Report, card: GameCard, spot: Spot) -> None:
        new = Piece(self.side, card, did={"deployed", "moved"})
        require(card.type in ("infantry", "artillery", "tank", "transport"), "a ground unit")
        require(self.depth(spot) <= (4 if card.role == "paratrooper" else 1), "on the deployment line")
        if self.empty(spot):
            self.pieces[spot] = new
        else:
            self.board(spot, new)

    def equip(self, report: Report, card: GameCard, spot: Spot) -> None:
        lead = self.mine(spot)
        buyer = lead.rider if lead.rider and lead.card.key != report.other else lead
        require("deployed" in buyer.did and buyer.card.type in card.fits, "equipment for a new unit that it fits")
        require(card not in buyer.gear and len(buyer.gear) < 2, "two different pieces at most")
        buyer.gear.append(card)

    def lift(self, report: Report, spot: Spot, least: int) -> Piece:
        piece = self.mine(report.origin, "moved", "fired")
        steps = piece.card.move and piece.card.move + piece.extra("speed") + self.boost["speed"]
        assert report.origin
        require(report.origin != spot and self.walks(report.origin, spot, max(steps, least)), "a path within the move")
        piece.did.add("moved")
        return self.pieces.pop(report.origin)

    def move(self, report: Report, card: GameCard, spot: Spot) -> None:
        require(self.empty(spot), "one unit a square")
        self.pieces[spot] = self.lift(report, spot, 0)

    def load(self, report: Report, card: GameCard, spot: Spot) -> None:
        self.board(spot, self.lift(report, spot, 1))

    def unload(self, report: Report, card: GameCard, spot: Spot) -> None:
        transport = self.mine(report.origin, "never")
        rider, transport.rider = transport.rider, None
        require(rider and "moved" not in rider.did, "a passenger that has not moved")
        assert rider and report.origin
        require(self.empty(spot) and apart(report.origin, spot) == 1, "a free square alongside")
        rider.did.add("moved")
        self.pieces[spot] = rider

    def mend(self, report: Report, card: GameCard, spot: Spot) -> None:
        helper, patient = self.mine(report.origin, "fired"), self.mine(spot)
        treats = {"medic": ("infantry", "artillery"), "mechanic": ("tank", "transport")}.get(helper.card.role, ())
        require(patient.wounds and patient.card.type in treats, "a wounded unit of the right kind")
        require(report.origin and apart(report.origin, spot) == 1, "alongside")
        helper.did.add("fired")
        patient.wounds -= 1

    def fire(self, report: Report, card: GameCard, spot: Spot) -> None:
        shooter = self.mine(report.origin, "fired")
        require(report.origin and apart(report.origin, spot) <= shooter.card.range + shooter.extra("range"), "in range")
        shooter.did.add("fired")
        self.roll(shooter, spot, report.die, self.boost["accuracy"])

    def victim(self, spot: Spot) -> Piece | None:
        piece = self.pieces.get(spot)
        require(piece.side == self.foe if piece else spot == self.hq[self.foe], "an enemy or its HQ")
        return piece

    def roll(self, shooter: Piece, spot: Spot, die: int, bonus: int) -> None:
        victim, card = self.victim(spot), shooter.card
        require(card.damage and 1 <= die <= 10, "a weapon and a d10")
        require(not victim or card.penetration + shooter.extra("penetration") >= victim.card.defence, "penetration")
        cover = self.cover.get(spot, 0) + victim.extra("cover") if victim else 0
        if victim and not victim.hardened and card.kill and die >= card.kill + cover:
            self.harm(spot, 99)
        elif die >= card.to_hit + cover - bonus - shooter.extra("accuracy"):
            self.harm(spot, card.damage + shooter.extra("firepower"))

    def harm(self, spot: Spot, damage: int) -> None:
        piece = self.victim(spot)
        if piece is None:
            self.life[self.foe] = max(self.life[self.foe] - damage, 0)
            return
        piece.wounds += damage
        if piece.wounds >= (piece.hardened or piece.card.life):
            del self.pieces[spot]
            if piece.rider:
                self.pieces[spot] = piece.rider
                self.harm(spot, 1)

    def play(self, report: Report, card: GameCard) -> None:
        spot = report.target
        if card.effect == "supply":
            self.points[self.side] += card.strength
        elif card.effect in ("accuracy", "speed"):
            self.boost[str(card.effect)] += card.strength
        elif spot is None:
            raise Foul("a target")
        elif card.role == "c47":
            flyer = self.mine(report.origin, "moved", "fired")
            require(flyer.card.type == "infantry" and self.empty(spot) and self.depth(spot) <= 4, "an airlift")
            assert report.origin
            flyer.did.add("moved")
            self.pieces[spot] = self.pieces.pop(report.origin)
        elif card.type == "aircraft":
            guns = [
                gun.card.to_hit - gun.extra("accuracy")
                for at, gun in self.pieces.items()
                if (gun.side, gun.card.role, gun.pinned) == (self.foe, "anti-aircraft", 0)
                and apart(at, spot) <= gun.card.range + gun.extra("range")
            ]
            require(bool(guns) == bool(report.flak), "AA guns in range fire first")
            if not guns or report.flak < min(guns):
                self.roll(Piece(self.side, card), spot, report.die, 0)
        elif card.effect == "repair":
            patient = self.mine(spot)
            require(patient.wounds, "a wounded unit")
            patient.wounds = max(patient.wounds - card.strength, 0)
        elif card.effect == "hinder":
            victim = self.victim(spot)
            assert victim
            victim.pinned = card.strength
        else:
            require(card.effect == "strike" or (self.victim(spot) and self.depth(spot) <= 3), "mines in one's own half")
            self.harm(spot, card.strength)
