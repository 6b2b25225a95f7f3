"""The map's lines in the log. Its replies use the same ones."""

from dataclasses import replace

from bot.i18n import Domain
from bot.markup import plain
from bot.present.views import describe_or_raise
from bot.present.waiting import describe_pass
from bot.store.records import Event, Json
from bot.tabletop.present.words import bold_name, distance, size
from bot.tabletop.rules.model import marker_name
from bot.tabletop.rules.terrain import TERRAIN_KINDS

_ = Domain("map")

_ROOM = 3000


def _corrected(line: str, data: Json) -> str:
    return "✏️ " + _("Correction: {change}", change=line) if data.get("corrected") else line


def _change(event: Event, change: Json) -> str:
    name, route = bold_name(change["label"]), " → ".join(map(plain, change["squares"]))
    if change["what"] == "moved":
        far = distance(float(change["length"]), event.data["units"])
        line = _("{piece} moves {distance}: {route}", piece=name, distance=far, route=route)
    elif change["what"] == "placed":
        line = _("{piece} is placed at {square}", piece=name, square=route)
    else:
        line = _("{piece} leaves the table at {square}", piece=name, square=route)
    if change.get("insisted"):
        line += " · ⚠️ " + _("against the rules, as the player insisted")
    if change.get("adjusted"):
        line += " · " + _("the nearest legal spot")
    notes = [
        describe_or_raise(replace(event, action=each["action"], data=each["data"])) for each in change.get("notes", ())
    ]
    return "\n".join([_corrected(line, change), *notes])


def _changes(event: Event) -> str:
    """As many as fit. Those that break or overrule something come first, so that they are never cut."""
    changes = sorted(event.data["changes"], key=lambda each: not (each.get("insisted") or each.get("corrected")))
    lines, room = [], _ROOM
    for line in (_change(event, change) for change in changes):
        if (room := room - len(line) - 1) < 0:
            break
        lines.append(line)
    if left := len(changes) - len(lines):
        lines.append(_.ngettext("…and {n} more piece.", "…and {n} more pieces.", left))
    return "\n".join([*_joined(event), *lines])


def _joined(event: Event) -> list[str]:
    return [_("Takes the second side.")] if event.data.get("joined") else []


def _new(event: Event) -> str:
    data = event.data
    line = _("Laid out a table of {size}.", size=size(float(data["width"]), float(data["height"]), data["units"]))
    return " ".join(["🗺️", line, *([_("The dice drew its terrain.")] if event.dice else [])])


def _feature(data: Json) -> str:
    kind = TERRAIN_KINDS[data["kind"]].name
    return f"**{plain(data['label'])}** ({kind})" if data["label"] else f"**{kind}**"


def _terrain(event: Event) -> str:
    line = _("New terrain at {square}: {terrain}", square=plain(event.data["square"]), terrain=_feature(event.data))
    return "\n".join([*_joined(event), line])


def _clear(event: Event) -> str:
    return _(
        "Terrain taken off at {square}: {terrain}", square=plain(event.data["square"]), terrain=_feature(event.data)
    )


def _mark(event: Event) -> str:
    data = event.data
    name, marker = bold_name(data["label"]), plain(marker_name(data.get("marker") or data["text"])) or "…"
    if data["on"]:
        return _corrected(_("{piece} gets a marker: {marker}", piece=name, marker=marker), data)
    return _corrected(_("{piece} loses a marker: {marker}", piece=name, marker=marker), data)


LOG_LINES = {
    "map.new": _new,
    "map.move": _changes,
    "map.place": _changes,
    "map.remove": _changes,
    "map.terrain": _terrain,
    "map.clear": _clear,
    "map.mark": _mark,
    "map.pass": describe_pass,
}
