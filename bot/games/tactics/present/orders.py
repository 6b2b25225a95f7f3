"""An attitude's orders in words, and the rolls that need no game."""

from collections.abc import Mapping, Sequence

from bot.games.tactics.present.working import ATTITUDE_MARKS, ATTITUDE_TONES, ATTITUDES, ai_footnote, attitude_working
from bot.games.tactics.rules.attitude import Attitude, AttitudeRoll
from bot.games.tactics.rules.decisions import falls_back
from bot.games.tactics.rules.scenarios import Aim
from bot.i18n import Domain, Text
from bot.markup import plain
from bot.present.card import Button, Card, Field, Tone
from bot.present.wording import folded

_ = Domain("solo")

AIMS: Mapping[Attitude, Text] = {
    Attitude.TOTAL_DEFENCE: _.lazy("It must destroy whatever is hitting its HQ or objective."),
    Attitude.DEFENCE: _.lazy("It shores up the rows by its HQ and clears them of your units."),
    Attitude.REINFORCE: _.lazy("It builds up its force and takes the middle of the field."),
    Attitude.ADVANCE: _.lazy("It wants three quarters of the field, your supply line and your Command Groups."),
    Attitude.TOTAL_ATTACK: _.lazy("It goes for your HQ or the objective, and for whatever endangers its best units."),
}
MOVEMENT: Mapping[Attitude, Text] = {
    Attitude.TOTAL_DEFENCE: _.lazy(
        "Units that can hurt your most dangerous unit go for it. The rest close on their HQ."
    ),
    Attitude.DEFENCE: _.lazy("Pull back and gather in rows 1 and 2."),
    Attitude.REINFORCE: _.lazy("Move up to the middle, keeping the supply line whole."),
    Attitude.ADVANCE: _.lazy("Push forward, keeping the supply line whole."),
    Attitude.TOTAL_ATTACK: _.lazy("Push forward. Break the supply line's last link only to reach the objective."),
}
DEPLOYMENT: Mapping[Attitude, Text] = {
    Attitude.TOTAL_DEFENCE: _.lazy(
        "Support that does damage goes before anything moves. Then a unit that can destroy the threat, and as many "
        "defenders and guns as possible. Equipment only if it finishes the enemy."
    ),
    Attitude.DEFENCE: _.lazy("Defensive infantry with defensive equipment, then artillery, mines and fighters."),
    Attitude.REINFORCE: _.lazy(
        "As many units as possible, the hardest-hitting and fastest first: tanks, loaded transports, artillery. Both "
        "kinds of equipment. Aircraft attack your strongest unit or your HQ."
    ),
    Attitude.ADVANCE: _.lazy(
        "Fast units, tanks and transports with infantry or guns, all with offensive equipment. Fighters and bombers "
        "attack your HQ or your supply line, whichever hurts more."
    ),
    Attitude.TOTAL_ATTACK: _.lazy(
        "Support that damages the objective. Then fast units, tanks and transports with infantry or guns, all with "
        "offensive equipment."
    ),
}
FIRE: Mapping[Attitude, Text] = {
    Attitude.TOTAL_DEFENCE: _.lazy("Every weapon at the units doing the damage, then at your most dangerous."),
    Attitude.DEFENCE: _.lazy("At your nearest units."),
    Attitude.REINFORCE: _.lazy("At your units in the centre."),
    Attitude.ADVANCE: _.lazy("At units that hold your supply line together, then your Command Groups, then your HQ."),
    Attitude.TOTAL_ATTACK: _.lazy("Everything at your HQ."),
}
QUARRY: Mapping[Aim, Text] = {
    Aim.SEIZE: _.lazy("your units on the objective"),
    Aim.BREAK_THROUGH: _.lazy("your units on its line or about to reach it"),
    Aim.ASSAULT: _.lazy("your HQ"),
    Aim.ESCORT: _.lazy("the marked vehicle"),
    Aim.RAID: _.lazy("your units that can hit the marked guns"),
}
"""What the AI attacks first in a scenario, whatever its attitude."""
PRIORITIES = _.lazy(
    "Priorities: ⓪ a win or an obvious shot ① threats to the battle ② supply-line breakers and coming dangers "
    "③ one-shot kills (≥50%)."
)
SHORT_PRIORITIES = _.lazy("First take any win, threat or likely kill.")
ANSWER = _.lazy("Whatever its attitude, every unit that can hurt a threat to its HQ moves to shoot it.")
OPENING = _.lazy("In turns 1–3, Command Groups come first and units deploy in front of terrain.")
FACING = _.lazy(
    "A unit deploys opposite one of yours of its type whose defence it can pierce, the hardest hitter first. Otherwise "
    "it takes a d10 column."
)
WOUNDED_STAY = _.lazy(
    "A wounded unit stays if it holds a key objective, or would lose cover or face more of your guns."
)


def attitude_title(attitude: Attitude) -> str:
    return f"{ATTITUDE_MARKS[attitude]} {ATTITUDES[attitude]}"


def working(roll: AttitudeRoll, typed: bool) -> str:
    return _("{working} (die typed in)", working=attitude_working(roll)) if typed else attitude_working(roll)


def deployment_orders(attitude: Attitude, *, opening: bool = True) -> list[str]:
    """The attitude's order of playing cards, for a player who handles the AI's cards."""
    return [
        *([str(OPENING)] if opening else []),
        str(DEPLOYMENT[attitude]),
        _(
            "**Otherwise, under 5 AP:** artillery (not AA, dearest first), offensive then defensive infantry, armed "
            "transports, support."
        ),
        _(
            "**With 5 AP or more:** tanks, transports with or without guns, artillery, transports with infantry, "
            "offensive then defensive infantry, aircraft, support."
        ),
        _("Any other card: units before support, dearest first. Spend all it can, except on cards with no use."),
        str(FACING),
    ]


def attitude_card(roll: AttitudeRoll, typed: bool) -> Card:
    attitude = roll.attitude
    return Card(
        attitude_title(attitude),
        f"{AIMS[attitude]}\n{working(roll, typed)}",
        ATTITUDE_TONES[attitude],
        [
            Field(_("Movement"), f"{MOVEMENT[attitude]}\n" + _("Units move and fire dearest first, equipment aside.")),
            Field(_("Deployment"), "\n".join(deployment_orders(attitude))),
            Field(_("Fire"), f"{FIRE[attitude]}\n{PRIORITIES}"),
        ],
        footer=ai_footnote(roll.ai),
        rows=[[Button(_("Roll another attitude"), "solo.attitude-ask", (roll.ai, int(roll.supply_broken)))]],
    )


def wounded_verdict(die: int) -> str:
    return "↩️ " + _("Falls back") if falls_back(die) else "✋ " + _("Holds its position")


def wounded_card(faces: Sequence[int], typed: bool) -> Card:
    if len(faces) == 1:
        title, lines = wounded_verdict(faces[0]), [f"🎲 {faces[0]}"]
    else:
        title = "🩸 " + _("Wounded units")
        rolls = sorted(enumerate(faces, 1), key=lambda roll: not falls_back(roll[1]))
        lines = folded((f"{wounded_verdict(die)}: ", f"**#{number}** 🎲 {die}", "") for number, die in rolls)
    if any(map(falls_back, faces)):
        lines += [_("It falls back toward its HQ, or a unit that can heal or repair it."), str(WOUNDED_STAY)]
    lines.append(_("Medics and mechanics go to the nearest wounded unit."))
    footer = [_("1–5 falls back, 6–10 holds for a turn."), *([_("The dice were typed in.")] if typed else [])]
    return Card(title, "\n".join(lines), footer=" ".join(footer))


def choice_card(face: int, sides: int, options: Sequence[str]) -> Card:
    """The option that a die chose. `options` is empty if the player only said how many there were."""
    lines = [
        f"{number}. **{plain(option)}** ◀" if number == face else f"{number}. {plain(option)}"
        for number, option in enumerate(options, 1)
    ]
    chosen = plain(options[face - 1]) if options else _("Option {number}", number=face)
    return Card(f"🎯 {chosen}", "\n".join([*lines, f"🎲 d{sides}: {face}"]), Tone.INFO)


def column_card(faces: str, column: int) -> Card:
    return Card("📍 " + _("Column {column}", column=column), f"🎲 {faces}", Tone.INFO)
