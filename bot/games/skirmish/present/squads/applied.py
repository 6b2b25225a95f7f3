"""What a roll or a correction did to the squads, drawn only from what its event stores (`list_steps.story`)."""

from dataclasses import replace

from bot.games.skirmish.play.squad_rolls import UNAPPLIED
from bot.games.skirmish.present.squads.words import (
    change_line,
    default_break_point,
    fitted,
    footnotes,
    losses_line,
    stored_label,
    stored_name,
    stored_squad,
)
from bot.games.skirmish.rules.catalogue import TESTS
from bot.i18n import Domain
from bot.present.card import Button, Card, Field, Menu
from bot.present.rulings import ruling
from bot.store.records import Json

_ = Domain("squads")

OFFICERS = ruling(_.lazy("Our ruling: a commissar or political officer in action counts for the whole squad."))
_NOTES = {
    "onlooker": _.lazy("Only the players' rolls change the squads, so this one was not applied."),
    "lots": ruling(_.lazy("Our ruling: a die picks who is hit.")),
    "one-test": ruling(_.lazy("Our ruling: one test of nerves stands for the whole crew.")),
    "officers": OFFICERS,
    "acted-shaken": _.lazy("This unit is shaken: by the rules it may only rally or seek cover."),
    "no-gunner": _.lazy("That weapon's gunner is shaken or out of action: by the rules it cannot fire."),
    "driver-shaken": _.lazy("The driver is shaken: by the rules the vehicle misses a move."),
    "no-bonus": _.lazy("No weapon bonus was listed or typed, so none was added."),
    "no-patient": _.lazy("No patient was named, so no marker was removed."),
    "friendly-fire": _.lazy("Both models are on the same side."),
    "spare-dice": _.lazy("The unit has fewer men than there were dice. The rest were not applied."),
}


def still_to_test(units: int) -> str:
    return "🚨 " + _.ngettext(
        "{n} unit has still to test its morale.", "{n} units have still to test their morale.", units
    )


def consequences(story: Json) -> list[str]:
    lines = []
    if "unnamed" in story:
        lines.append("⚠️ " + _("**Nothing was applied to the squads**, because the roll did not name the model."))
    if UNAPPLIED in story:
        lines.append("⚠️ " + _("**Nothing was applied to the squads**: the bot keeps the turn, and this was no action."))
    for due in story.get("due", ()):
        lines.append(
            "🚨 " + _("Break point reached by {squad}: every unit must test its morale.", squad=stored_squad(due))
        )
        lines.append(losses_line(int(due["losses"]), int(due["break_point"])))
        lines += footnotes([default_break_point()] if due["ours"] else [])
    if testing := story.get("testing"):
        lines.append(still_to_test(int(testing["left"])))
    lines += [
        "🏁 " + _("{squad} has no units left in action.", squad=stored_squad(side)) for side in story.get("beaten", ())
    ]
    return lines


def story_text(story: Json, limit: int) -> str:
    weapon = [_("Weapon: {name}", name=stored_name(story["weapon"]))] if story.get("weapon", {}).get("label") else []
    rest = "\n".join([*consequences(story), *footnotes(_NOTES[note] for note in story.get("notes", ()))])
    changes = [*weapon, *dict.fromkeys(map(change_line, story.get("changes", ())))]
    return f"{fitted(changes, max(200, limit - len(rest) - 1))}\n{rest}".strip()


def applied_lines(story: Json) -> str:
    """The short form of `story_text` that the log shows."""
    brief = {key: story[key] for key in ("changes", "beaten", "unnamed", UNAPPLIED) if key in story}
    due = ["🚨 " + _("Break point: {squad}", squad=stored_squad(side)) for side in story.get("due", ())]
    return "\n".join(filter(None, [story_text(brief, 500), *due]))


def morale_buttons(side: int) -> list[Button]:
    return [
        Button(_("Test the squad's morale"), "squad.morale", (side,), "danger", "🚨"),
        Button(_("Who is near a leader?"), "squad.leaders", (side,), emoji="⭐"),
    ]


def rally_button(unit_id: int, name: str) -> Button:
    return Button(_("Rally {name}", name=name), "squad.rally", (unit_id, 0), emoji="🟢")


def next_buttons(story: Json) -> list[Button]:
    over = bool(story.get("beaten"))
    buttons = [button for due in story.get("due", ())[:1] for button in morale_buttons(int(due["side"]))]
    if testing := story.get("testing"):
        side = (int(testing["side"]),)
        buttons.append(Button(_("Test the next unit"), "squad.morale_one", side, "danger", "🚨"))
        buttons.append(Button(_("Test the rest, re-rolls by the bot"), "squad.morale_rest", side))
    for unit in story.get("units", ())[:1]:
        name, unit_id = stored_label(unit, 30), int(unit["unit"])
        if unit["shaken"] and not over:
            buttons.append(rally_button(unit_id, name))
        if unit["medic"] and not over:
            buttons.append(
                Button(_("First aid"), "roll.open", ("first-aid", f"#{int(unit['medic'])}", f"#{unit_id}"), emoji="🩹")
            )
        buttons.append(Button(_("Correct"), "squad.unit", (unit_id, 0), emoji="✏️"))
    if motorcycle := story.get("riding"):
        buttons.append(
            Button(_("Riding test, if moving fast"), "roll.open", ("riding", f"#{int(motorcycle)}", ""), emoji="🏍️")
        )
    if over:
        buttons.append(Button(_("End the game"), "game.end", emoji="🏁"))
    return buttons


def decorate(card: Card, story: Json, seq: int = 0) -> Card:
    """The card of the roll `seq`, with what it did to the squads and the buttons that follow from that."""
    if not (text := story_text(story, 1000)):
        return card
    # A unit with no men left takes no further test, such as its crew's nerves.
    gone = [each for each in story.get("changes", ()) if each["what"] == "out" and "role" not in each]
    lost = [(test, f"#{int(each['unit'])}") for each in gone for test in TESTS]
    rows = [row if isinstance(row, Menu) else [one for one in row if one.args[:2] not in lost] for row in card.rows]
    naming = [Button(_("Apply to a model"), "roll.apply", (seq,), "primary", "🎯")] if "unnamed" in story else []
    if UNAPPLIED in story:
        naming = [Button(_("Apply as a correction"), "roll.correct", (seq,), emoji="✏️"), Button(_("Act"), "turn.act")]
    rows.append([*naming, *next_buttons(story)])
    if story.get("changes") or card.fields:
        return replace(card, fields=[*card.fields, Field(_("Squads"), text)], rows=rows)
    return replace(card, text=f"{card.text}\n{text}", rows=rows)
