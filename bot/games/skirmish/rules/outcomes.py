"""The damage tables, and the outcomes from which tests are declared."""

from bisect import bisect_right
from dataclasses import dataclass, replace

from bot.games.skirmish.rules.request import Drive, Target
from bot.games.skirmish.rules.result import EffectKind, Who
from bot.i18n import Domain, Text

_ = Domain("skirmish")


@dataclass(frozen=True, slots=True)
class Causes:
    """An effect that an outcome has. Its amount is `count` dice of `sides` sides or, without `sides`, just `count`."""

    kind: EffectKind
    count: int = 1
    sides: int = 0
    on: Who = "enemy"


@dataclass(frozen=True, slots=True)
class Outcome:
    key: str
    name: Text
    meaning: Text
    symbol: str
    good: bool | None
    """Whether it favours the roller. None for a tie or a distance."""
    causes: tuple[Causes, ...] = ()
    then: tuple[str, Who] | None = None
    """The test that may follow, and the model that takes it."""
    spots: bool = False
    """The enemy is no longer hidden."""


@dataclass(frozen=True, slots=True)
class Bands:
    """A table read with a total. Each row but the first begins at one of `starts`."""

    starts: tuple[int, ...]
    rows: tuple[Outcome, ...]

    def against_tracks(self) -> "Bands":
        """The table for a target without wheels, on which a flat tyre has no effect."""
        return replace(self, rows=tuple(_NO_WHEELS if row is _SHOT_TYRE else row for row in self.rows))

    def read(self, total: int) -> Outcome:
        return self.rows[bisect_right(self.starts, total)]


MISS = Outcome("miss", _.lazy("Miss"), _.lazy("No damage."), "💨", False)
SHAKEN = Outcome(
    "shaken",
    _.lazy("Shaken"),
    _.lazy("Next turn the model can only rally, or move towards its deployment zone or the nearest cover."),
    "😵",
    True,
    (Causes("shaken"),),
)
WOUNDED = Outcome(
    "wounded",
    _.lazy("Wounded"),
    _.lazy("The model is shaken too. It now moves 1d6 cm less and loses its TV in combat; a second wound puts it out."),
    "🩸",
    True,
    (Causes("wounded"),),
    ("riding", "enemy"),
)
OUT = Outcome(
    "out",
    _.lazy("Out of action"),
    _.lazy("Remove the model. If its squad is at the break point, everyone in it tests morale."),
    "💀",
    True,
    (Causes("out"),),
)
INFANTRY = Bands((11, 14, 16), (MISS, SHAKEN, WOUNDED, OUT))
BLAST = Bands((2, 4, 6), (replace(MISS, key="safe", name=_.lazy("Safe")), SHAKEN, WOUNDED, OUT))

_SWERVE = Causes("out-of-control", 2, 6)
_NERVES: tuple[str, Who] = ("nerves", "enemy")
_FLAT_TYRE, _IMMOBILISED = _.lazy("Flat tyre"), _.lazy("Immobilised")
_TYRES = _.lazy("Each flat tyre takes 1d6 cm off its move; three immobilise it, or two a motorcycle.")
_TYRES_IF_ANY = _.lazy(
    "Each flat tyre takes 1d6 cm off its move; three immobilise it, or two a motorcycle. No effect without wheels."
)
_SHOT_TYRE = Outcome("tyre", _FLAT_TYRE, _TYRES_IF_ANY, "🛞", True, (Causes("tyres"), _SWERVE))
_NO_WHEELS = Outcome(
    "no-wheels", _.lazy("No effect"), _.lazy("The row is a flat tyre, and this vehicle has no wheels."), "💨", False
)
LIGHT = Bands(
    (11, 13, 15, 17),
    (
        MISS,
        _SHOT_TYRE,
        Outcome(
            "occupant-shaken",
            _.lazy("Occupant shaken"),
            _.lazy(
                "One of the crew or passengers is shaken. A driver loses control and cannot move next turn; "
                "a gunner cannot fire at the next activation."
            ),
            "😵",
            True,
            (Causes("occupant-shaken"), _SWERVE),
        ),
        Outcome(
            "occupant-out",
            _.lazy("Occupant out of action"),
            _.lazy(
                "One of the crew or passengers is out of action. Without its driver the vehicle moves no more, and "
                "goes out of control if it was moving; without its gunner a weapon fires no more."
            ),
            "💀",
            True,
            (Causes("occupant-out"),),
        ),
        Outcome(
            "immobilised",
            _IMMOBILISED,
            _.lazy("The vehicle stops for good. Its driver is out of action or, if already out, another occupant is."),
            "💥",
            True,
            (Causes("immobilised"), Causes("driver-out"), _SWERVE),
        ),
    ),
)
HEAVY = Bands(
    (11, 13, 15, 17),
    (
        MISS,
        Outcome(
            "light-damage",
            _.lazy("Light damage"),
            _.lazy(
                "A shaken driver cannot move next turn, and loses control if moving. A shaken gunner (the owner picks "
                "which) cannot fire until the next activation. With no crew left, passengers are shaken instead."
            ),
            "😵",
            True,
            (Causes("crew-shaken", 1, 3),),
        ),
        Outcome(
            "track",
            _.lazy("Broken track or axle"),
            _.lazy(
                "A wheeled vehicle is immobilised. A tracked one can only pivot, and a second broken track "
                "immobilises it. The crew tests its nerves."
            ),
            "⛓️",
            True,
            (Causes("track-or-axle"), _SWERVE),
            _NERVES,
        ),
        Outcome(
            "direct-hit",
            _.lazy("Direct hit"),
            _.lazy(
                "One of the crew is out of action. Without its driver the vehicle stops, out of control if it was "
                "moving; without its gunner a weapon fires no more. With no crew left, passengers take the damage. "
                "The crew tests its nerves."
            ),
            "💀",
            True,
            (Causes("crew-out"), Causes("crew-shaken", 1, 3)),
            _NERVES,
        ),
        Outcome(
            "catastrophe",
            _.lazy("Catastrophe"),
            _.lazy(
                "The ammunition or the engine blows up. Without its driver the vehicle stops, out of control if it "
                "was moving; without its gunner a weapon fires no more. The crew tests its nerves."
            ),
            "💥",
            True,
            (Causes("crew-out", 1, 6), Causes("passengers-out", 1, 6), Causes("passengers-wounded", 1, 3)),
            _NERVES,
        ),
    ),
)
DAMAGE: dict[Target, Bands] = {"infantry": INFANTRY, "light": LIGHT, "heavy": HEAVY}

FATAL_DOUBLES = ((1, 1), (2, 2))
REPULSED = Outcome(
    "attacker-out",
    _.lazy("Attacker out of action"),
    _.lazy("A double 1 or double 2: remove the attacker. The vehicle is unharmed."),
    "☠️",
    False,
    (Causes("out", on="unit"),),
)

_UNHARMED = Outcome("unharmed", _.lazy("No serious damage"), _.lazy("The vehicle only takes a knock."), "✅", True)
_ONE_TYRE = Outcome("tyre", _FLAT_TYRE, _TYRES, "🛞", False, (Causes("tyres", on="unit"),))
_TWO_TYRES = Outcome("two-tyres", _.lazy("Two flat tyres"), _TYRES, "🛞", False, (Causes("tyres", 2, on="unit"),))
_TRACK = Outcome(
    "track",
    _.lazy("Broken track"),
    _.lazy("The vehicle can only pivot, and a second broken track immobilises it."),
    "⛓️",
    False,
    (Causes("track", on="unit"),),
)
_WRECK = Outcome(
    "immobilised",
    _IMMOBILISED,
    _.lazy("The vehicle stops for good, and all its crew and passengers are shaken."),
    "💥",
    False,
    (Causes("immobilised", on="unit"), Causes("all-shaken", on="unit")),
)
_TRACK_IF_ANY = _.lazy(
    "The vehicle can only pivot, and a second broken track immobilises it. Without tracks: two flat tyres."
)
_CRASHES: dict[Drive | None, tuple[Outcome, Outcome]] = {
    None: (replace(_ONE_TYRE, meaning=_TYRES_IF_ANY), replace(_TRACK, meaning=_TRACK_IF_ANY)),
    "two-wheel": (_ONE_TYRE, _TWO_TYRES),
    "wheeled": (_ONE_TYRE, _TWO_TYRES),
    "mixed": (_ONE_TYRE, _TRACK),
    "tracked": (_UNHARMED, _TRACK),
}
COLLISION = {drive: Bands((3, 5, 7), (_UNHARMED, *rows, _WRECK)) for drive, rows in _CRASHES.items()}

IMPASSABLE = Outcome("impassable", _.lazy("Impassable"), _.lazy("The unit cannot cross that terrain."), "⛔", False)
STRANDED = Outcome("immobilised", _IMMOBILISED, _.lazy("With so many flat tyres the vehicle cannot move."), "⛔", False)


def passed(meaning: Text, *causes: Causes, then: tuple[str, Who] | None = None) -> Outcome:
    return Outcome("passed", _.lazy("Passed"), meaning, "✅", True, causes, then)


def failed(meaning: Text, *causes: Causes, then: tuple[str, Who] | None = None) -> Outcome:
    return Outcome("failed", _.lazy("Failed"), meaning, "❌", False, causes, then)


SPOTTING = (replace(passed(_.lazy("The target is spotted.")), spots=True), failed(_.lazy("The target is not spotted.")))

TIE = Outcome("tie", _.lazy("Tie"), _.lazy("Nobody is hurt, and both stay engaged."), "🤝", None)
_CHOOSES = _.lazy("The winner chooses who takes the first action this turn.")
INITIATIVE = (
    Outcome("won", _.lazy("Won"), _CHOOSES, "✅", True),
    Outcome("lost", _.lazy("Lost"), _CHOOSES, "❌", False),
    replace(TIE, meaning=_.lazy("Roll again.")),
)


def _melee() -> tuple[Outcome, ...]:
    names = {
        "won": (_.lazy("Attacker wins, no damage"), _.lazy("Defender: {state}"), "enemy"),
        "lost": (_.lazy("Defender wins, no damage"), _.lazy("Attacker: {state}"), "unit"),
    }
    won, lost = (
        [
            replace(
                row,
                key=f"{side}-{row.key}",
                name=hurt.format(state=row.name) if row.causes else unhurt,
                good=side == "won",
                causes=tuple(replace(cause, on="unit" if loser == "unit" else "enemy") for cause in row.causes),
                then=None,
            )
            for row in INFANTRY.rows
        ]
        for side, (unhurt, hurt, loser) in names.items()
    )
    return (*reversed(won), TIE, *lost)


MELEE = _melee()


def first(seat: int) -> str:
    """The key of the outcome in which this model has priority."""
    return f"first-{seat + 1}"


def first_to_act(models: int) -> tuple[Outcome, ...]:
    """An outcome for each model that could have priority."""
    meaning = _.lazy("The models act from the highest total down.")
    if models == 2:
        names = [_.lazy("Own model first"), _.lazy("Enemy first")]
    else:
        names = [_.lazy("Model {number} first", number=seat + 1) for seat in range(models)]
    return tuple(Outcome(first(seat), name, meaning, "🥇", seat == 0) for seat, name in enumerate(names))
