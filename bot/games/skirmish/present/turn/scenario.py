"""What a scenario's cards say of it, and the way to play it with one's own squad."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.rules import SEATS
from bot.games.skirmish.play.bot_seat import bot_side
from bot.games.skirmish.present.squads.lists import upload_form
from bot.games.skirmish.present.squads.words import side_title
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.turn.needs import awaits_a_player, round_of
from bot.games.skirmish.rules.turn.scenarios import GOALS, SCENARIOS, objective_of, takes_own_squads
from bot.i18n import Domain
from bot.markup import plain
from bot.present.card import Button, Card, File, Form, Menu, Option, Tone

_ = Domain("scenarios")


def goal_lines(skirmish: Skirmish) -> list[str]:
    """Empty without a scenario. Its story comes first, while the ready squads have yet to act."""
    now, objective = round_of(skirmish), objective_of(skirmish)
    if not (now.scenario and objective):
        return []
    first, second = (f"**{plain(side_title(skirmish, side))}**" for side in SEATS)
    goal = f"🎯 {GOALS[objective.rule].format(first=first, second=second, turns=now.numbers.turns)}"
    as_written = takes_own_squads(skirmish) and all(squad.nation for squad in skirmish.squads)
    return [f"*{SCENARIOS[now.scenario].brief}*\n{goal}" if as_written else goal]


def own_squad_buttons(skirmish: Skirmish) -> list[Button]:
    offered = takes_own_squads(skirmish) and not awaits_a_player(skirmish, 1)
    return [Button(_("Use my own squad"), "squad.own", (0,), emoji="🪖")] * offered


def own_squad_card(skirmish: Skirmish, side: int, other: bool, saved: Sequence[str], template: Sequence[File]) -> Card:
    text = _(
        "Your list takes the place of **{squad}**, and is deployed where they stand. If you have a human opponent, "
        "they are asked first. For a new list, fill in the attached template.",
        squad=plain(side_title(skirmish, side)),
    )
    alone = len(skirmish.players) == 1 or bot_side(skirmish) is not None
    buttons = [Button(_("Upload or paste a list"), "squad.own_upload", (int(other),), "primary")]
    buttons += [Button(_("The other side"), "squad.own", (int(not other),))] * alone
    lists = Menu(
        _("Use one of your saved lists"), "squad.own_load", [Option(each, each) for each in saved], (int(other),)
    )
    return Card("🪖 " + _("Use my own squad"), text, Tone.INFO, files=template, rows=[lists, buttons])


def own_squad_form(other: bool) -> Form:
    return replace(upload_form(other), action="squad.own_uploaded")
