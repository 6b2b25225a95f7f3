"""A test's card: the verdict first, then the working, then what to do next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from bot.games.skirmish.play.roll_steps import PATIENCE
from bot.games.skirmish.play.rolls import AskedTest, Rolled
from bot.games.skirmish.present.squads.applied import decorate
from bot.games.skirmish.present.working import effect_lines, hand_line, measured_lines, notes, side_name, working
from bot.games.skirmish.rules.catalogue import FIRES, TARGETS, TESTS, affected, fire_of, outcomes_of
from bot.games.skirmish.rules.hands import plan_of
from bot.games.skirmish.rules.odds import Odds
from bot.games.skirmish.rules.outcomes import TIE, Outcome
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.result import Roll
from bot.games.skirmish.rules.rolling import KEEP, LEAVE, ranking
from bot.games.skirmish.rules.terrain import DRIVES
from bot.i18n import Domain, Listed, percent
from bot.markup import clip, mention, plain, tidy
from bot.present.card import Button, Card, Field, Tone

_ = Domain("skirmish")

MAX_LABEL = 100
_TONES = {True: Tone.GOOD, False: Tone.BAD, None: Tone.NEUTRAL}


def outcome_of(request: Request, key: str) -> Outcome:
    """Like `outcomes_of`, but a move's distance has an outcome too."""
    if known := outcomes_of(request).get(key):
        return known
    distance = _.lazy("{distance} cm", distance=int(key))
    return Outcome(key, distance, _.lazy("The unit may move up to {distance}.", distance=distance), "📏", None)


def heading(request: Request) -> str:
    """The test, and the table or the way of moving that it uses."""
    name = str(TESTS[request.test].name)
    if request.target not in (None, "infantry"):
        return f"{name} ({TARGETS[request.target]})"
    if "fire" in TESTS[request.test].options:
        return f"{name} ({FIRES[fire_of(request)]})"
    return f"{name} ({DRIVES[request.drive]})" if request.drive else name


def byline(asked_test: AskedTest) -> str:
    """The units' names and the roll's label, as plain text that is not escaped."""
    if not (asked_test.unit or asked_test.enemy or asked_test.label):
        return ""
    own, other = (clip(tidy(named.label), 60) if named else "" for named in (asked_test.unit, asked_test.enemy))
    if (own or other) and not TESTS[asked_test.request.test].roles.on_target:
        # One name alone would read as the model that the result falls on.
        at_risk, nobody = affected(asked_test.request), _("unnamed model")
        own, other = own or nobody * ("unit" in at_risk), other or nobody * ("enemy" in at_risk)
    names = " → ".join(filter(None, (own, other)))
    return " · ".join(filter(None, (names, clip(tidy(asked_test.label), MAX_LABEL))))


def model_names(asked_test: AskedTest) -> list[str]:
    """Of its first two seats, as Markdown. One that is not named is empty."""
    return [plain(tidy(named.label)) if named else "" for named in (asked_test.unit, asked_test.enemy)]


def verdict(request: Request, keys: list[str]) -> tuple[Outcome, str]:
    """The most damaging of the outcomes, and a title that counts each of them."""
    if len(keys) == 1:
        top = outcome_of(request, keys[0])
        return top, f"{top.symbol} {heading(request)} · {top.name}"
    counts = Counter(keys)
    seen = [outcome for outcome in reversed(outcomes_of(request).values()) if outcome.key in counts]
    tally = ", ".join(f"{outcome.name} ×{counts[outcome.key]}" for outcome in seen)
    return seen[0], f"{seen[0].symbol} {heading(request)} · {tally}"


def roll_card(rolled: Rolled, chances: Odds, seq: int, *, by: str = "") -> Card:
    """`by` is the roller's name. Discord says who used a command, but not who pressed a button."""
    if rolled.result.waiting:
        return _choice_card(rolled, seq)
    asked_test, rolls = rolled.asked_test, rolled.result.rolls
    request = asked_test.request
    players, names = rolled.players, model_names(asked_test)
    top, title = verdict(request, [one.outcome for one in rolls])
    tone, footer, fields = _TONES[top.good], [], []
    if len(rolls) == 1:
        lines = [
            str(top.meaning),
            *effect_lines(rolls[0]),
            *working(request, rolls[0], players, names=model_names(asked_test)),
        ]
        if (chance := chances.get(top.key, 0)).denominator > 1:  # Neither impossible nor certain.
            footer.append(_("{chance} chance", chance=percent(chance)))
    else:
        lines, fields = _meanings(request, rolls), _each_roll(request, rolls, chances)
    lines += [*notes(request), *measured_lines(asked_test)]
    if won := winning(rolled) or first_by_name(request, rolls[0], names):
        (title, lines[0]), tone = won, Tone.NEUTRAL
    if asked_test.typed:
        lines.append("✍️ " + _("These dice were typed in, not rolled by the bot."))
    if asked_test.typed and any(effect.faces for effect in rolled.result.effects):
        lines.append(_("The bot rolled the damage table's own dice."))
    if rolled.timed_out:
        lines.append("⏰ " + _("Nobody chose in time, so the bot spent the re-rolls."))
    footer.append(_("roll {number}", number=seq))
    if by:
        footer.append(by)
    buttons = [*_next_tests(asked_test, rolls), Button(_("Roll again"), "roll.again", (seq,), emoji="🎲")]
    card = Card(title, "\n".join(lines), tone, fields, byline(asked_test), " · ".join(footer), rows=[buttons])
    return card if rolled.applied is None else decorate(card, rolled.applied, seq)


def first_by_name(request: Request, roll: Roll, names: Sequence[str]) -> tuple[str, str] | None:
    """As `winning`, for a priority test among several whose winner has a name."""
    seat = ranking(roll.scores)[0] if request.more else len(names)
    if seat >= len(names) or not names[seat]:
        return None
    return f"🥇 {heading(request)}", _("**{name}** acts first.", name=names[seat])


def _winner(rolled: Rolled, roll: Roll) -> int | None:
    request = rolled.asked_test.request
    named = rolled.players and TESTS[request.test].winner_line and not request.more and roll.outcome != TIE.key
    return rolled.players[ranking(roll.scores)[0]] if named else None


def winning(rolled: Rolled) -> tuple[str, str] | None:
    """A title and a verdict that name the winner, where "Won" or "Enemy first" would mislead one of two players."""
    request = rolled.asked_test.request
    line, winner = TESTS[request.test].winner_line, _winner(rolled, rolled.result.rolls[0])
    if line is None or winner is None:
        return None
    return f"🥇 {heading(request)}", str(line.format(player=mention(winner)))


def _meanings(request: Request, rolls: tuple[Roll, ...]) -> list[str]:
    seen = {one.outcome for one in rolls}
    rows = reversed(outcomes_of(request).values())
    return [f"**{row.name}**: {row.meaning}" for row in rows if row.key in seen and row.causes]


def _each_roll(request: Request, rolls: tuple[Roll, ...], chances: Odds | None) -> list[Field]:
    fields = []
    for number, one in enumerate(rolls, 1):
        outcome = outcome_of(request, one.outcome)
        chance = f" · {percent(chances.get(one.outcome, Fraction(0)))}" if chances else ""
        lines = [*effect_lines(one), *working(request, one, brief=number > 1)]
        fields.append(Field(f"{number} · {outcome.symbol} {outcome.name}{chance}", "\n".join(lines)))
    return fields


def _next_tests(asked_test: AskedTest, rolls: tuple[Roll, ...]) -> Iterator[Button]:
    request, outcomes = asked_test.request, outcomes_of(asked_test.request)
    follow = {outcome.then: outcome for one in rolls if (outcome := outcomes.get(one.outcome)) and outcome.then}
    if not follow:
        return
    unit, enemy = (named.ref if named else "" for named in (asked_test.unit, asked_test.enemy))
    victim = enemy or (unit if TESTS[request.test].roles.on_target else "")
    for (key, who), outcome in follow.items():
        test = TESTS[key]
        offer, label = test.follow_up, _("Next: {test}", test=test.name)
        if who == "unit":
            own_tv = request.tv if "tv" in test.options and not unit else ""
            keep_enemy = enemy if outcome.good and offer.keeps_enemy else ""
            wounded = "wounded" if "wounded" in request.mods & test.keys else ""
            yield Button(label, "roll.open", (key, unit, keep_enemy, str(own_tv), wounded), "primary")
        elif not offer.conditional:
            args = (key, victim, "", "", "" if victim else offer.assumed_mod)
            yield Button(str(offer.label or label), "roll.open", args, "primary", offer.emoji)
        elif not victim:
            yield Button(str(offer.label or label), "roll.open", (key, "", ""), emoji=offer.emoji)


def _choice_card(rolled: Rolled, seq: int) -> Card:
    asked_test, choice = rolled.asked_test, rolled.result.waiting
    assert choice is not None
    request, chooser = asked_test.request, rolled.chooser
    unnamed = _("Its player") if choice.seat > 1 else _("The opponent of {player}", player=mention(rolled.owner))
    who = mention(chooser) if chooser else unnamed
    reasons = Listed(choice.reasons)
    if choice.seat == choice.of_seat:
        asked = _("{player} may re-roll a die: {reasons}.", player=who, reasons=reasons)
    else:
        asked = _("{player} may force a die to be re-rolled: {reasons}.", player=who, reasons=reasons)
    lines = [asked, _("As it stands: **{outcome}**", outcome=outcome_of(request, choice.standing.outcome).name)]
    if (winner := _winner(rolled, choice.standing)) is not None:
        lines[1] = _("As it stands, **{player}** acts first.", player=mention(winner))
    if request.repeats > 1:
        lines.insert(0, _("Shot {number} of {shots}", number=len(rolled.result.rolls) + 1, shots=request.repeats))
    elif request.more:
        lines.insert(0, f"**{side_name(request, choice.of_seat, names=model_names(asked_test))}**")
    lines += working(request, choice.standing, rolled.players, names=model_names(asked_test))
    dice = [
        Button(
            _("Re-roll the {face}", face=face),
            "roll.choose",
            (seq, index),
            "primary",
            "🎲",
            index not in choice.allowed,
        )
        for index, face in enumerate(choice.faces)
    ]
    others = [
        Button(_("Keep the roll"), "roll.choose", (seq, KEEP), "success"),
        Button(_("Let the bot choose"), "roll.choose", (seq, LEAVE)),
    ]
    hours = int(PATIENCE.total_seconds() // 3600)
    return Card(
        f"⏳ {heading(request)} · " + _("Re-roll?"),
        "\n".join(lines),
        Tone.WARNING,
        _each_roll(request, rolled.result.rolls, None),
        byline(asked_test),
        _("The bot chooses after {hours} hours", hours=hours) + " · " + _("roll {number}", number=seq),
        rows=[dice, others],
    )


def call_card(asked_test: AskedTest, caller: int, seq: int) -> Card:
    """One side of an opposed test, waiting for the other."""
    request = asked_test.request
    hand = plan_of(replace(request, enemy_mods=frozenset(), enemy_tv=0)).hands[0]
    lines = [f"{side_name(request, 0, [caller])}: {hand_line(hand)}"]
    if mods := [modifier.name for modifier in TESTS[request.test].mods if modifier.key in request.mods]:
        lines.append(_("Modifiers: {names}", names=Listed(mods)))
    if asked_test.opponent:
        lines.append(_("{player}: state your side, and the dice are rolled.", player=mention(asked_test.opponent)))
    else:
        lines.append(_("The opponent states the other side, and the dice are rolled."))
    return Card(
        f"⚔️ {heading(request)} · " + _("Waiting for the other side"),
        "\n".join(lines),
        Tone.INFO,
        author=byline(asked_test),
        rows=[[Button(_("State my side"), "roll.answer", (seq,), "primary")]],
        ping=[asked_test.opponent] if asked_test.opponent else [],
    )
