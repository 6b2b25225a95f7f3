"""The map's lines in the log. Its replies use the same ones."""

from dataclasses import replace
from math import inf

from bot.i18n import Domain
from bot.markup import plain
from bot.play.corrections import CORRECTED
from bot.present.views import describe_or_raise
from bot.present.waiting import describe_pass
from bot.store.records import Event, Json
from bot.tabletop.present.words import bold_name, distance, size
from bot.tabletop.rules.model import marker_name
from bot.tabletop.rules.terrain import TERRAIN_KINDS

_ = Domain("map")

_ROOM = 3000


def _corrected(event: Event, line: str, data: Json) -> str:
    """In a refereed game the core calls the whole entry a correction."""
    alone = data.get("corrected") and CORRECTED not in event.data
    return "✏️ " + _("Correction: {change}", change=line) if alone else line


def _change(event: Event, change: Json) -> str:
    name, route = bold_name(change["label"]), " → ".join(map(plain, change["squares"]))
    far = distance(float(change.get("length", 0)), event.data["units"])
    if change["what"] == "moved":
        line = _("{piece} moves {distance}: {route}", piece=name, distance=far, route=route)
    elif "from" in change:
        route = f"{plain(change['from'])} → {route}"
        line = _("{piece} is put down {distance} away: {route}", piece=name, distance=far, route=route)
    elif change["what"] == "placed" and change["seat"] is None and change["symbol"] != "objective":
        line = _("{piece} is placed at {square} as a marker, which counts for nothing", piece=name, square=route)
    elif change["what"] == "placed":
        line = _("{piece} is placed at {square}", piece=name, square=route)
    elif change.get("lost"):
        line = _("{piece} is destroyed at {square}", piece=name, square=route)
    else:
        line = _("{piece} leaves the table at {square}", piece=name, square=route)
    if change.get("insisted"):
        line += " · ⚠️ " + _("against the rules, as the player insisted")
    if change.get("adjusted"):
        line += " · " + _("the nearest legal spot")
    notes = [
        describe_or_raise(replace(event, action=each["action"], data=each["data"])) for each in change.get("notes", ())
    ]
    return "\n".join([_corrected(event, line, change), *notes])


def _gravity(change: Json) -> tuple[bool, float]:
    overruling = bool(change.get("insisted") or change.get("corrected"))
    return overruling, float(change.get("length", inf)) if overruling else 0


def _changes(event: Event) -> str:
    """As many as fit. Those that break or overrule something come first, the longest before the rest."""
    changes = sorted(event.data["changes"], key=_gravity, reverse=True)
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
    parts = ["🗺️", line, *([_("The dice drew its terrain.")] if event.dice else [])]
    if "replaces" in data:
        parts.append(_("The old map goes, with its terrain and its pieces ({n}).", n=int(data["replaces"])))
    if data["features"] and ("replaces" in data or CORRECTED in data):
        parts.append(_("Pieces of terrain on the new one: {n}.", n=int(data["features"])))
    return " ".join(parts)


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
        return _corrected(event, _("{piece} gets a marker: {marker}", piece=name, marker=marker), data)
    return _corrected(event, _("{piece} loses a marker: {marker}", piece=name, marker=marker), data)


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
