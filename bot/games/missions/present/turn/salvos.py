"""A bombardment's dice and odds in words, with a table or without."""

from collections.abc import Iterator, Mapping, Sequence

from bot.games.missions.play.bombardment import ByNumbers, Cover, fired_in
from bot.games.missions.present.table.lines import faces
from bot.games.missions.present.turn.words import Told, platoon_name, team_names
from bot.games.missions.rules.special import PRELIMINARY_BOMBARDMENT
from bot.games.missions.rules.turn.gunnery import NAMES
from bot.games.missions.rules.turn.house import HouseRules
from bot.games.missions.rules.turn.preliminary import Shelled
from bot.games.missions.rules.turn.salvo import (
    TRIES,
    Bombarded,
    Caught,
    Key,
    Salvo,
    TeamDice,
    average_harm,
    chance_of_hits,
    chance_of_ranging_in,
    chances_of_harm,
)
from bot.games.missions.rules.turn.saves import Defence
from bot.games.missions.rules.turn.volleys import Modifier
from bot.i18n import Domain, Listed, Text, number, percent
from bot.markup import plain
from bot.present.card import FORM_SIZE, Args, Button, Card, Form, Input, Tone
from bot.present.rulings import ruling
from bot.present.wording import capital
from bot.store.records import Event

_ = Domain("artillery")

_SAFEST = ruling(_.lazy("Our ruling: the hits fall on the safest teams, one each, with no firepower test."))

_HINTS: dict[Key, Text] = {
    "ranging": _.lazy("The target's score to hit, with its concealment, such as 4+"),
    "skill": _.lazy("The firer's skill, such as veteran, or a score"),
    "save": _.lazy("Infantry 3+, guns and trucks 5+"),
}
_SCORES: tuple[Key, ...] = ("ranging", "skill", "firepower", "save")
_CONCEALED = _.lazy("concealed")
_MODIFIERS: dict[Modifier, Text] = {
    "dug-in": _.lazy("dug in"),
    "smoke": _.lazy("in smoke"),
    "night": _.lazy("at night"),
    "gone-to-ground": _.lazy("gone to ground"),
}
OURS = ruling(
    _.lazy("Our ruling, partly unverified: the pack has no bombardment rules. The numbers that you give win.")
)
SAVES_HINT = _.lazy(
    "**Roll the saves** shares out the hits and rolls them. To share them yourself, or for tank pits, "
    "use `/roll dice` and `/mission losses` instead."
)
_ODDS_ROWS = 3


def score(key: Key, value: int) -> str:
    return f"{value}{'+' * (key in _SCORES)}"


def stated(key: Key, value: int) -> str:
    return f"{NAMES[key]} {score(key, value)}"


def _ranging(salvo: Salvo, modifiers: Sequence[Modifier]) -> str:
    reasons = ", ".join(f"+1 {_MODIFIERS.get(each, _CONCEALED)}" for each in modifiers)
    return stated("ranging", salvo.ranging) + (f" ({reasons})" if reasons else "")


def _battery(salvo: Salvo) -> str:
    guns = _.ngettext("{n} gun", "{n} guns", salvo.guns)
    if salvo.rerolls(hit=True):
        return _("{guns}, so hits are re-rolled", guns=guns)
    return _("{guns}, so misses are re-rolled", guns=guns) if salvo.rerolls(hit=False) else guns


def _saving(defence: Defence) -> str:
    if defence.save:
        return stated("save", defence.save)
    name = NAMES["armour"] if defence.aspect == "top" else _("Side armour")
    return _("{name} {armour} against anti-tank {n}", name=name, armour=defence.armour, n=defence.anti_tank)


def _saves(defence: Defence, rolled: Sequence[int]) -> str:
    return f"{_saving(defence)}: {faces(rolled, defence.saves_on)}"


def _firepower(defence: Defence) -> str:
    test = stated("firepower", defence.firepower or 6)
    return test if defence.armoured else _("{test}, for bulletproof cover", test=test)


def _teams(caught: Caught) -> str:
    return team_names(caught.teams) or _.ngettext("{n} team", "{n} teams", caught.count)


def _dice_of(fired: Bombarded, caught: Caught, rolls: Sequence[TeamDice]) -> Iterator[str]:
    defence = caught.defence
    line = f"{_teams(caught)} · {stated('skill', fired.needs)}: {faces([each.first for each in rolls], fired.needs)}"
    if again := [each.again for each in rolls if each.again]:
        line += " · " + _("re-rolled: {dice}", dice=faces(again, fired.needs))
    yield line
    if saves := [each.save for each in rolls if each.save]:
        yield _saves(defence, saves)
    if tests := [each.firepower for each in rolls if each.firepower]:
        yield f"{_firepower(defence)}: {faces(tests, defence.firepower or 6)}"


def _working(fired: Bombarded) -> Iterator[str]:
    salvo, rolls = fired.salvo, fired.by_team
    modifiers = () if "ranging" in fired.overruled else fired.modifiers
    yield f"{_ranging(salvo, modifiers)}: {faces(fired.fall.tries, salvo.ranging)}"
    if fired.ranged_in and not fired.smoke:
        late = salvo.later_try * (len(fired.fall.tries) - 1)
        yield " · ".join([_battery(salvo), *[_("+{n} to hit for ranging in late", n=late)] * bool(late)])
        if not rolls:
            yield _("It needs {n}+ to hit, which no die can roll.", n=fired.needs)
    for caught in fired.caught if rolls else ():
        yield from _dice_of(fired, caught, [each for each in rolls if each.caught is caught])
    if fired.assumed:
        yield _("Where no skill was given, I took Trained.")


def _verdict(fired: Bombarded) -> str:
    if not fired.ranged_in:
        return _("fails to range in")
    if fired.smoke:
        return _("the smoke is laid")
    hits, teams = sum(bool(each.save) for each in fired.by_team), sum(each.count for each in fired.caught)
    return _.ngettext("{n} hit", "{n} hits", hits) + " " + _.ngettext("on {n} team", "on {n} teams", teams)


def icon(*, smoke: bool) -> str:
    return "🌫️" if smoke else "💣"


def _changed(fired: Bombarded) -> str:
    aimed = [each for each in fired.caught if each.who == fired.target]
    values: dict[Key, int] = {"guns": fired.salvo.guns, "ranging": fired.salvo.ranging, "skill": fired.salvo.hit}
    values["teams"] = sum(each.count for each in aimed)
    for key in ("save", "armour", "anti_tank", "firepower"):
        found = (getattr(each.defence, key) for each in (*aimed, *fired.caught))
        if (value := next((each for each in found if each is not None), None)) is not None:
            values[key] = value
    return ", ".join(stated(key, values[key]) for key in fired.overruled if key in values)


def told(fired: Bombarded) -> Told:
    """At a table. The losses follow in beats of their own."""
    place = " · ".join(filter(None, (platoon_name(fired.target) if fired.target else "", fired.square)))
    lines = [f"{icon(smoke=fired.smoke)} {platoon_name(fired.who) if fired.who else ''} → {place}: {_verdict(fired)}"]
    if friends := sum(
        bool(each.save and each.caught.who and each.caught.who.seat == fired.seat) for each in fired.by_team
    ):
        lines[0] += " · ⚠️ " + _.ngettext("{n} on a friend", "{n} on friends", friends)
    if changed := _changed(fired):
        lines.append("✏️ " + _("The player's numbers: {numbers}", numbers=changed))
    return Told(lines, list(_working(fired)))


def shelled(beat: Shelled) -> Told:
    """Its losses follow in a beat of their own."""
    hits = len(beat.strikes) + len(beat.wrecked)
    rolls = [
        _saves(defence, [each.save for each in beat.strikes if each.defence == defence])
        for defence in dict.fromkeys(each.defence for each in beat.strikes)
    ]
    rolls += [_("No save: {teams}", teams=team_names(beat.wrecked))] if beat.wrecked else []
    said = " · ".join([_.ngettext("{n} hit", "{n} hits", hits), *rolls])
    return Told([f"{icon(smoke=False)} {platoon_name(beat.who)}: {said}"])


def preliminary_card(steps: str) -> Card:
    shaken = _("Every survivor in these platoons starts pinned down or bailed out.")
    return Card(f"{icon(smoke=False)} {PRELIMINARY_BOMBARDMENT.name}", f"{steps}\n\n{shaken}", footer=str(_SAFEST))


def _loose_title(fired: Bombarded, *, pins: int) -> str:
    harms, hits = [each.harm for each in fired.by_team], sum(bool(each.save) for each in fired.by_team)
    parts = [capital(_verdict(fired))]
    if destroyed := harms.count("destroyed"):
        parts.append(_.ngettext("{n} destroyed", "{n} destroyed", destroyed))
    if bailed := harms.count("bailed-out"):
        parts.append(_.ngettext("{n} bailed out", "{n} bailed out", bailed))
    if hits >= pins and not fired.caught[0].defence.armoured:
        parts.append(_("pinned down"))
    return f"{icon(smoke=fired.smoke)} {' · '.join(parts)}"


def describe_loose(event: Event) -> str:
    fired = fired_in(event)
    return "\n".join([f"**{_loose_title(fired, pins=max(int(event.data['pins']), 1))}**", *_working(fired)])


def loose_card(event: Event) -> Card:
    fired = fired_in(event)
    harmed = any(each.harm != "none" for each in fired.by_team)
    return Card(
        _loose_title(fired, pins=event.data["pins"]),
        "\n".join(_working(fired)),
        Tone.GOOD if harmed or (fired.smoke and fired.ranged_in) else Tone.NEUTRAL,
        footer=str(OURS),
        rows=[[Button(_("Roll again"), "artillery.again", (event.seq,), emoji="🎲")]],
    )


def short_odds(salvo: Salvo, enemies: Sequence[Caught]) -> str:
    """Plain text."""
    parts = [_("ranges in {chance}", chance=percent(chance_of_ranging_in(salvo)))]
    if enemies:
        parts.append(_("destroys {chance}", chance=percent(chances_of_harm(salvo, enemies, "destroyed")[0])))
    return " · ".join(parts)


def odds_lines(
    salvo: Salvo, enemies: Sequence[Caught], house: HouseRules, modifiers: Sequence[Modifier] = ()
) -> list[str]:
    """The chances, and then the numbers that give them."""
    lines = [_("Ranging in: **{chance}**", chance=percent(chance_of_ranging_in(salvo)))]
    if not enemies:
        return [*lines, f"-# {_ranging(salvo, modifiers)}"]
    chances = chances_of_harm(salvo, enemies, "destroyed")[:_ODDS_ROWS]
    lines += [
        _("{n} or more destroyed: **{chance}**", n=count, chance=percent(chance))
        for count, chance in enumerate(chances, 1)
        if chance or count == 1
    ]
    if any(each.defence.armoured for each in enemies):
        stopped = chances_of_harm(salvo, enemies, "destroyed", "bailed-out")[0]
        lines.append(_("Any destroyed or bailed out: **{chance}**", chance=percent(stopped)))
    for who in dict.fromkeys(each.who for each in enemies if not each.defence.armoured):
        chance = chance_of_hits(salvo, sum(each.count for each in enemies if each.who == who), house.bombardment_pins)
        pinned = _("Pinned down: **{chance}**", chance=percent(chance))
        lines.append(f"{pinned} · {platoon_name(who)}" if who else pinned)
    average = number(float(average_harm(salvo, enemies, "destroyed")), "#,##0.##")
    scores = " / ".join(f"{salvo.needs(tries)}+" for tries in range(1, TRIES + 1))
    working = [_ranging(salvo, modifiers), f"{_battery(salvo)} · " + _("to hit, by try: {scores}", scores=scores)]
    for each in enemies:
        test = [_firepower(each.defence)] * bool(each.defence.firepower)
        teams = f"{plain(each.who.label)} ×{each.count}" if each.who else _teams(each)
        working.append(" · ".join([teams, _saving(each.defence), *test]))
    return [*lines, _("Destroyed on average: {n}", n=average), *(f"-# {line}" for line in working)]


def odds_card(lines: Sequence[str]) -> Card:
    footer = _("The odds are exact, before any motivation test.") + f"\n{OURS}"
    return Card("📊 " + _("Odds of the bombardment"), "\n".join(lines), Tone.INFO, footer=footer)


def still_needed(keys: Sequence[Key]) -> str:
    return _("Still needed: {names}.", names=Listed([str(NAMES[key]).lower() for key in keys]))


def numbers_form(
    keys: Sequence[Key],
    needed: Sequence[Key],
    given: Mapping[Key, int],
    own: Mapping[Key, int],
    action: str,
    args: Args,
) -> Form:
    """An input that is left empty takes the bot's `own` number."""
    inputs = [
        Input(
            key,
            str(NAMES[key]),
            required=key in needed,
            value=score(key, given[key]) if key in given else "",
            placeholder=score(key, own[key]) if key in own else "",
            description=str(_HINTS.get(key, "")),
            max_length=12,
        )
        for key in keys[:FORM_SIZE]
    ]
    return Form(_("Bombardment"), action, inputs, args)


def asking_card(asked: ByNumbers, draft: str) -> Card:
    """For a bombardment by numbers that lacks some."""
    covers: dict[Cover, str] = {
        "open": _("In the open"),
        "bulletproof": _("In bulletproof cover"),
        "armour": _("Armoured"),
    }
    if asked.cover is None and not asked.smoke:
        text = _("What is under the template?")
        buttons = [Button(name, "artillery.ask", (draft, cover)) for cover, name in covers.items()]
    else:
        text = still_needed(asked.missing)
        buttons = [Button(_("Give the numbers"), "artillery.ask", (draft, asked.cover or "open"), "primary")]
    return Card(f"{icon(smoke=asked.smoke)} {_('Bombardment')}", text, Tone.INFO, rows=[buttons])
