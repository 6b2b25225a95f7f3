"""The card of how a table stands: a step of the set-up, a turn, or the score."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.rules import SEATS
from bot.games.missions.play.kind import MISSION, MissionEntry, Progress
from bot.games.missions.present.briefs import club_fields, our_rulings
from bot.games.missions.present.maps import map_picture
from bot.games.missions.present.posts import deadline_warning, term_fields
from bot.games.missions.present.table import controls, ground, lines
from bot.games.missions.present.table.placing import ready_hints
from bot.games.missions.present.table.words import (
    ARRIVALS,
    STAGES,
    WINS,
    company_name,
    heading,
    player,
    seat_label,
    turn_name,
)
from bot.games.missions.present.turn.house import house_button, house_fields
from bot.games.missions.present.turn.morale import due_lines, owed_lines
from bot.games.missions.present.turn.salvos import SAVES_HINT
from bot.games.missions.rules import special
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.mission import SIDE_NAMES
from bot.games.missions.rules.procedure import Arrival, Light, Stage
from bot.games.missions.rules.table import battle
from bot.games.missions.rules.table.answers import REVEALING
from bot.games.missions.rules.table.platoons import Location, held
from bot.games.missions.rules.table.prompt import Ask, Prompt, endings_due, prompt, waivers_on_offer
from bot.games.missions.rules.table.reports import Declared, Note, Report, StepsDone, TurnBegan, Verdict
from bot.games.missions.rules.table.reserves import dice_due
from bot.games.missions.rules.table.roles import Decision
from bot.games.missions.rules.table.scoring import Score
from bot.games.missions.rules.table.state import MissionTable, is_kept
from bot.games.missions.rules.turn import preliminary
from bot.i18n import Domain, Listed
from bot.markup import clip, mention
from bot.play.game import ConsentRequest, Done, Game
from bot.present.card import FIELD_SIZE, Button, Card, Field, Menu, Question, Row, Tone
from bot.present.hashes import place_of, with_hashes
from bot.present.paging import fitting_rows
from bot.present.report_buttons import report_buttons
from bot.present.waiting import photo_buttons, quoted_note
from bot.tabletop.present.cards import map_picture as shared_picture
from bot.tabletop.present.cards import with_map

_ = Domain("battle")

_NEWS_ROOM = 2800
"""Past this, the oldest of a card's later rolls are left to the log."""
_MAPPED = (Stage.ZONES, Stage.OBJECTIVES, Stage.PLATOONS)
_GO = _.lazy("You take this step in turn. Now: {player} ({n} of {goes}).")
_SAVES = _.lazy(
    "Roll the saves with `/roll dice`. Record a named platoon's losses with `/mission losses`, and mark "
    "the survivors on a map with `/map mark`."
)
_HINTS = {
    Ask.COMPANY: _.lazy("Each player picks their company's type, with its rule on attacking if it has one."),
    Ask.DIE: _.lazy("Either player rolls for both. If your company is fortified, say so first."),
    Ask.FORTIFICATIONS: _.lazy(
        "Both companies are fortified, so the mission becomes No Man's Land unless one gives up its fortifications."
    ),
    Ask.RIGHT: _.lazy("Your list has an optional right that could change who attacks. Do you use it?"),
    Ask.COUNT: _.lazy("Give me your numbers and I will check them against the mission. Reserves are public."),
    Ask.FINISHED_FIRST: _.lazy("Then say who finished deploying platoons first: they add 1 to the first-turn roll."),
}


def _opening(report: Report) -> bool:
    return isinstance(report, Note) and report.what == "opened"


def _newsworthy(table: MissionTable) -> MissionEntry:
    """The reports that the rest of the card does not already say."""
    reports: Sequence[Report] = (*table.news, *table.recent)
    hidden: tuple[type, ...] = (StepsDone, TurnBegan, Verdict, Score)
    if any(isinstance(report, Decision) for report in reports):
        hidden += (Declared,)
    return MissionEntry.at(table, [each for each in reports if not isinstance(each, hidden) and not _opening(each)])


def _force_line(table: MissionTable, seat: int) -> str:
    entry, force = MissionEntry.at(table), table.forces[seat]
    parts = [f"**{seat_label(entry, seat)}**"]
    if force.user is None:
        parts.append(_("open seat"))
    elif not table.solo or table.attacker is not None:
        parts.append(player(entry, seat))
    if force.company and not table.battle:
        parts.append(company_name(force.company))
    if force.secret:
        parts.append(f"🔒 `{force.seal[:12]}…`")
    reserves = table.procedure.reserves_of(table.side_of(seat))
    if force.reserves and reserves:
        afloat = reserves.arrival is Arrival.FLOATING
        parts.append(_("Afloat: {n}", n=force.reserves) if afloat else _("In reserve: {n}", n=force.reserves))
    if force.ambush:
        parts.append(_("In ambush: {n}", n=force.ambush))
    if table.battle and table.procedure.withdrawal and seat != table.attacker:
        gone = len(held(force.roster, Location.WITHDRAWN)) if is_kept(table, seat) else table.battle.withdrawn
        parts += [_("Withdrawn: {n}", n=gone), _("Delay counter: {n}", n=table.battle.delay)]
    return " · ".join(parts)


def _forces(table: MissionTable) -> Field:
    seats = SEATS[::-1] if table.attacker else SEATS
    return Field(_("Forces"), "\n".join(_force_line(table, seat) for seat in seats))


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def _setup_card(table: MissionTable, card: Prompt, news: str) -> Card:
    stages = list(dict.fromkeys(step.stage for step in card.steps))
    if len(stages) == 1:
        title = _("Step {n} of 14 · {name}", n=int(stages[0]), name=STAGES[stages[0]])
    else:
        title = _("Steps {list} of 14", list=Listed(map(int, stages)))
    steps, previous = list[str](), stages[0] if len(stages) == 1 else None
    for step in card.steps:
        if step.stage is not previous:
            steps.append(f"**{int(step.stage)} · {STAGES[step.stage]}**")
        steps.append(f"• {table.procedure.words(step)}")
        previous = step.stage
    hint = f"👉 {_HINTS[card.ask]}" if card.ask in _HINTS else ""
    if table.saves_due:
        hint = f"👉 {SAVES_HINT if preliminary.can_be_rolled(table) else _SAVES}"
    elif card.goes:
        who = player(MissionEntry.at(table), card.seats[0])
        hint = f"👉 {_GO.format(player=who, n=table.go + 1, goes=len(card.goes))}\n{hint}".strip()
    elif card.ask is Ask.FINISHED_FIRST and not table.solo:
        hint += "\n➡️ " + _("By post, hand over after each platoon with `/game pass`.")
    mission, mapped = table.rules, set(stages) & set(_MAPPED)
    return Card(
        title,
        _paragraphs(news, "\n".join(steps), "\n".join([*ground.set_up_hints(table, card), *ready_hints(table)]), hint),
        fields=[_forces(table)],
        footer=our_rulings(mission.rulings) if mapped else "",
        picture=map_picture(mission) if mapped else None,
        rows=controls.setup_rows(table, card),
    )


def _turn_notes(table: MissionTable, card: Prompt) -> list[str]:
    state, notes = battle.fighting(table), list[str]()
    if card.ask is Ask.WITHDRAWAL:
        notes.append(
            "👉 "
            + _(
                "Strategic Withdrawal: pick how many platoons you have on the table, any in ambush included. "
                "The delay counter is at {n}.",
                n=state.delay,
            )
        )
    elif battle.owed_withdrawal(table):
        notes.append("👉 " + _("Pick below what leaves the table. Then you can end the turn."))
    force, reserves = table.forces[state.active], table.procedure.reserves_of(table.side_of(state.active))
    if (
        reserves
        and force.reserves
        and reserves.arrival is Arrival.DELAYED
        and not dice_due(Arrival.DELAYED, state.turn)
    ):
        notes.append("🚚 " + _("Delayed Reserves are not rolled for until turn 3."))
    if table.light is not Light.DAY:
        night = _(
            "Night: no move over {distance} or at the double, no aircraft, and every team is concealed. "
            "Each platoon rolls its visibility before it shoots.",
            distance=Inches(8),
        )
        notes.append(f"🌙 {night}")
        if table.procedure.airborne and state.active == table.attacker:
            notes.append("🪂 " + _("Night Training: American and British airborne platoons move as by day."))
    if force.ambush:
        notes.append("🌲 " + _("You may reveal an ambush at the start of this turn."))
    notes += ground.turn_hints(table, state.active)
    if "craft" in battle.rolls_on_offer(table):
        notes.append("🚤 " + _("Roll below for the drift of craft that land, and for the return of those left empty."))
        write_off = _("As your turn starts, you may write off a platoon to return it to the floating reserve.")
        notes.append(f"🔁 {write_off}")
    return notes


def _turn_card(table: MissionTable, card: Prompt, news: str) -> Card:
    fields = list[Field]()
    last = card.ask is Ask.TIME_UP
    if not last and (due := due_lines(table)):
        fields.append(Field("🎲 " + _("Due as the turn starts"), clip("\n".join(due), FIELD_SIZE)))
    if recalled := "\n".join(f"• {step.text}" for step in battle.reminders(table)):
        fields.append(Field("📌 " + _("In this first turn"), recalled))
    if "crash" in battle.rolls_on_offer(table):
        gliders = _(
            "A glider also crashes on meeting rough terrain, an enemy vehicle, an enemy gun that is not man-packed, "
            "another glider or Rommel's Asparagus. Its teams may move and assault, but not shoot."
        )
        fields.append(Field(f"🪂 {special.COUP_DE_MAIN.name}", gliders))
    looks = ground.survey_of(table)
    met = [ending for place, ending in enumerate(table.procedure.endings) if looks and place == looks.ending]
    if endings := "\n".join(f"✅ **{each.text}**" if each in met else f"• {each.text}" for each in endings_due(table)):
        fields.append(
            Field("🏁 " + (_("The battle ends now") if last else _("Is the battle over? It is if:")), endings)
        )
    # A landing's ruling is about its score table, which matters only at the end.
    ruled = last if table.procedure.by_objectives else endings
    return Card(
        turn_name(table),
        _paragraphs(news, "" if last else "\n".join(_turn_notes(table, card))),
        Tone.WARNING if last else Tone.INFO,
        [*fields, _forces(table)],
        footer=our_rulings([table.rules.end_ruling]) if ruled else "",
        rows=controls.turn_rows(table, card),
    )


def _tools(table: MissionTable, card: Prompt, photo: list[Button]) -> list[Row]:
    rows: list[Row] = []
    if any(force.user is None for force in table.forces):
        join = Button(_("Join"), "mission.join", ("seat",), "success")
        rows.append([join, Button(_("Run both sides"), "mission.join", ("both",))])
    tools = [Button(_("Brief"), "mission.brief", (table.rules.reference,), emoji="🗺️")]
    tools.append(Button(_("Platoons"), "mission.forces", emoji="📋"))
    if any(force.revealed for force in table.forces):
        tools.append(Button(_("Lists"), "mission.lists", emoji="📄"))
    if waivers_on_offer(table):
        tools.append(Button(_("Plan ahead"), "mission.plan", (controls.OWN,), emoji="⏭️"))
    if card.ask in (Ask.TURN, Ask.WITHDRAWAL):
        tools.append(Button(_("Score"), "mission.score", emoji="🏁"))
    if not table.verdict:
        tools.append(house_button())
    if table.passed_to is not None and not table.score:
        tools.insert(0, Button(_("Hand it back"), "game.pass", style="success", emoji="➡️"))
    if table.step or table.verdict:
        tools.append(Button(_("Undo"), "game.undo", emoji="↩️"))
    if card.ask is Ask.OVER:
        tools.append(Button(_("Close the game"), "game.end"))
        rows = [report_buttons(replay=table.tabletop is not None), *rows]
    return [*rows, [*tools, *photo]]


def _call(table: MissionTable, card: Prompt) -> str:
    users = dict.fromkeys(MISSION.awaited(table))
    if table.solo or not users:
        return ""
    players = Listed(map(mention, users))
    if table.battle and not table.verdict and table.passed_to is None:
        return _("{players}: it is your turn.", players=players)
    if len(users) > 1 and card.ask in (Ask.DONE, Ask.FINISHED_FIRST, Ask.NAMED):
        return _("{players}: do this together. Either of you confirms it.", players=players)
    return _.ngettext("{players}: over to you.", "{players}: over to you both.", len(users), players=players)


def _passed(table: MissionTable) -> str:
    if table.passed_to is None:
        return "\n".join(quoted_note(table.note))
    who = player(MissionEntry.at(table), table.passed_to)
    said = "➡️ " + _("Passed to {player}, who can hand it back with `/game pass`.", player=who)
    return "\n".join([said, *quoted_note(table.note)])


def final_position(table: MissionTable) -> Field:
    when = turn_name(table) if table.battle else _("Ended during the set-up")
    return Field(_("Final position"), f"{when}\n{_forces(table).text}")


def _winner(table: MissionTable) -> str:
    if table.solo or table.verdict is None or table.verdict.winner is None:
        return ""
    return "**" + _("{player} wins.", player=player(MissionEntry.at(table), table.seat_of(table.verdict.winner))) + "**"


def table_card(game: Game) -> Card:
    table = game.state_of(MISSION)
    waiting, entry = prompt(table), _newsworthy(table)
    while len(news := lines.told(entry)) > _NEWS_ROOM and table.recent:
        table = replace(table, recent=table.recent[1:])
        entry = _newsworthy(table)
    if table.score:
        entry = MissionEntry.at(table, [*entry.reports, table.score])
        working = "\n".join(lines.score_working(entry, table.score))
        card = Card(
            f"🏆 {lines.score_verdict(table.score)}",
            _paragraphs(_winner(table), working, news),
            Tone.GOOD,
            [final_position(table)],
        )
    elif table.verdict:
        asked = "👉 " + _("The score depends on the platoons lost. Pick them below.")
        title = f"🏁 {WINS[table.verdict.winner]}"
        card = Card(
            title,
            _paragraphs(_winner(table), news, asked),
            Tone.GOOD,
            [_forces(table)],
            rows=controls.loss_rows(table, waiting),
        )
    else:
        card = (_turn_card if table.battle else _setup_card)(table, waiting, news)
        terms = replace(table.terms, points=None) if table.battle else table.terms
        if table.step == 0 or (table.battle and table.battle.turn == 1):
            card = replace(card, fields=[*club_fields(table.rules), *card.fields])
        if table.battle is None or table.battle.turn == 1:
            card = replace(card, fields=[*card.fields, *house_fields(table.house)])
        late = deadline_warning(terms, game.updated_at)
        card = replace(
            card,
            text=_paragraphs(_passed(table), card.text, late),
            fields=[*card.fields, *term_fields(table.rules, terms)],
        )
    card = replace(
        card,
        author=" · ".join(filter(None, [table.terms.title, heading(table.rules)])),
        footer="\n".join(filter(None, [lines.footnotes(entry), card.footer])),
        rows=fitting_rows([*card.rows, *_tools(table, waiting, photo_buttons(game))]),
        content=_call(table, waiting),
        ping=() if table.solo else game.players if table.score else game.awaited,
    )
    return with_hashes(with_map(card, game), place_of(game), **lines.seals_in(entry))


def platoon_news_card(done: Done[Progress]) -> Card:
    table = done.game.state_of(MISSION)
    buttons = [Button(_("Platoons"), "mission.forces", emoji="📋"), Button(_("Undo"), "game.undo", (done.event.seq,))]
    picture = shared_picture(done.game, None) if table.tabletop else None
    text = "\n".join([lines.describe_entry(done.event), *owed_lines(table)])
    return Card(text=text, author=done.event.user_name, picture=picture, rows=[buttons])


def result_question(table: MissionTable) -> Card:
    """For a battle that stops before one of its endings: a broken company, a concession, or closing time."""
    procedure = table.procedure
    if procedure.by_objectives:
        text, row = _("Losses do not count in a landing, only the objectives."), controls.foothold_menu(table)
        return Card("🏁 " + _("How did the battle end?"), text, rows=[row])
    fallback = _("If you stop without a result: {outcome}.", outcome=WINS[procedure.otherwise])
    return Card(
        "🏁 " + _("How did the battle end?"),
        fallback,
        rows=[controls.winner_buttons(table), controls.broken_buttons(table)],
    )


def reserves_card(table: MissionTable) -> Card:
    """Each side's reserves, which are public, and when they are next rolled for."""
    fields = []
    for reserves in table.procedure.reserves:
        force = None if table.attacker is None else table.force_of(reserves.side)
        if force is None or force.platoons is None:
            said = [_("Not counted yet.")]
        else:
            said = [_("In reserve: {n}", n=force.reserves), *([str(reserves.entry)] if reserves.entry else [])]
            if force.reserves and (due := battle.next_reserve_roll(table, reserves)):
                turn, dice = due
                said.append(
                    _.ngettext(
                        "Next roll: {n} die in turn {turn}.", "Next roll: {n} dice in turn {turn}.", dice, turn=turn
                    )
                )
        fields.append(Field(f"{SIDE_NAMES[reserves.side]} · {ARRIVALS[reserves.arrival]}", "\n".join(said)))
    text = _("I roll for them as each turn starts.") if fields else _("This mission has no reserves.")
    rows = [[Button(_("Show the table"), "game.status")]]
    return Card("🚚 " + _("Reserves"), text, Tone.INFO, fields, heading(table.rules), rows=rows)


def _control_name(table: MissionTable, action: str, args: Sequence[str]) -> str:
    """What the control with these leading arguments does, in the words that the table's cards use for it."""
    if args and args[0] in REVEALING:
        return _("Reveal the sealed list")
    waiting = prompt(table)
    if table.verdict:
        rows = controls.loss_rows(table, waiting)
    elif table.battle:
        rows = [*controls.turn_rows(table, waiting), *result_question(table).rows]
    else:
        rows = controls.setup_rows(table, waiting)
    names: dict[tuple[object, ...], str] = {}
    for row in rows:
        if isinstance(row, Menu):
            move, prefix, _seat = row.args
            for option in row.options:
                named = f"{option.label} · {row.placeholder}" if option.label.isdigit() else option.label
                names[row.action, move, f"{prefix}{option.value}"] = named
        else:
            names |= {(button.action, *button.args[:-1]): button.label for button in row}
    return names.get((action, *args), "")


def stand_in_question(
    table: MissionTable, seats: Sequence[int], action: str, args: Sequence[str], what: str = ""
) -> Card:
    """Each button names the action: `what`, or else that of the control that was pressed."""
    entry, what = MissionEntry.at(table), what or _control_name(table, action, args)
    labels = {seat: _("Act for: {side}", side=seat_label(entry, seat)) + f" · {what}" for seat in seats}
    return Card(
        "🛠️ " + _("This step is not yours"),
        f"**{what}**\n"
        + _("As an organiser you can take it for a player. The log will say so.")
        + "".join(f"\n**{seat_label(entry, seat)}** · {player(entry, seat)}" for seat in seats),
        Tone.WARNING,
        rows=[
            [
                *(Button(clip(label, 80), action, (*args, seat)) for seat, label in labels.items()),
                Button(_("Leave it"), "dismiss"),
            ]
        ],
    )


def leaving_question(_game: Game, request: ConsentRequest) -> Question:
    user, coming = mention(request.asker), request.data["coming_user"]
    if coming:
        said = _("{user} would hand their seat to {substitute}.", user=user, substitute=mention(coming))
    else:
        said = _("{user} would leave their seat open to anyone.", user=user)
    power = _("As an organiser who is not playing, they could then rule on this game and replace its players.")
    return Question(_("Let this organiser stop playing?"), f"{said} {power}", _("Let them leave"), _("They stay"))
