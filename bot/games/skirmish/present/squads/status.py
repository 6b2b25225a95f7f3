"""The skirmish at a glance, with any rolls that wait, and the cards that start it, pass it and test its morale."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.rules import SEATS
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.present.log import withdrawal
from bot.games.skirmish.present.squads.applied import (
    OFFICERS,
    consequences,
    morale_buttons,
    next_buttons,
    rally_button,
    still_to_test,
)
from bot.games.skirmish.present.squads.words import (
    default_break_point,
    footnotes,
    glance_parts,
    losses_line,
    side_title,
    squad_called,
    symbol_of,
    unit_label,
    unit_option,
)
from bot.games.skirmish.present.turn import pictures, scenario, waiting
from bot.games.skirmish.present.working import score_line, working
from bot.games.skirmish.rules.catalogue import TESTS
from bot.games.skirmish.rules.map.movement import undeployed
from bot.games.skirmish.rules.map.pieces import within_leaders_reach
from bot.games.skirmish.rules.odds import odds
from bot.games.skirmish.rules.result import Result
from bot.games.skirmish.rules.squads.state import Skirmish, Wait
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.needs import is_kept, need_of, ready, round_of
from bot.i18n import Domain, Listed, percent
from bot.markup import clip, mention, plain
from bot.play.game import Game
from bot.present.card import FIELD_SIZE, MENU_SIZE, Button, Card, Field, Menu, Option, Row, Tone
from bot.present.ending import verdict, winner_line
from bot.present.paging import chunks, fitting_rows
from bot.present.report_buttons import report_buttons
from bot.present.waiting import photo_buttons, quoted_note
from bot.present.wording import folded
from bot.store.records import Event
from bot.tabletop.present.cards import with_map

_ = Domain("squads")

_SHOWN = 2
"""The oldest ones. Each may have two buttons, and they share a row."""


def _line(skirmish: Skirmish, wait: Wait) -> str:
    player = Listed(map(mention, dict.fromkeys(map(skirmish.player, wait.sides))), "or")
    values = {"test": TESTS[wait.test].name if wait.test in TESTS else "🎲", "n": wait.seq, "player": player}
    if wait.call:
        return "⏳ " + _("{test}, roll {n}: waiting for {player} to state their side.", **values)
    return "⏳ " + _("{test}, roll {n}: waiting for {player} to choose a re-roll.", **values)


def wait_lines(skirmish: Skirmish) -> list[str]:
    waits = skirmish.open_waits
    lines = [_line(skirmish, wait) for wait in waits[:_SHOWN]]
    if (more := len(waits) - _SHOWN) > 0:
        lines.append("⏳ " + _.ngettext("{n} more roll is waiting.", "{n} more rolls are waiting.", more))
    return lines


def wait_buttons(skirmish: Skirmish) -> list[Button]:
    waits, buttons = skirmish.open_waits[:_SHOWN], []
    for wait in waits:
        number, args = f" ({wait.seq})" * (len(waits) > 1), (wait.seq,)
        if wait.call:
            buttons.append(Button(_("State my side") + number, "roll.answer", args, "primary"))
            buttons.append(Button(_("Withdraw the challenge") + number, "roll.withdraw", args))
        else:
            buttons.append(Button(_("Choose the re-roll") + number, "roll.show", args, "primary"))
    return buttons


def withdrawn_card(event: Event, author: str) -> Card:
    return Card(text=withdrawal(event), author=author, rows=[[Button(_("Undo"), "game.undo", (event.seq,))]])


_SIDE_ROOM = 1600
"""Characters for one side's units. Two sides, the longest note and the rest must fit an embed's 6,000."""
_RALLY_BUTTONS = 5


def options_from_both_sides(skirmish: Skirmish, units: Sequence[Unit], chosen: str = "") -> list[Option]:
    """As many of the units as a menu holds, each with its side. `chosen` is the ref of the one selected."""
    options = []
    for unit in units[:MENU_SIZE]:
        option = unit_option(skirmish, unit, selected=unit.ref == chosen)
        about = f"{side_title(skirmish, skirmish.side_of(unit))} · {option.description}"
        options.append(replace(option, label=unit_label(skirmish, unit) or unit.ref, description=clip(about, 100)))
    return options


def _side(skirmish: Skirmish, side: int) -> list[Field]:
    squad = skirmish.squads[side]
    head = mention(squad.user) if squad.user else _("Free seat: `/game join`")
    if not squad.units:
        return [
            Field(plain(side_title(skirmish, side)), head + "\n" + _("No units yet: `/squad add` or `/squad import`."))
        ]
    parts = [glance_parts(skirmish, unit) for unit in squad.units]
    if sum(len("".join(each)) for each in parts) > _SIDE_ROOM:
        parts = [(f"{symbol_of(unit)} ", plain(clip(unit.name, 20)), "") for unit in squad.units]
    ticks = [" ✔️" * (unit.active and unit.id in round_of(skirmish).acted) for unit in squad.units]
    lines = folded(((start, name, end + tick) for (start, name, end), tick in zip(parts, ticks, strict=True)), least=3)
    head += " · " + losses_line(squad.losses, squad.break_point)
    names = [plain(side_title(skirmish, side)), "…", "…"]
    return [Field(name, "\n".join(run)) for name, run in zip(names, chunks([head, *lines], FIELD_SIZE), strict=False)]


def _headline(skirmish: Skirmish) -> list[str]:
    def called(side: int) -> str:
        return squad_called(skirmish.squads[side].title, skirmish.player(side))

    if skirmish.finished:
        left = [side for side in SEATS if not skirmish.squads[side].beaten]
        rivals = len(skirmish.players) > 1
        sides = [mention(skirmish.player(side)) if rivals else plain(side_title(skirmish, side)) for side in SEATS]
        if skirmish.ending:
            return [verdict(sides, skirmish.ending)]
        if not left:
            return [winner_line(sides, None), _("Neither side has units left.")]
        return [winner_line(sides, left[0]), _("The other side has no units left in action.")]
    lines = [_("To play: {squad}", squad=called(skirmish.turn))]
    if len(skirmish.players) == 1 and skirmish.squads[1].units:
        title = f"**{plain(side_title(skirmish, skirmish.turn))}**"
        lines = [_("To play: {squad}", squad=title)]
    lines += wait_lines(skirmish)
    for side in SEATS:
        squad = skirmish.squads[side]
        if squad.morale_due and squad.tested:
            lines.append(f"{still_to_test(len(squad.untested))} ({called(side)})")
        elif squad.morale_due:
            lines.append(
                "🚨 " + _("Break point reached by {squad}: every unit must test its morale.", squad=called(side))
            )
    return lines


def _controls(skirmish: Skirmish, photo: list[Button]) -> list[Row]:
    due = [side for side in SEATS if skirmish.squads[side].morale_due]
    first = [
        replace(button, label=f"{button.label} ({side_title(skirmish, side)})") if len(due) > 1 else button
        for side in due
        for button in morale_buttons(side)
    ]
    if skirmish.finished:
        first = [Button(_("End the game"), "game.end", style="primary", emoji="🏁"), Button(_("Undo"), "game.undo")]
        first = [*rematch_buttons(skirmish), *report_buttons(replay=skirmish.tabletop is not None), *first]
    else:
        first += join_buttons(skirmish)
        if skirmish.squads[1].user or skirmish.squads[1].units:
            first.append(Button(_("Pass the turn"), "game.pass", style="primary", emoji="➡️"))
        if any(undeployed(skirmish, side) for side in SEATS):
            first.append(Button(_("Deploy"), "squad.deploy", style="success", emoji="🪖"))
        if not all(squad.units for squad in skirmish.squads):
            first += [
                Button(_("Add a model"), "squad.form", ("model", 0, "")),
                Button(_("Import a list"), "squad.lists", (0,)),
            ]
        else:
            first += [Button(_("Act"), "turn.act", emoji="🎯"), waiting.orders_button(), Button(_("Log"), "game.log")]
    if skirmish.finished:
        return fitting_rows([[*first, *photo], *_unit_menus(skirmish)])
    units = [unit for side in (skirmish.turn, 1 - skirmish.turn) for unit in skirmish.squads[side].active]
    return fitting_rows(
        [wait_buttons(skirmish), [*first, *photo], _rally_buttons(skirmish, units), *_unit_menus(skirmish)]
    )


def _rally_buttons(skirmish: Skirmish, units: Sequence[Unit]) -> list[Button]:
    return [rally_button(unit.id, unit_label(skirmish, unit, 30)) for unit in units if unit.shaken][:_RALLY_BUTTONS]


def _unit_menus(skirmish: Skirmish) -> list[Menu]:
    return [
        Menu(
            _("{side}: open a unit", side=side_title(skirmish, side)),
            "squad.pick",
            [unit_option(skirmish, unit) for unit in squad.units],
            (side,),
        )
        for side, squad in enumerate(skirmish.squads)
    ]


def join_buttons(skirmish: Skirmish) -> list[Button]:
    return [] if skirmish.squads[1].user else [Button(_("Join"), "skirmish.join", style="success", emoji="⚔️")]


def rematch_buttons(skirmish: Skirmish) -> list[Button]:
    return [Button(_("Rematch"), "turn.rematch", style="success", emoji="🔁")] if round_of(skirmish).scenario else []


def status_card(game: Game) -> Card:
    skirmish = game.state_of(SKIRMISH)
    kept = is_kept(skirmish) and not skirmish.finished
    lines = _headline(skirmish)
    if kept:
        lines = [
            *scenario.goal_lines(skirmish),
            *waiting.changed_numbers(skirmish),
            *waiting.waiting_lines(game),
            *wait_lines(skirmish),
        ]
    lines += quoted_note(skirmish.note)
    if any(squad.losses and not squad.agreed_break_point for squad in skirmish.squads):
        lines += footnotes([default_break_point()])
    fields = [field for side in SEATS for field in _side(skirmish, side)]
    card = Card(
        "⚔️ " + _("Skirmish"),
        "\n".join(lines),
        Tone.WARNING if any(squad.morale_due for squad in skirmish.squads) else Tone.NEUTRAL,
        fields,
        rows=_controls(skirmish, photo_buttons(game)),
    )
    if not kept:
        return with_map(card, game)
    rows = waiting.waiting_rows(skirmish, *join_buttons(skirmish), Button(_("Log"), "game.log"), *photo_buttons(game))
    need = need_of(skirmish)
    rally = _rally_buttons(skirmish, ready(skirmish, need.side) if need.what in ("first", "act") else ())
    rows = fitting_rows([wait_buttons(skirmish), *rows, rally, *_unit_menus(skirmish)])
    return replace(
        card,
        title=f"⚔️ {waiting.turn_title(skirmish, round_of(skirmish).number)}",
        rows=rows,
        picture=pictures.status_picture(game),
    )


def started_line(game: Game, actor_id: int) -> str:
    """Empty if there is nobody to tell."""
    if not (others := [player for player in game.players if player != actor_id]):
        return ""
    names = {"opponent": mention(others[0]), "player": mention(actor_id)}
    if actor_id == game.players[0]:
        return _("{opponent}, {player} has started a skirmish with you.", **names)
    return _("{opponent}, {player} has joined your skirmish.", **names)


def started_card(game: Game, actor_id: int) -> Card:
    """After `/game new` or a join. It calls the other player."""
    others = [player for player in game.players if player != actor_id]
    return replace(status_card(game), content=started_line(game, actor_id), ping=others)


_ROOM = 3400


def _unit_line(unit: Unit, result: Result, detail: int) -> str:
    rolled = result.rolls[0]
    stays = rolled.outcome == "passed"
    name = plain(unit.name if detail else clip(unit.name, 20))
    head = "✅ " + _("**{name}** stays", name=name) if stays else "🏳️ " + _("**{name}** flees", name=name)
    if detail < 2:
        return f"{head} · {score_line(rolled.scores[0], brief=True) if detail else rolled.total}"
    chance = _("{chance} to stay", chance=percent(odds(result.request)["passed"]))
    return f"{head} · {chance}\n> " + " · ".join(working(result.request, rolled))


def morale_card(skirmish: Skirmish, tests: Sequence[tuple[Unit, Result]], event: Event) -> Card:
    side, fled = int(event.data["side"]), sum(bool(result.effects) for _unit, result in tests)
    versions = (["\n".join(_unit_line(unit, result, detail) for unit, result in tests)] for detail in (2, 1, 0))
    lines = next(version for version in versions if len(version[0]) <= _ROOM)
    officers = any({"commissar", "political-officer"} & result.request.mods for _unit, result in tests)
    lines += [*consequences(event.data), *footnotes([OFFICERS] if officers else [])]
    if fled:
        verdict = "🏳️ " + _.ngettext("Morale · {n} of {all} flees", "Morale · {n} of {all} flee", fled, all=len(tests))
    elif "testing" in event.data or len(tests) < len(skirmish.squads[side].active):
        verdict = "✅ " + _.ngettext("Morale · {n} unit holds", "Morale · {n} units hold", len(tests))
    else:
        verdict = "✅ " + _("Morale · The whole squad holds")
    return Card(
        verdict,
        "\n".join(lines),
        Tone.BAD if fled else Tone.GOOD,
        author=side_title(skirmish, side),
        footer=_("Each needed 11 · roll {n}", n=event.seq),
        rows=[[*next_buttons(event.data), Button(_("Status"), "game.status")]],
    )


def leaders_card(skirmish: Skirmish, side: int) -> Card:
    squad = skirmish.squads[side]
    options = [unit_option(skirmish, unit, selected=unit.near_leader) for unit in squad.active]
    text = _("A unit within 20 cm of a leader uses the better TV and gets a re-roll. Pick those that are.")
    if skirmish.tabletop:
        leaders = squad.having("leader")
        near = [
            plain(unit.name)
            for unit in squad.active
            if any(each != unit and within_leaders_reach(skirmish, unit, each) for each in leaders)
        ]
        text += "\n🗺️ " + _("Measured on the map, and counted already: {names}", names=", ".join(near) or "—")
    return Card(
        "⭐ " + _("Who is near a leader?"),
        text,
        Tone.INFO,
        rows=[
            Menu(_("Within 20 cm of a leader"), "squad.near", options, (side,), 0, len(options)),
            morale_buttons(side)[: squad.morale_due],
        ],
    )
