"""Reading a force from the rows of a spreadsheet."""

from collections.abc import Sequence
from dataclasses import replace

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
from bot.games.missions.rules.table.platoons import (
    MAX_FORCE_TEAMS,
    MAX_PLATOON_TEAMS,
    Ratings,
    Role,
)
from bot.i18n import Domain
from bot.markup import quote
from bot.matching import fold
from bot.sheets import Column, Row, Sheet, read_list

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
