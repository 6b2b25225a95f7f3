"""The working of a roll: each die, modifier and re-roll with its reason, and what the map assumed."""

from collections.abc import Iterable, Sequence

from bot.games.skirmish.play.rolls import AskedTest
from bot.games.skirmish.present.squads.words import footnotes
from bot.games.skirmish.rules.catalogue import TESTS, bands_of
from bot.games.skirmish.rules.hands import Hand, passing, plan_of
from bot.games.skirmish.rules.map.pieces import LEADER_CM
from bot.games.skirmish.rules.map.shots import FAR_CM, MOVED_FAR, Measured
from bot.games.skirmish.rules.map.sight import DEPTH_CM
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.result import Effect, Reroll, Roll, Score
from bot.games.skirmish.rules.rolling import ranking
from bot.games.skirmish.rules.squads.armoury import BANDS_CM
from bot.games.skirmish.rules.terrain import BUILDING, COVERS, TERRAINS, cover_dice
from bot.i18n import Domain, Listed
from bot.markup import mention, plain
from bot.present.card import Args, Button, Card
from bot.present.rulings import marked, ruling
from bot.present.wording import capital, minus
from bot.tabletop.present.words import distance

_ = Domain("skirmish")


def _die(faces: Sequence[int]) -> str:
    return "[" + " → ".join([*(f"~~{face}~~" for face in faces[:-1]), str(faces[-1])]) + "]"


def _sum(parts: Iterable[tuple[int, str, object]]) -> str:
    """Parts given as (sign, amount, reason)."""
    text = " ".join(f"{'−' if sign < 0 else '+'} {amount} {reason or ''}".rstrip() for sign, amount, reason in parts)
    return text.removeprefix("+ ")


def score_line(score: Score, *, brief: bool = False, terms_first: bool = False) -> str:
    dice = [(one.sign, " ".join(map(_die, one.dice)), None if brief else one.reason) for one in score.thrown]
    terms = [(term.value, str(abs(term.value)), None if brief else term.reason) for term in score.terms]
    return f"{_sum(terms + dice if terms_first else dice + terms)} = **{minus(score.total)}**"


def hand_line(hand: Hand, *, terms_first: bool = False) -> str:
    """What a side will roll."""
    dice = [(pool.sign, f"{pool.count}d6", pool.reason) for pool in hand.pools]
    terms = [(term.value, str(abs(term.value)), term.reason) for term in hand.terms]
    return _sum(terms + dice if terms_first else dice + terms)


def side_name(request: Request, seat: int, players: Sequence[int] = (), names: Sequence[str] = ()) -> str:
    """`players` are the users in the first seats and `names` their models, as far as they are known."""
    test = TESTS[request.test]
    if request.more and seat < len(names) and names[seat]:
        return names[seat]
    name = _("Model {number}", number=seat + 1) if request.more else str(test.sides[seat])
    if seat >= len(players):
        return name
    # "Own side" and "Enemy" are true for only one of the two who read them.
    return mention(players[seat]) if test.mirrored and not request.more else f"{name} ({mention(players[seat])})"


def with_target_number(request: Request, line: str) -> str:
    needed, high = passing(request)
    if high:
        return _("{sum}, needed {needed}", sum=line, needed=needed)
    return _("{sum}, needed {needed} or less", sum=line, needed=needed)


def working(
    request: Request, roll: Roll, players: Sequence[int] = (), *, names: Sequence[str] = (), brief: bool = False
) -> list[str]:
    """`brief` leaves out the reasons for dice and modifiers, for the second and later shots of a burst."""
    test = TESTS[request.test]
    if test.reads_total:
        return [_("Total: **{total}**", total=minus(roll.total))]
    sums = [score_line(score, brief=brief, terms_first=test.gives_distance) for score in roll.scores]
    if test.family == "check":
        lines = [with_target_number(request, sums[0])]
    elif test.family == "hit":
        lines = _shot(request, roll, sums, brief)
    elif test.opposed:
        asked_test = ranking(roll.scores) if request.more else range(2)
        lines = [_tie(scores) for scores in roll.ties]
        lines += [f"{side_name(request, seat, players, names)}: {sums[seat]}" for seat in asked_test]
    else:
        lines = sums
    if request.repeats > 1 and roll.rerolls:
        return [*lines, _("Re-rolls: {reasons}", reasons=Listed(one.reason for one in roll.rerolls))]
    return lines + [_reroll(request, one, players, names) for one in roll.rerolls]


def _tie(scores: Sequence[Score]) -> str:
    return _("Tied, and rolled again: {own} against {enemy}", own=score_line(scores[0]), enemy=score_line(scores[1]))


def _shot(request: Request, roll: Roll, sums: list[str], brief: bool) -> list[str]:
    shooter, target = roll.scores
    needed = bands_of(request).starts[0]
    if not (target.thrown or target.terms):
        return [_("{sum}, needed {needed}", sum=sums[0], needed=needed)]
    final = f"{minus(shooter.total)} − {target.total} = **{minus(roll.total)}**"
    lines = [f"{side_name(request, seat)}: {sums[seat]}" for seat in (0, 1)]
    return [*lines, final if brief else _("{sum}, needed {needed}", sum=final, needed=needed)]


def _reroll(request: Request, reroll: Reroll, players: Sequence[int], names: Sequence[str]) -> str:
    if reroll.forced:
        line = _("Forced to re-roll the {face}: {reason}", face=reroll.old, reason=reroll.reason)
    else:
        line = _("Re-rolled the {face}: {reason}", face=reroll.old, reason=reroll.reason)
    test = TESTS[request.test]
    side = side_name(request, reroll.seat, players if test.mirrored and not request.more else (), names)
    return f"{side} · {line}" if test.opposed or reroll.seat else line


def effect_lines(roll: Roll) -> list[str]:
    """The dice that a row of a damage table called for."""
    return [_effect(effect, roll.outcome) for effect in roll.effects if effect.faces]


def _effect(effect: Effect, outcome: str) -> str:
    rolled = " ".join(_die([face]) for face in effect.faces)
    return f"{effect_text(effect.kind, outcome, effect.count)} {rolled}"


def effect_text(kind: str, outcome: str, count: int | str) -> str:
    """An effect whose count is rolled. The count may still be the dice that will give it."""
    amount = f"**{count} cm**" if kind == "out-of-control" else f"**{count}**"
    match kind:
        case "out-of-control" if outcome == "occupant-shaken":
            return _("If it is the driver, the vehicle runs straight on, out of control: {amount}", amount=amount)
        case "out-of-control" if outcome == "tyre":
            return _("If it has wheels and was moving, it runs straight on, out of control: {amount}", amount=amount)
        case "out-of-control":
            return _("If it was moving, it runs straight on, out of control: {amount}", amount=amount)
        case "crew-shaken":
            return _("Crew shaken: {amount}", amount=amount)
        case "crew-out":
            return _("Crew out of action: {amount}", amount=amount)
        case "passengers-out":
            return _("With no crew left, passengers out of action: {amount}", amount=amount)
    return _("With no crew left, passengers wounded: {amount}", amount=amount)


def notes(request: Request) -> list[str]:
    """The modifiers that have no line of their own in the working, and the rulings that a reply rests on."""
    test, plan, lines = TESTS[request.test], plan_of(request), []
    if request.mods or request.enemy_mods:
        idle = [modifier.key for modifier, _why in plan.idle]
        for known, keys in ((test.mods, request.mods), (test.enemy_mods, request.enemy_mods)):
            special = (one for one in known if one.does == "special" and one.key in keys and one.key not in idle)
            lines += [capital(f"{one.name}: {one.note}") for one in special if not (one.moot and one.moot(request))]
        lines += [_("No effect: {name} ({why})", name=modifier.name, why=why) for modifier, why in plan.idle]
    if request.armour and request.target is None:
        lines.append(_("Read on the infantry table. For a vehicle, add `target`."))
    elif plan.blocking:
        lines.append(_("Impassable: {terrain}", terrain=Listed(plan.blocking)))
    lines += [
        str(marked(footnote.text) if footnote.ours else footnote.text)
        for footnote in test.footnotes
        if footnote.applies(request)
    ]
    return [f"*{line}*" for line in dict.fromkeys(lines)]


OURS = ruling(_.lazy("Our rulings: sight, cover and range bands are not on the sheet. What you type wins."))
for _footnote in (each for test in TESTS.values() for each in test.footnotes if each.ours):
    ruling(_footnote.text)


def _cm(length: float) -> str:
    return distance(length, "cm")


def cover_words(cover: str | None) -> str:
    return f"{TERRAINS[cover].name} ({cover_dice(cover)}d6)" if cover else str(COVERS[0])


def doubts(measured: Measured) -> list[str]:
    lines = []
    if measured.blocked_by == BUILDING:
        lines.append(_("No line of sight: a building or bunker is in the way."))
    elif measured.blocked_by:
        terrain = TERRAINS[measured.blocked_by].name
        lines.append(
            _(
                "No line of sight: it runs through over {depth} of cover ({terrain}).",
                depth=_cm(DEPTH_CM),
                terrain=terrain,
            )
        )
    if measured.beyond:
        far, reach = _cm(measured.distance), _cm(measured.beyond)
        lines.append(_("Out of range: {distance}, and the weapon reaches {reach}.", distance=far, reach=reach))
    if measured.within:
        near, least = _cm(measured.distance), _cm(measured.within)
        lines.append(_("Too close: {distance}, and the weapon has no shot up to {least}.", distance=near, least=least))
    return [f"⚠️ {line}" for line in lines]


def _measured_shot(request: Request, measured: Measured) -> list[str]:
    """Each thing that the map found, and whether the player gave something else."""
    found: list[tuple[str, bool]] = []
    in_range = not (measured.beyond or measured.within)
    if measured.band is not None and in_range:
        band = _("band up to {limit}: {bonus}", limit=_cm(BANDS_CM[measured.band]), bonus=measured.weapon)
        found.append((band, request.weapon == measured.weapon))
    elif measured.weapon and in_range:
        found.append((_("{bonus} at any range", bonus=measured.weapon), request.weapon == measured.weapon))
    found.append((cover_words(measured.cover), cover_dice(request.cover) == cover_dice(measured.cover)))
    if measured.moved:
        moved = _("has moved {distance}", distance=_cm(measured.moved))
        found.append((moved, (MOVED_FAR in request.mods) == (measured.moved > FAR_CM)))
    return [words if kept else _("~~{found}~~ (changed by hand)", found=words) for words, kept in found]


def measured_lines(asked_test: AskedTest) -> list[str]:
    """Nothing for a test that the map had no part in."""
    if (measured := asked_test.measured) is None:
        return []
    if measured.leader:
        name, far = plain(measured.leader.label) or _("A unit"), _cm(measured.distance)
        if measured.distance <= LEADER_CM:
            return ["🗺️ " + _("Nearest leader: {name}, at {distance}.", name=name, distance=far)]
        return ["🗺️ " + _("Nearest leader: {name}, too far at {distance}.", name=name, distance=far)]
    parts = [_cm(measured.distance), *([] if measured.blocked_by else [_("in sight")])]
    parts += _measured_shot(asked_test.request, measured) if asked_test.request.test == "hit" else []
    lines = [*doubts(measured), "🗺️ " + " · ".join(parts)]
    if measured.friends:
        names = Listed(plain(each.label) or _("A unit") for each in measured.friends[:4])
        lines.append("⚠️ " + _("Friends in the line of fire: {names}. That calls for `/roll aim` first.", names=names))
    return [*lines, *footnotes([OURS])]


def doubt_question(measured: Measured, args: Args) -> Card:
    lines = [
        *doubts(measured),
        _("Nothing has been rolled. If you go ahead, the roll says this too."),
        *footnotes([OURS]),
    ]
    buttons = [Button(_("Roll anyway"), "roll.anyway", args, "danger"), Button(_("Leave it"), "dismiss")]
    return Card(content="\n".join(lines), rows=[buttons])
