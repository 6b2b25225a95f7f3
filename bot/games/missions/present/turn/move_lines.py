"""A platoon's move in words: for the turn's record, for a plan, and under a move made with `/map move`."""

from bot.games.missions.play.map_moves import TeamNote
from bot.games.missions.present.table.lines import faces
from bot.games.missions.present.turn import morale
from bot.games.missions.present.turn.words import Told, platoon_name, team_names
from bot.games.missions.rules.turn.going import Going
from bot.games.missions.rules.turn.moving import NobodyMoved, PlatoonMoved
from bot.i18n import Domain
from bot.present.rulings import ruling
from bot.store.records import Event
from bot.tabletop.present.words import distance
from bot.tabletop.rules.grid import COMPASS, Direction

_ = Domain("movement")

NO_PROFILE = ruling(
    _.lazy("With no profile, I plan 6″ for infantry, 4″ for guns and 12″ for vehicles, and less in rough going.")
)

_AT_THE_DOUBLE = _.lazy("At the double: it does not shoot or assault in this turn, and draws more fire (our ruling).")
_BY_NIGHT = _.lazy("At night, a passed bogging check is rolled again.")
_MINED = _.lazy("a minefield, which you roll for yourselves")
ICONS = {"move": "👣", "double": "⏩", "dig-in": "⛏️", "turn": "🔄"}


def direction_of(heading: int) -> Direction:
    return [*COMPASS.values()][round(heading / 45) % len(COMPASS)]


def move_line(beat: PlatoonMoved) -> str:
    parts = list[str]()
    if route := beat.route:
        squares = " → ".join(dict.fromkeys((route.start, route.end)))
        parts.append(f"{squares}, {distance(route.far, route.units)}")
    elif beat.what in ("move", "dig-in"):
        parts.append(_("moves") if beat.what == "move" else _("digs in"))
    if beat.what == "double":
        parts.append(_("at the double"))
    if beat.teams < beat.of:
        parts.append(_("{n} of {teams} teams", n=beat.teams, teams=beat.of))
    if beat.facing is not None:
        parts.append(_("facing {direction}", direction=direction_of(beat.facing).arrow))
    if beat.bogged:
        parts.append(_.ngettext("**{n} bogs down**", "**{n} bog down**", len(beat.bogged)))
    if route and route.mined:
        parts.append(f"⚠️ {_MINED}")
    return f"{ICONS[beat.what]} {platoon_name(beat.who)} " + " · ".join(parts)


def platoon_moved(beat: PlatoonMoved) -> Told:
    details = [_("Bogged down: {teams}", teams=team_names(beat.bogged))] if beat.bogged else []
    details += [str(_AT_THE_DOUBLE)] * (beat.what == "double") + [str(_BY_NIGHT)] * beat.by_night
    return Told([move_line(beat)], details + [str(NO_PROFILE)] * beat.assumed)


def nobody_moved(_beat: NobodyMoved) -> Told:
    return Told(["👣 " + _("No platoon moves.")])


def going_check(going: Going, needs: int, vehicles: int) -> str:
    if going is Going.DIFFICULT:
        return _.ngettext("{n} bogging check on {needs}+", "{n} bogging checks on {needs}+", vehicles, needs=needs)
    return _.ngettext(
        "{n} bogging check on {needs}+ (very difficult going)",
        "{n} bogging checks on {needs}+ (very difficult going)",
        vehicles,
        needs=needs,
    )


def describe_note(event: Event) -> str:
    note = TeamNote.read(event.data)
    lines = [f"⏩ {_AT_THE_DOUBLE}"] * note.double
    if note.going and note.needs:
        said = going_check(note.going, note.needs, 1)
        if note.faces:
            said += f": {faces(note.faces, note.needs)} · " + (_("**bogs down**") if note.bogged else _("gets through"))
        lines.append(f"{morale.TRIALS['bogging'][0]} {said}")
    lines += [str(_BY_NIGHT)] * (len(note.faces) > 1) + [f"⚠️ {_MINED}"] * note.mined
    return "\n".join(f"-# {line}" for line in lines)
