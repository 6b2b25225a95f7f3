"""How each level searches, and what it cares for. The weights are in riflemen: one is worth 1."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Skill:
    places: int = 24
    """How many a unit considers going to."""
    passes: int = 2
    """How often each unit's order is reconsidered, given the others'."""
    starts: int = 3
    """How many plans the search sets out from."""
    foresees: bool = True
    """Whether it expects the enemy to move."""
    thorough: bool = True
    """Whether it uses grenades, assaults, first aid and hiding."""
    watches: bool = True
    escorts: bool = True
    """Whether passengers only react, since fire from aboard is returned at their vehicle."""
    ducks: bool = True
    """Whether it goes prone to hold an objective."""
    hiding: float = 0.1
    """The share of next turn's harm that hiding is worth."""
    blur: float = 0
    """How far it misjudges each choice."""
    caution: float = 1
    """Of the harm that it may suffer this turn."""
    most_caution_in_attack: float = 1
    """An attacker who waits loses."""
    prospect: float = 0.15
    """Of the harm that it could do next turn."""
    dread: float = 0.25
    """Of the harm that it could suffer next turn."""
    suppression: float = 0.6
    """The share of the enemies hit that have yet to fire."""
    shelter: float = 0.04
    """Of each die of cover, against enemies that it did not expect."""
    pull: float = 0.02
    """Of each cm towards an objective that both sides want."""
    push: float = 0.013
    """Of each cm towards an objective that it attacks."""
    guard: float = 0.025
    """Of each cm towards an objective that it defends."""
    deadline: float = 1.0
    """Of being able to reach the objective in time."""
    margin: float = 1
    """The turns that an attacker keeps in hand."""
    pace: float = 0.65
    """The share of a run that a man is expected to make good in a turn, with terrain and the enemy in his way."""
    driving_pace: float = 0.65
    detours: bool = False
    """Whether a vehicle's way round an obstacle counts as progress, and men leave one that can go no further."""
    keeper: float = 0.7
    """Added to the worth of a unit on which the objective turns."""
    victory: float = 5
    patience: float = 0.95
    """The share of its fire that a unit gets off if it leaves its targets to act first."""
    quiet: float = 0.55
    """The share of the enemy's fire that still finds such a unit, which draws no reactions."""
    ambush: float = 0.8
    """The share of its fire that a watcher gets off at an enemy who moves as expected."""
    errand: float = 0.4
    """A move that gains less than this for the objective is given up for a reaction."""
    choosy: float = 0.12
    """The least harm that a reaction must promise for a unit to give up its order."""
    horizon: float = 0.3
    """How far next turn is judged by where the enemy will be bound then, and not by where he ends this one."""
    shortfall: float = 0.4
    """Of a unit's worth, for being left in the open by its dice."""
    area: float = 0.02
    """Added to `shelter` for cover that holds from every side."""
    restless: float = 0.05
    """What a move must gain to be made at all."""
    focus: float = 4
    """An enemy fires once, at one of its better targets: its threat is this norm of what it could do to each."""
    lingering: float = 0.3
    """The share of the fire at a unit that moves which finds it where it started."""


SKILLS = {
    "easy": Skill(
        places=4, passes=1, starts=1, foresees=False, thorough=False, ducks=False, watches=False, patience=0, blur=0.45,
        caution=0.1, prospect=0, dread=0, shelter=0, pull=0.008, push=0.008, guard=0.01, deadline=0.6, victory=2,
        escorts=False,
    ),
    "normal": Skill(
        places=6, passes=1, starts=1, foresees=False, escorts=False, patience=0, choosy=0, blur=0.13,
    ),
    "hard": Skill(caution=1.35, deadline=1.5, margin=1.5, push=0.018, pace=0.58, driving_pace=0.4, detours=True),
}  # fmt: skip
