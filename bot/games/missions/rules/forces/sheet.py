"""Reading a force from the rows of a spreadsheet."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from bot.errors import Refusal
from bot.games.missions.rules.forces.gathering import add_line, proposed_platoon
from bot.games.missions.rules.forces.listed import (
    ARMOUR,
    KIND_NAMES,
    KINDS,
    MOTIVATION_NAMES,
    MOTIVATIONS,
    ROLE_NAMES,
    ROLES,
    SKILL_NAMES,
    SKILLS,
    ListedPlatoon,
    by_armour,
    front_armour,
    read_platoon_name,
    unsaid_kind,
)
from bot.games.missions.rules.forces.models import model_of
from bot.games.missions.rules.forces.phrases import HEADING, Item, Line, read_line
from bot.games.missions.rules.forces.proposal import Proposal, require_room
from bot.games.missions.rules.forces.splitting import MAX_LINE
from bot.games.missions.rules.table.platoons import (
    MAX_FORCE_TEAMS,
    MAX_PLATOON_NAME,
    MAX_PLATOON_TEAMS,
    Ratings,
    Role,
)
from bot.games.missions.rules.table.profiles import MAX_ARMOUR
from bot.i18n import Domain
from bot.integers import read_between, whole_number
from bot.markup import quote
from bot.matching import fold
from bot.sheets import Column, MissingColumns, Row, Sheet, read_list

_ = Domain("lists")

COLUMNS = (
    Column(
        "platoon", _.lazy("Platoon"), ("name", "nombre", "nom", "unit", "unidad", "unitat", "sección", "secció"), True
    ),
    Column("teams", _.lazy("Teams"), ("count", "quantity", "qty", "cantidad", "quantitat", "peanas", "peanes"), True),
    Column("type", _.lazy("Type"), ("kind", "clase", "classe")),
    Column("role", _.lazy("Role")),
    Column("skill", _.lazy("Skill"), ("training", "entrenamiento", "entrenament")),
    Column("motivation", _.lazy("Motivation")),
    Column("armour", ARMOUR, ("armor",)),
)
_MORE_COLUMNS = (
    Column("model", _.lazy("Model"), ("vehicle", "vehículo", "equipment", "material", "weapon", "arma")),
    Column("rating", _.lazy("Rating"), ("ratings", "quality", "calidad", "qualitat")),
    Column("front", _.lazy("Front"), ("front armour", "front armor", "blindaje frontal", "blindatge frontal")),
    Column("side", _.lazy("Side"), ("side armour", "side armor", "blindaje lateral", "blindatge lateral")),
    Column("top", _.lazy("Top"), ("top armour", "top armor", "techo", "sostre", "blindaje superior")),
)
"""A sheet that fills one of these is not plain."""
_RULE = re.compile(":?-{3,}:?")
"""What a table in Markdown has under its headers."""
_MORE_ALIASES = {
    "platoon": ("troop", "platoons", "units", "pelotones", "escamots"),
    "teams": ("number", "no", "num", "nº", "stands", "bases", "models", "composition", "composición", "composició"),
}
_ALL_COLUMNS = (
    *(replace(each, aliases=(*each.aliases, *_MORE_ALIASES.get(each.key, ()))) for each in COLUMNS),
    *_MORE_COLUMNS,
)


class _Rows:
    """A platoon has a row for each kind of team or armour. The first to give a rating sets it."""

    def __init__(self) -> None:
        self.platoons: dict[str, list[ListedPlatoon]] = {}

    def read(self, row: Row) -> None:
        new = _row(row)
        rows = self.platoons.setdefault(fold(new.name), [])
        if any((each.teams[0], each.ratings.armour) == (new.teams[0], new.ratings.armour) for each in rows):
            same = _.lazy("I added these teams to the “{name}” above. For another platoon, use another name.")
            row.remark("platoon", same.format(name=quote(new.name)))
        rows.append(new)
        whole = _whole(rows)
        for key in ("skill", "motivation"):
            if getattr(new.ratings, key) != getattr(whole.ratings, key):
                row.leave_out(key)
        if new.role is not whole.role:
            row.leave_out("role")

    def listed(self) -> list[ListedPlatoon]:
        return [
            part
            for rows in self.platoons.values()
            for part in by_armour(_whole(rows), [(each.teams, each.ratings.armour) for each in rows])
        ]


def _whole(rows: Sequence[ListedPlatoon]) -> ListedPlatoon:
    skill = next(filter(None, (each.ratings.skill for each in rows)), None)
    motivation = next(filter(None, (each.ratings.motivation for each in rows)), None)
    unused = tuple(text for each in rows for text in each.unused)
    return replace(
        rows[0], ratings=Ratings(skill, motivation), unused=unused, assumed=any(each.assumed for each in rows)
    )


def _row(row: Row) -> ListedPlatoon:
    row = row.counted("platoon", "teams")
    if not row.raw("platoon"):
        raise row.empty("platoon")
    with row.blamed("platoon"):
        name = read_platoon_name(row.raw("platoon"))
    with row.blamed("armour"):
        armour, others = front_armour(cell) if (cell := row.raw("armour")) else (None, "")
    said = row.choice("type", KINDS, KIND_NAMES, None)
    kind, assumed = (said, False) if said else unsaid_kind(name, armour)
    ratings = Ratings(
        row.choice("skill", SKILLS, SKILL_NAMES, None),
        row.choice("motivation", MOTIVATIONS, MOTIVATION_NAMES, None),
        armour,
    )
    teams = (kind,) * row.required_integer("teams", 1, MAX_PLATOON_TEAMS)
    role = row.choice("role", ROLES, ROLE_NAMES, Role.PLATOON)
    return ListedPlatoon(name, teams, role, ratings, unused=(others,) if others else (), assumed=assumed)


def read_file(data: bytes) -> tuple[Sheet, list[ListedPlatoon]]:
    """A CSV or xlsx file. Call it off the event loop, and show the sheet's notes and `force_notes` with the result."""
    rows = _Rows()
    sheet, _nothing = read_list(data, COLUMNS, MAX_FORCE_TEAMS, rows.read)
    return sheet, rows.listed()


def is_plain(sheet: Sheet) -> bool:
    """Whether each row is a name, a number and at most a kind, ratings and armour, as `read_file` takes them."""
    return all(
        0 < len(row.raw("platoon")) <= MAX_PLATOON_NAME
        and fold(row.raw("teams"))
        and not any(row.raw(column.key) for column in _MORE_COLUMNS if column.key != "side")
        and not _describes(row)
        and (not row.raw("type") or KINDS.find(row.raw("type")))
        for row in sheet.rows
    )


def _describes(row: Row) -> bool:
    """Whether the cell for teams has words, and not only a number."""
    cell = row.raw("teams")
    return whole_number(cell) is None and bool(re.search(r"[^\W\dxX]|[0-9] ?[+x×] ?[0-9]", cell))


def _faces(row: Row) -> tuple[int, ...]:
    if row.raw("front"):
        faces = takewhile(row.raw, ("front", "side", "top"))
        return tuple(row.required_integer(face, 0, MAX_ARMOUR) for face in faces)
    if not (cell := row.raw("armour")):
        return ()
    with row.blamed("armour"):
        front, others = front_armour(cell)
        return front, *(read_between(each, 0, MAX_ARMOUR) for each in re.findall("[0-9]+", others))


def _teams(row: Row) -> Line:
    """What a row's cells for teams, model and type say together."""
    if _describes(row):
        with row.blamed("teams"):
            line = read_line(row.text("teams", MAX_LINE), named=False)
    else:
        line = Line(items=[Item("", row.integer("teams", 1, MAX_PLATOON_TEAMS, None))])
    what = row.text("model", MAX_LINE) or row.text("type", MAX_LINE)
    if row.raw("model") and not model_of(what) and (kind := row.text("type", MAX_LINE)):
        what = f"{what} ({kind})"
    if not any(each.unnamed for each in line.items):
        row.leave_out("model")
        row.leave_out("type")
    armour = _faces(row)
    line.items[:] = [
        replace(each, text=what if what and each.unnamed else each.text, armour=each.armour or armour)
        for each in line.items or [Item("")]
    ]
    return line


class _ProposedRows:
    """A row with no name, or with the name of another and other teams, adds to that platoon."""

    def __init__(self) -> None:
        self.lines: list[tuple[int, Line]] = []

    def read(self, row: Row) -> None:
        if _RULE.fullmatch(row.raw("platoon")):
            row.use_all()
            return
        row = row if _describes(row) else row.counted("platoon", "teams")
        line, name = _teams(row), row.text("platoon", MAX_LINE)
        rating = read_line(row.text("rating", MAX_LINE), named=False)
        if not rating.rated or rating.unused:
            row.leave_out("rating")
        line.motivation = row.choice("motivation", MOTIVATIONS, MOTIVATION_NAMES, line.motivation or rating.motivation)
        line.skill = row.choice("skill", SKILLS, SKILL_NAMES, line.skill or rating.skill)
        line.role = row.choice("role", ROLES, ROLE_NAMES, line.role)
        if not name and not self.lines:
            raise row.empty("platoon")
        if HEADING.fill(name) and not row.raw("teams"):
            row.leave_out("platoon")
            return
        above = next(
            (each for _number, each in reversed(self.lines) if not name or fold(each.name) == fold(name)), None
        )
        repeats = above and {each.text for each in line.items} & {each.text for each in above.items}
        if above and not (name and (repeats or _describes(row))):
            add_line(above, line)
        else:
            self.lines.append((row.number, replace(line, name=name)))


def _proposed_with(data: bytes, columns: Sequence[Column]) -> tuple[Sheet, Proposal]:
    rows = _ProposedRows()
    sheet, _nothing = read_list(data, columns, MAX_FORCE_TEAMS, rows.read)
    platoons = tuple(proposed_platoon(line, number) for number, line in rows.lines)
    return sheet, Proposal(platoons, priced=any(line.priced for _number, line in rows.lines))


def propose_from_sheet(data: bytes) -> tuple[Sheet, Proposal]:
    """A CSV or xlsx file whose cells may name models. Call it off the event loop.

    A header such as `Number` or `Front` may mean something else, so a sheet that fails with them is read without.
    """
    try:
        sheet, proposal = _proposed_with(data, _ALL_COLUMNS)
    except MissingColumns:
        raise
    except Refusal as refusal:
        try:
            sheet, proposal = _proposed_with(data, COLUMNS)
        except Refusal:
            raise refusal from None
    require_room(proposal.platoons)
    return sheet, proposal
