"""A profile in a few lines that fit a phone, and an edit as the opponent and the log read it."""

from collections.abc import Iterator, Sequence
from itertools import groupby, product

from bot.games.missions.play.kind import MissionEntry
from bot.games.missions.play.profiles import edits_in
from bot.games.missions.present.table.words import player
from bot.games.missions.rules.forces.editing import Edit, Exchange, Rated
from bot.games.missions.rules.forces.fitting import Spec, groups
from bot.games.missions.rules.forces.generic import profile_name
from bot.games.missions.rules.forces.listed import KIND_NAMES, MOTIVATION_NAMES, SKILL_NAMES
from bot.games.missions.rules.forces.numbers import armour_text, weapon_line
from bot.games.missions.rules.table.platoons import VEHICLES, Platoon
from bot.i18n import Domain
from bot.markup import clip, plain
from bot.present.card import Option
from bot.store.records import Event

_ = Domain("profiles")

RATINGS: dict[str, Rated] = {".".join(pair): pair for pair in product(MOTIVATION_NAMES, SKILL_NAMES)}
_SHORTEST_LINE, _LONGEST_LINE = 20, 300


def legend() -> str:
    return _(
        "Move: open/rough. Armour: front/side/top. ROF: rate of fire. AT: anti-tank. FP: firepower. "
        "The generic numbers are ours, not the publisher's."
    )


def spec_name(spec: Spec) -> str:
    """Unescaped. One that keeps our name without our numbers is marked."""
    if spec.profile is None:
        return str(KIND_NAMES[spec.kind])
    return profile_name(spec.profile) + " ✏️" * (not spec.profile.label and not spec.is_generic)


def number_lines(spec: Spec) -> list[str]:
    if (profile := spec.profile) is None:
        return []
    move = f"{profile.move}″" + f"/{profile.rough}″" * (profile.rough != profile.move)
    first = [_("Move {inches}", inches=move) if profile.move else _("Does not move")]
    if profile.armour:
        first.append(_("Armour {faces}", faces=armour_text(profile.armour)))
    if spec.kind not in VEHICLES:
        first.append(_("Tank assault {n}", n=profile.tank_assault))
    return [" · ".join(first), *map(weapon_line, profile.weapons)]


def make_up(platoon: Platoon) -> list[str]:
    """Unescaped."""
    return [f"{len(places)}× {spec_name(spec)}" for spec, places in groups(platoon).items()]


def make_up_line(platoon: Platoon, room: int) -> str:
    """To follow a platoon's own line, in up to so many characters."""
    if not platoon.profiles or room < _SHORTEST_LINE:
        return ""
    return "\n╰ " + clip(plain(", ".join(make_up(platoon))), min(room - 3, _LONGEST_LINE))


def rating_text(rating: Rated) -> str:
    motivation, skill = rating
    words = [*([MOTIVATION_NAMES[motivation]] if motivation else []), *([SKILL_NAMES[skill]] if skill else [])]
    return " ".join(map(str, words)) or _("not rated")


def rating_options(chosen: Rated | None = None) -> list[Option]:
    return [Option(rating_text(each).capitalize(), key, selected=each == chosen) for key, each in RATINGS.items()]


def team_numbers(places: Sequence[int]) -> str:
    """`1–3, 5`."""
    runs = ([place + 1 for _n, place in run] for _gap, run in groupby(enumerate(places), lambda at: at[1] - at[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def _exchange_lines(exchange: Exchange) -> Iterator[str]:
    """The lines that go are struck through, and those that stay are left out."""
    before = exchange.before or Spec(exchange.after.kind)
    old, new = number_lines(before), number_lines(exchange.after)
    names = dict.fromkeys(plain(spec_name(each)) for each in (exchange.before, exchange.after) if each)
    yield f"{exchange.teams}× " + " → ".join(names)
    yield from (f"~~{line}~~" for line in old if line not in new)
    yield from (line for line in new if line not in old)


def edit_lines(edit: Edit) -> Iterator[str]:
    if edit == Edit():
        yield "🔒 " + _("A platoon that is still secret.")
        return
    rated = " · " + " → ".join(map(rating_text, edit.ratings)) if edit.ratings else ""
    yield f"**{plain(edit.label) or '…'}**{rated}"
    for exchange in edit.exchanges:
        yield from _exchange_lines(exchange)


def logged_edits(event: Event) -> list[str]:
    return [line for edit in edits_in(event.data) for line in edit_lines(edit)]


def describe_refit(event: Event) -> str:
    who = player(MissionEntry.read(event.data), event.data["seat"])
    return "\n".join(["📐 " + _("{player} changes their profiles and ratings.", player=who), *logged_edits(event)])
