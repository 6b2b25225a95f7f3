"""The mission that a club's design makes."""

from dataclasses import replace
from functools import lru_cache

from bot.errors import Refusal
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.club import options, reserves
from bot.games.missions.rules.club.design import ClubMission, Design
from bot.games.missions.rules.club.distances import at_distances
from bot.games.missions.rules.club.draft import Draft
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.procedure import Side
from bot.i18n import Domain, Text
from bot.markup import plain, plain_lines, quote

_ = Domain("club")


def unchanged(base: Mission, name: str) -> Design:
    rules = tuple(sorted(rule.key for rule in options.on_offer(base) if rule in base.rules))
    ambush = base.procedure.ambush
    return Design(base.key, name, special_rules=rules, ambush=ambush.most if ambush else 1)


def _own(words: str) -> Text:
    """A club's words are the same in every language."""
    return _.lazy("{words}", words=words)


@lru_cache(maxsize=256)
def built(club: ClubMission) -> Mission:
    """Raises a `Refusal` that names whatever contradicts itself."""
    design = club.design
    if design.based_on not in MISSIONS:
        raise Refusal(
            _.lazy("It is based on “{key}”, which is not one of the pack's missions.", key=quote(design.based_on))
        )
    draft = Draft.of(base := at_distances(design.based_on, dict(design.distances)))
    for side in Side:
        reserves.hold(draft, side, design.holding(side))
    reserves.name_the_rules(draft)
    options.apply(draft, design)
    description = base.layout.description
    if design.reserves != ("base", "base"):
        description = _.lazy("{description} This version has other reserves: see its set-up.", description=description)
    return replace(
        base,
        number=club.number,
        name=_own(design.name),
        aliases=(),
        story=_own(plain(design.story)) if design.story else base.story,
        attacker_orders=_own(plain_lines(design.attacker_orders)) if design.attacker_orders else base.attacker_orders,
        defender_orders=_own(plain_lines(design.defender_orders)) if design.defender_orders else base.defender_orders,
        rules=tuple(draft.rules),
        procedure=draft.procedure(),
        layout=replace(base.layout, description=description, features=tuple(draft.features)),
        club=club,
    )


def checked(club: ClubMission) -> ClubMission:
    """For one that is read back from a game, where a contradiction means a damaged file."""
    try:
        built(club)
    except Refusal as refusal:
        raise ValueError("the club's mission contradicts itself") from refusal
    return club
