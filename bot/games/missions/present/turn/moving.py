"""The private panel that moves a force, and its form."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import dist

from bot.games.missions.play.kind import MISSION
from bot.games.missions.play.move_plans import (
    ORDER_NAMES,
    PROPOSAL,
    MovePlan,
    Planned,
    checksum,
    force_move,
    heading_of,
    work_out,
)
from bot.games.missions.present.table.words import turn_name
from bot.games.missions.present.turn import move_lines
from bot.games.missions.present.turn.navigation import step_row
from bot.games.missions.present.turn.words import PHASE_NAMES
from bot.games.missions.rules.map.ground import scale_of
from bot.games.missions.rules.table.game import objections_to
from bot.games.missions.rules.table.platoons import TO_PASS, VEHICLES, Platoon, piece_id
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import moving, pathing, walking
from bot.games.missions.rules.turn.going import Going, Way, allowance, slowed_by_night
from bot.games.missions.rules.turn.morale import skill_of
from bot.games.missions.rules.turn.move_orders import MoveOrder, Where, movable
from bot.games.missions.rules.turn.moving import PlatoonMove
from bot.games.missions.rules.turn.walking import bogging_score
from bot.i18n import Domain, Text
from bot.markup import plain
from bot.present.card import MENU_SIZE, Button, Card, Form, Hint, Input, Menu, Option, Picture, Row, Tone
from bot.present.paging import chunks
from bot.present.views import objection_lines
from bot.tabletop.present.cards import NO_PLAN
from bot.tabletop.present.panels import MAX_FORM
from bot.tabletop.present.picture import table_picture
from bot.tabletop.present.words import distance
from bot.tabletop.rules.grid import COMPASS, square_name
from bot.tabletop.rules.ground import shortest_line
from bot.tabletop.rules.model import Point, Tabletop, Trail, marker_name
from bot.tabletop.rules.naming import label
from bot.tabletop.rules.terrain import TERRAIN_KINDS

_ = Domain("movement")

_BUTTONS = 10
"""For platoons, in the two rows that are theirs."""
_ENEMIES, _OBJECTIVES = 5, 4
_ROOM = 2600


def option_value(where: Where, number: int = 0, at: Point | None = None) -> str:
    return f"{where} {number}" + (f" {at[0]:g} {at[1]:g}" if at else "")


@dataclass(frozen=True)
class _Panel:
    table: MissionTable
    seat: int
    plan: MovePlan
    draft: str
    chosen: int

    @cached_property
    def platoons(self) -> list[Platoon]:
        return movable(self.table, self.seat)

    @cached_property
    def platoon(self) -> Platoon:
        return next((each for each in self.platoons if each.id == self.chosen), self.platoons[0])

    @cached_property
    def planned(self) -> Sequence[Planned]:
        return work_out(self.table, self.seat, self.plan)

    @cached_property
    def order(self) -> MoveOrder:
        own = (each.order for each in self.planned if (each.order.platoon, each.order.team) == (self.platoon.id, None))
        return next(own, MoveOrder(self.platoon.id))

    @cached_property
    def shown(self) -> Tabletop | None:
        return MISSION.table(self.table)

    @property
    def args(self) -> tuple[str, int]:
        return self.draft, self.platoon.id if self.platoons else 0

    def _move_line(self, platoon: Platoon, move: PlatoonMove) -> str:
        line = move_lines.move_line(moving.as_planned(self.table, self.seat, move))
        if move.what == "dig-in" and moving.tests_to_dig(self.table, platoon):
            return f"{line} · " + _("on {needs}+", needs=TO_PASS[skill_of(platoon)])
        due = walking.bogging_due(self.table, platoon, move.paths)
        if move.going and (vehicles := [each for each in moving.doers(platoon, move) if each.kind in VEHICLES]):
            due = {move.going: vehicles}
        checks = (move_lines.going_check(each, bogging_score(platoon, each), len(due[each])) for each in due)
        return " · ".join([line, *checks])

    def _idle_line(self, platoon: Platoon, order: MoveOrder) -> str:
        name = f"**{plain(platoon.name)}**"
        if order.where == "stay":
            return "▫️ " + _("{name} stays", name=name)
        if order.where == "dig-in":
            return "▫️ " + _("{name} has no infantry or guns left to dig in", name=name)
        if not any(pathing.STUCK.isdisjoint(team.markers) for team in platoon.alive):
            return "⛔ " + _("{name} cannot move: bailed out or bogged down", name=name)
        return "⛔ " + _("{name} can get no further that way", name=name)

    def lines(self) -> Iterator[str]:
        for platoon in self.platoons:
            for each in (each for each in self.planned if each.order.platoon == platoon.id):
                yield self._move_line(platoon, each.move) if each.move else self._idle_line(platoon, each.order)

    def status(self) -> str:
        """Of the chosen platoon: how far it may go, and what hinders it."""
        platoon, parts = self.platoon, list[str]()
        units, scale = (self.shown.units, scale_of(self.shown)) if self.shown else ("in", 1)
        usual, rough = (
            min(allowance(self.table, self.seat, platoon, team, Way(going)) for team in platoon.alive)
            for going in (Going.OPEN, Going.DIFFICULT)
        )
        if self.shown or platoon.profiles:
            parts.append(_("moves {distance}", distance=distance(usual * scale, units)))
            parts += [_("{distance} in rough going", distance=distance(rough * scale, units))] * (rough < usual)
        markers = [each for team in platoon.alive for each in team.markers]
        counted = ((marker_name(each), markers.count(each)) for each in dict.fromkeys(markers))
        parts += (name if count == len(platoon.alive) else f"{name} ×{count}" for name, count in counted)
        parts += [_("has moved in this turn")] * any(team.pace != "still" for team in platoon.alive)
        return " · ".join([f"▶️ **{plain(platoon.name)}**", *parts])

    def platoon_buttons(self) -> list[Button]:
        doing = {each.order.platoon: each.move.what for each in self.planned if each.move}
        buttons = [
            Button(
                each.name,
                "movement.show",
                (self.draft, each.id),
                "primary" if each is self.platoon else "secondary",
                move_lines.ICONS.get(doing.get(each.id, "")),
            )
            for each in self.platoons
        ]
        if len(buttons) <= _BUTTONS:
            return buttons
        first = self.platoons.index(self.platoon) // (size := _BUTTONS - 1) * size
        following = self.platoons[first + size if first + size < len(buttons) else 0]
        return [*buttons[first : first + size], Button(_("More platoons"), "movement.show", (self.draft, following.id))]

    @cached_property
    def middle(self) -> Point:
        return pathing.centre_of(pathing.positions(self.table, self.seat, self.platoon.alive).values())

    def _away(self, shown: Tabletop, at: Point) -> str:
        return distance(round(dist(self.middle, at)), shown.units)

    def _enemies(self) -> list[tuple[Platoon, Point]]:
        """The nearest platoons, each with its nearest team's spot."""
        foe, found = 1 - self.seat, list[tuple[Platoon, Point]]()
        for each in self.table.forces[foe].roster:
            if spots := pathing.positions(self.table, foe, each.alive).values():
                found.append((each, min(spots, key=lambda at: dist(at, self.middle))))
        return sorted(found, key=lambda pair: dist(pair[1], self.middle))

    def _plain(self, where: Where, emoji: str, number: int = 0, description: str | None = None) -> Option:
        return Option(str(ORDER_NAMES[where, number]), option_value(where, number), description, emoji=emoji)

    def _on_the_spot(self) -> list[Option]:
        options = [self._plain("stay", "✋")]
        if moving.diggers(self.platoon):
            needs = TO_PASS[skill_of(self.platoon)]
            tests = moving.tests_to_dig(self.table, self.platoon)
            hint = _("On {needs}+. It counts as moving.", needs=needs) if tests else None
            options.append(self._plain("dig-in", "⛏️", description=hint))
        return options

    def _without_a_map(self) -> list[Option]:
        options = [self._plain("somewhere", "👣"), *self._on_the_spot()]
        if any(team.kind in VEHICLES for team in self.platoon.alive):
            for going in (Going.DIFFICULT, Going.VERY_DIFFICULT):
                hint = _("It moves, and each vehicle tests on {needs}+.", needs=bogging_score(self.platoon, going))
                options.append(self._plain("somewhere", "🎲", going.value, hint))
        return options

    def _places(self, shown: Tabletop) -> list[Option]:
        """Objectives, the nearest enemies, and cover in the room that the directions leave."""
        goals = [each for each in shown.pieces if each.symbol == "objective" and MISSION.counts(self.table, each)]
        options = [
            Option(label(shown, each), option_value("point", n, each.at), self._away(shown, each.at), emoji="🚩")
            for n, each in enumerate(sorted(goals, key=lambda each: dist(each.at, self.middle))[:_OBJECTIVES])
        ]
        options += [
            Option(
                f"{each.name} · {square_name(shown, at)}",
                option_value("enemy", each.id),
                self._away(shown, at),
                emoji="⚔️",
            )
            for each, at in self._enemies()[:_ENEMIES]
        ]
        last = [*self._on_the_spot(), *([self._plain("back", "↩️")] if pathing.bases(self.table, 1 - self.seat) else [])]
        last += [
            Option(str(each.name), option_value("heading", heading_of(each)), emoji=each.arrow)
            for each in COMPASS.values()
        ]
        cover = {
            each: shortest_line(shown, self.middle, each)[1]
            for each in shown.features
            if TERRAIN_KINDS[each.kind].cover
        }
        nearest = sorted(cover, key=lambda each: dist(cover[each], self.middle))[: MENU_SIZE - len(options) - len(last)]
        options += [
            Option(label(shown, each), option_value("cover", each.id), self._away(shown, cover[each]), emoji="🌳")
            for each in nearest
        ]
        return options + last

    def where_menu(self) -> Menu:
        options = self._places(self.shown) if self.shown else self._without_a_map()
        return Menu(_("{name}: what does it do?", name=self.platoon.name), "movement.order", options, self.args)

    def facing_menu(self) -> Menu:
        own = (each.move.paths for each in self.planned if each.move and each.order.platoon == self.platoon.id)
        start = pathing.centre_of([path.path[-1] for paths in own for path in paths] or [self.middle])
        options = [
            Option(each.name, f"{pathing.bearing(start, at)} {each.id}", emoji="⚔️")
            for each, at in self._enemies()[:_ENEMIES]
        ]
        options += [Option(str(each.name), f"{heading_of(each)} 0", emoji=each.arrow) for each in COMPASS.values()]
        return Menu(_("{name}: which way does it face?", name=self.platoon.name), "movement.face", options, self.args)

    def actions(self, *, turning: bool) -> list[Button]:
        move = force_move(self.planned)
        confirm = _("Make the moves") if move.platoons else _("Move nothing")
        buttons = [Button(confirm, "movement.go", (*self.args, checksum(move)), "success")]
        if not slowed_by_night(self.table, self.seat):
            pace = _("Normal pace") if self.order.double else _("At the double")
            buttons.append(Button(pace, "movement.double", self.args, emoji="👣" if self.order.double else "⏩"))
        if self.shown and any(team.kind in VEHICLES for team in self.platoon.alive):
            what, emoji = (_("Where to"), "🧭") if turning else (_("Turn"), "🔄")
            buttons.append(Button(what, "movement.turn", (*self.args, int(not turning)), emoji=emoji))
        buttons.append(Button(_("Type orders"), "movement.form", self.args, emoji="📝"))
        if self.shown and not self.plan.advised:
            return [*buttons, Button(_("Suggest the rest"), "movement.advise", (*self.args, 1))]
        return [*buttons, *[Button(_("Start again"), "movement.advise", (*self.args, 0))] * bool(self.planned)]

    def picture(self) -> Picture | None:
        """The teams where they would end. Each platoon has one arrow, since one for each team would hide them."""
        if self.shown is None:
            return None
        moves = [each.move.paths for each in self.planned if each.move and each.move.paths]
        after = walking.walk(self.table, self.seat, [path for paths in moves for path in paths], None).table
        teams, arrows = {team.id: team for each in self.platoons for team in each.alive}, list[Trail]()
        for paths in moves:
            start = pathing.centre_of([each.path[0] for each in paths])
            rear = min(paths, key=lambda each: dist(each.path[-1], start))
            arrows.append(Trail(piece_id(self.seat, teams[rear.team]), self.seat, rear.path))
        return table_picture(MISSION.table(after) or self.shown, trails=arrows, side_names=MISSION.side_names(after))

    def heading(self) -> str:
        if self.shown is None:
            return _("Move your models, and tell me who moved: it changes their fire and their cover.")
        return "" if self.planned else _("Pick a platoon and what it does.")

    def hints(self) -> list[Hint]:
        if self.shown is None:
            return []
        if self.plan == PROPOSAL and self.planned:
            text = _("This is my proposal. To plan your own instead, pick a platoon and what it does.")
            return [Hint("mission.proposal", text)]
        return [Hint("mission.own-plan", _("Nothing moves, and nobody sees your plan, until you confirm it."))]


def plan_panel(
    table: MissionTable,
    seat: int,
    plan: MovePlan,
    draft: str,
    chosen: int,
    *,
    turning: bool = False,
    notice: Text | str = "",
) -> Card:
    """`chosen` is the id of the platoon that the menu is for."""
    own, title = _Panel(table, seat, plan, draft, chosen), f"👣 {PHASE_NAMES['moving']}"
    steps = step_row(table, "moving")
    if not own.platoons:
        return Card(
            title, _("You have no platoon on the table to move."), Tone.INFO, author=turn_name(table), rows=[steps]
        )
    move = force_move(own.planned)
    told, *more = chunks(own.lines(), _ROOM) or [[]]
    broken = objection_lines(objections_to(table, seat, move)) if move.platoons else ""
    parts = [own.heading(), "\n".join([*told, *["…"] * bool(more)]), broken and f"⚠️\n{broken}", own.status()]
    rows: Sequence[Row] = [
        own.platoon_buttons(),
        own.facing_menu() if turning and own.shown else own.where_menu(),
        own.actions(turning=turning),
        steps,
    ]
    assumed = own.shown and not all(each.profile_of(team) for each in own.platoons for team in each.alive)
    return Card(
        title,
        "\n\n".join(filter(None, parts)),
        Tone.WARNING if broken else Tone.INFO,
        author=turn_name(table),
        footer=str(move_lines.NO_PROFILE) if assumed else "",
        picture=own.picture(),
        rows=rows,
        content=str(notice),
        hints=own.hints(),
    )


def panel(table: MissionTable, seat: int) -> Card:
    return plan_panel(table, seat, PROPOSAL, NO_PLAN, 0)


def orders_form(table: MissionTable, seat: int, draft: str, chosen: int) -> Form:
    if table.tabletop:
        hint = _("A square, a name, NE, 8 NE, H5 > H8 or dig in. Add double, or face NE.")
        example = _("Panzers: H5, face N\nRifles: Objective 1 double\nGuns: dig in")
    else:
        hint = _("Write move, double, dig in, difficult or very difficult.")
        example = _("Panzers: difficult\nRifles: double\nGuns: dig in")
    lines = Input(
        "lines",
        _("One platoon or team on each line"),
        "paragraph",
        value="\n".join(f"{each.name}: " for each in movable(table, seat)),
        placeholder=example,
        description=hint,
        max_length=MAX_FORM,
    )
    return Form(_("Move the force"), "movement.lines", [lines], (draft, chosen))
