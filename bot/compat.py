"""Import paths and names that have moved since a release, so that a host's own code runs unchanged.

Sitrep's own code uses only the new ones.
"""

import importlib
import importlib.util
import pkgutil
import sys
from collections.abc import Sequence
from functools import partial
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

MOVED = {
    "bot.cli:DEMO_DATABASE": "bot.cli.databases:DEMO_DATABASE",
    "bot.config:MOST_SHARDS": "bot.config:MAX_SHARDS",
    "bot.logs": "bot.cli.logs",
    "bot.logs:Discreet": "bot.cli.logs:RedactingFormatter",
    "bot.play.actions:GRACE": "bot.play.consent:GRACE",
    "bot.play.archive:MOST_BYTES": "bot.play.archive:MAX_BYTES",
    "bot.play.archive:MOST_DATA": "bot.play.archive:MAX_DATA",
    "bot.play.archive:MOST_EVENTS": "bot.play.archive:MAX_EVENTS",
    "bot.play.archive:MOST_UNPACKED": "bot.play.archive:MAX_UNPACKED",
    "bot.play.board": "bot.games.tactics.play.simulator",
    "bot.play.board:BOARD": "bot.games.tactics.play.simulator:SIMULATOR",
    "bot.play.board:BoardKind": "bot.games.tactics.play.simulator:SimulatorKind",
    "bot.play.changes:FIRST_LOOK": "bot.play.changes:MIN_REMINDER_DELAY",
    "bot.play.dossier": "bot.play.user_export",
    "bot.play.dossier:Dossier": "bot.play.user_export:UserExport",
    "bot.play.fortune": "bot.play.luck",
    "bot.play.fortune:MOST_PLAYERS": "bot.play.luck:MAX_PLAYERS",
    "bot.play.mission": "bot.games.missions.play",
    "bot.play.mission.kind:Entry": "bot.games.missions.play.kind:MissionEntry",
    "bot.play.mission.seating:NotTheirs": "bot.play.seating:NotTheirs",
    "bot.play.orders": "bot.games.skirmish.play.orders",
    "bot.play.owners": "bot.play.dice_attribution",
    "bot.play.reminders:LONGEST_AWAY_DAYS": "bot.play.reminders:MAX_AWAY_DAYS",
    "bot.play.reminders:MOST": "bot.play.reminders:MAX_REMINDERS",
    "bot.play.roll_steps": "bot.games.skirmish.play.roll_steps",
    "bot.play.rolls": "bot.games.skirmish.play.rolls",
    "bot.play.settings:LONGEST_REMINDER_HOURS": "bot.play.settings:MAX_REMINDER_HOURS",
    "bot.play.skirmish": "bot.games.skirmish.play.kind",
    "bot.play.skirmish_lists": "bot.games.skirmish.play.list_steps",
    "bot.play.skirmish_rolls": "bot.games.skirmish.play.squad_rolls",
    "bot.play.solo": "bot.games.tactics.play.advisor",
    "bot.play.solo:SOLO": "bot.games.tactics.play.advisor:ADVISOR",
    "bot.play.solo:SoloKind": "bot.games.tactics.play.advisor:AdvisorKind",
    "bot.play.solo:turn": "bot.games.tactics.play.advisor:play_turn",
    "bot.play.solo_cards": "bot.games.tactics.play.card_lists",
    "bot.play.solo_words": "bot.games.tactics.play.card_words",
    "bot.play.transfer:MOST_IMPORTS": "bot.play.transfer:MAX_IMPORTS",
    "bot.play.transfer:MOST_STATE": "bot.play.transfer:MAX_STATE",
    "bot.present.canvas": "bot.present.drawing.palette",
    "bot.present.canvas:Font": "bot.present.drawing.fonts:Font",
    "bot.present.canvas:T": "bot.present.drawing.output:T",
    "bot.present.canvas:fitted_font": "bot.present.drawing.fonts:fitted_font",
    "bot.present.canvas:font": "bot.present.drawing.fonts:font",
    "bot.present.canvas:painted": "bot.present.drawing.output:painted",
    "bot.present.canvas:png": "bot.present.drawing.output:png",
    "bot.present.dice:ACTION": "bot.play.free_dice:ACTION",
    "bot.present.dice:MAX_LABEL": "bot.play.free_dice:MAX_LABEL",
    "bot.present.dice:label_of": "bot.play.free_dice:label_of",
    "bot.present.dice:logged": "bot.play.free_dice:logged",
    "bot.present.missions": "bot.games.missions.present",
    "bot.present.missions.posts:Post": "bot.games.missions.play.posts:Post",
    "bot.present.missions.sheet": "bot.present.drawing.sheet",
    "bot.present.missions.sheet:between": "bot.present.drawing.shapes:between",
    "bot.present.record.privacy:dossier_cards": "bot.present.record.privacy:user_export_cards",
    "bot.present.record.verify": "bot.cli.verify",
    "bot.present.skirmish": "bot.games.skirmish.present",
    "bot.present.skirmish.odds:MOST_ROWS": "bot.games.skirmish.present.odds:MAX_ROWS",
    "bot.present.skirmish.results:MOST_LABEL": "bot.games.skirmish.present.results:MAX_LABEL",
    "bot.present.solo": "bot.games.tactics.present",
    "bot.present.solo.board": "bot.games.tactics.present.simulator",
    "bot.present.solo.board.panel:MORE": "bot.present.paging:MORE",
    "bot.present.solo.board.picture:Point": "bot.present.drawing.shapes:Pixel",
    "bot.present.solo.log": "bot.games.tactics.present.advisor.log",
    "bot.present.solo.situation": "bot.games.tactics.present.advisor.situation",
    "bot.present.solo.situation:Answers": "bot.games.tactics.play.turn_answers:TurnAnswers",
    "bot.present.solo.table": "bot.games.tactics.present.advisor.cards",
    "bot.present.solo.turn": "bot.games.tactics.present.advisor.turn",
    "bot.present.squads": "bot.games.skirmish.present.squads",
    "bot.present.squads.photo": "bot.present.photo",
    "bot.rules.missions": "bot.games.missions.rules",
    "bot.rules.missions.layout:Entry": "bot.games.missions.rules.layout:EntryEdge",
    "bot.rules.missions.pack": "bot.games.missions.rules.pack",
    "bot.rules.missions.play": "bot.games.missions.rules.table",
    "bot.rules.missions.play.table": "bot.games.missions.rules.table.state",
    "bot.rules.missions.play.table:Table": "bot.games.missions.rules.table.state:MissionTable",
    "bot.rules.skirmish": "bot.games.skirmish.rules",
    "bot.rules.skirmish.outcomes:bands_of": "bot.games.skirmish.rules.catalogue:bands_of",
    "bot.rules.skirmish.outcomes:outcomes_of": "bot.games.skirmish.rules.catalogue:outcomes_of",
    "bot.rules.skirmish.request:MOST_ARMOUR": "bot.games.skirmish.rules.request:MAX_ARMOUR",
    "bot.rules.skirmish.request:MOST_COVER": "bot.games.skirmish.rules.request:MAX_COVER",
    "bot.rules.skirmish.request:MOST_DISTANCE": "bot.games.skirmish.rules.request:MAX_DISTANCE",
    "bot.rules.skirmish.request:MOST_FLAT_TYRES": "bot.games.skirmish.rules.request:MAX_FLAT_TYRES",
    "bot.rules.skirmish.request:MOST_MODELS": "bot.games.skirmish.rules.request:MAX_MODELS",
    "bot.rules.skirmish.request:MOST_MORE": "bot.games.skirmish.rules.request:MAX_MORE",
    "bot.rules.skirmish.request:MOST_SHOTS": "bot.games.skirmish.rules.request:MAX_SHOTS",
    "bot.rules.skirmish.request:MOST_TERRAINS": "bot.games.skirmish.rules.request:MAX_TERRAINS",
    "bot.rules.skirmish.request:MOST_TOTAL": "bot.games.skirmish.rules.request:MAX_TOTAL",
    "bot.rules.skirmish.request:MOST_TV": "bot.games.skirmish.rules.request:MAX_TV",
    "bot.rules.skirmish.request:MOST_WEAPON_BONUS": "bot.games.skirmish.rules.request:MAX_WEAPON_BONUS",
    "bot.rules.skirmish.request:MOST_WEAPON_DICE": "bot.games.skirmish.rules.request:MAX_WEAPON_DICE",
    "bot.rules.skirmish.rolling:FATAL_DOUBLES": "bot.games.skirmish.rules.outcomes:FATAL_DOUBLES",
    "bot.rules.skirmish.table": "bot.games.skirmish.rules.dice_tray",
    "bot.rules.skirmish.table:Seat": "bot.games.skirmish.rules.dice_tray:TraySide",
    "bot.rules.skirmish.table:Table": "bot.games.skirmish.rules.dice_tray:DiceTray",
    "bot.rules.skirmish.tests": "bot.games.skirmish.rules.catalogue",
    "bot.rules.skirmish.tests:Family": "bot.games.skirmish.rules.declaration:Family",
    "bot.rules.skirmish.tests:NEEDED": "bot.games.skirmish.rules.declaration:NEEDED",
    "bot.rules.skirmish.tests:Test": "bot.games.skirmish.rules.declaration:Test",
    "bot.rules.solo": "bot.games.tactics.rules",
    "bot.rules.solo.board": "bot.games.tactics.rules.simulator",
    "bot.rules.solo.board.battle:MOST_REPORTS": "bot.games.tactics.rules.simulator.battle:MAX_REPORTS",
    "bot.rules.solo.board.state:MOST_GEAR": "bot.games.tactics.rules.simulator.state:MAX_GEAR",
    "bot.rules.solo.board.state:MOST_POINTS": "bot.games.tactics.rules.simulator.state:MAX_POINTS",
    "bot.rules.solo.board.state:Unit": "bot.games.tactics.rules.simulator.state:BoardUnit",
    "bot.rules.solo.cards:MOST_CARDS": "bot.games.tactics.rules.cards:MAX_CARDS",
    "bot.rules.solo.deck:MOST_OF_A_TYPE": "bot.games.tactics.rules.deck:MAX_OF_A_TYPE",
    "bot.rules.solo.forces": "bot.games.tactics.rules.advisor.forces",
    "bot.rules.solo.setup:MOST_TERRAIN": "bot.games.tactics.rules.setup:MAX_TERRAIN",
    "bot.rules.solo.table": "bot.games.tactics.rules.advisor.state",
    "bot.rules.solo.table:MOST_AP": "bot.games.tactics.rules.advisor.state:MAX_AP",
    "bot.rules.solo.table:MOST_EXTRA_AP": "bot.games.tactics.rules.advisor.state:MAX_EXTRA_AP",
    "bot.rules.solo.table:MOST_TURNS": "bot.games.tactics.rules.advisor.state:MAX_TURNS",
    "bot.rules.solo.table:MOST_UNITS": "bot.games.tactics.rules.advisor.state:MAX_UNITS",
    "bot.rules.solo.table:Table": "bot.games.tactics.rules.advisor.state:AdvisedGame",
    "bot.rules.solo.table:Unit": "bot.games.tactics.rules.advisor.state:AdvisedUnit",
    "bot.rules.solo.table_turn": "bot.games.tactics.rules.advisor.turn",
    "bot.rules.solo.table_turn:Report": "bot.games.tactics.rules.advisor.turn:TableReport",
    "bot.rules.solo.tactics": "bot.games.tactics.rules.decisions",
    "bot.rules.squads": "bot.games.skirmish.rules.squads",
    "bot.rules.squads.kinds": "bot.games.skirmish.rules.squads.unit_types",
    "bot.rules.squads.kinds:Kind": "bot.games.skirmish.rules.squads.unit_types:UnitType",
    "bot.rules.squads.kinds:kind_named": "bot.games.skirmish.rules.squads.unit_types:type_named",
    "bot.rules.squads.lists:Entry": "bot.games.skirmish.rules.squads.lists:ListedUnit",
    "bot.rules.squads.lists:read_entry": "bot.games.skirmish.rules.squads.lists:read_listed_unit",
    "bot.run": "bot.cli.run",
    "bot.sheets.encoding": "bot.encoding",
    "bot.stopping": "bot.cli.stopping",
    "bot.store.erasure:clear_limbo": "bot.store.erasure:delete_incomplete_games",
    "bot.store.erasure:delete_belongings": "bot.store.erasure:delete_user_data",
    "bot.store.timers:LONGEST_LEASE": "bot.store.timers:MAX_LEASE",
    "bot.trouble": "bot.errors",
    "bot.trouble:Trouble": "bot.errors:StartupError",
    "bot.tuning": "bot.cli.tuning",
    "bot.tuning:CONNECTIONS": "bot.cli.tuning:MAX_CONNECTIONS",
    "bot.tuning:calm_the_collector": "bot.cli.tuning:tune_garbage_collector",
    "bot.tuning:run_fast": "bot.cli.tuning:run_event_loop",
    "bot.ui.controls:unknown_control": "bot.errors:UnknownControl",
    "bot.ui.reply:QUICK_UPLOAD": "bot.ui.reply:MAX_UNDEFERRED_UPLOAD",
    "bot.ui.router:AT_WORK": "bot.ui.router:MAX_RUNNING",
    "bot.ui.router:CAPACITY": "bot.ui.router:MAX_PENDING",
    "bot.ui.router:SHARE": "bot.ui.router:MAX_PENDING_PER_USER",
    "bot.ui.scheduler:MOST_ATTEMPTS": "bot.ui.scheduler:MAX_ATTEMPTS",
    "cogs.game.luck:MOST_READ": "cogs.game.luck:MAX_READ",
    "cogs.game.turns": "cogs.skirmish.turns",
    "cogs.mission": "cogs.missions",
    "cogs.mission.options:LANGUAGE": "cogs.missions.options:LANGUAGE_OPTION",
    "cogs.mission.options:MISSION": "cogs.missions.options:MISSION_OPTION",
    "bot.rules.squads.state:MAX_NOTE": "bot.rules.notes:MAX_NOTE",
    "cogs.mission.posts.commands:LONGEST_NOTES": "bot.games.missions.play.posts:MAX_NOTES",
    "cogs.mission.posts.commands:LONGEST_TITLE": "bot.games.missions.play.posts:MAX_TITLE",
    "cogs.mission.posts.commands:MOST_POINTS": "bot.games.missions.play.posts:MAX_POINTS",
    "cogs.mission.posts.commands:MOST_WAITING": "bot.games.missions.play.posts:MAX_WAITING",
    "cogs.mission.posts.delivery:A_WEEK": "bot.ui.threads:A_WEEK",
    "cogs.mission.posts.delivery:KIND": "bot.games.missions.play.posts:TIMER_KIND",
    "cogs.mission.posts.delivery:find_place": "bot.ui.places:find_place",
    "cogs.mission.posts.delivery:forum_post": "bot.ui.threads:forum_post",
    "cogs.mission.posts.rights": "bot.ui.rights",
    "cogs.mission.posts.rights:Home": "bot.ui.places:Home",
    "cogs.mission.posts.rights:MOST_TAGS": "bot.ui.forum_tags:MAX_TAGS",
    "cogs.mission.posts.rights:Place": "bot.ui.places:Place",
    "cogs.mission.posts.rights:home_of": "bot.ui.places:home_of",
    "cogs.mission.posts.rights:named_tags": "bot.ui.forum_tags:named_tags",
    "cogs.mission.posts.rights:usable_tags": "bot.ui.forum_tags:usable_tags",
    "cogs.mission.posts.times": "bot.times.reading",
    "cogs.mission.posts.times:FURTHEST": "bot.times.reading:MAX_AHEAD",
    "cogs.mission.posts.zones": "bot.times.zones",
    "cogs.mission.table": "cogs.missions.table.commands",
    "cogs.mission.table_loose": "cogs.missions.table.loose",
    "cogs.mission.table_loose:reserves_in": "bot.games.missions.rules.table.loose:reserves_in",
    "cogs.mission.table_moves": "cogs.missions.table.moves",
    "cogs.mission.table_score": "cogs.missions.table.score",
    "cogs.mission.table_seals": "cogs.missions.table.seals",
    "cogs.mission.table_start": "cogs.missions.table.start",
    "cogs.roll": "cogs.skirmish.roll",
    "cogs.roll.choices:MOST_RESUMED": "cogs.skirmish.roll.choices:MAX_RESUMED",
    "cogs.roll.dice": "cogs.dice",
    "cogs.roll.panel_state:bounded": "bot.games.skirmish.play.panel:bounded",
    "cogs.roll.panel_state:value_of": "bot.games.skirmish.play.panel:value_of",
    "cogs.roll:Run": "cogs.skirmish.roll.commands:Run",
    "cogs.solo": "cogs.tactics",
    "cogs.solo.board": "cogs.tactics.simulator.commands",
    "cogs.solo.board:BoardCommands": "cogs.tactics.simulator.commands:SimulatorCommands",
    "cogs.solo.board:bid": "cogs.tactics.simulator.flow:bid",
    "cogs.solo.board:new_battle": "cogs.tactics.simulator.flow:new_battle",
    "cogs.solo.board:turn": "cogs.tactics.simulator.flow:end_turn",
    "cogs.solo.board_fixes": "cogs.tactics.simulator.fixes",
    "cogs.solo.board_flow": "cogs.tactics.simulator.flow",
    "cogs.solo.board_flow:whole_number": "bot.integers:read_count",
    "cogs.solo.board_input": "cogs.tactics.simulator.suggest",
    "cogs.solo.board_input:read_card": "bot.games.tactics.rules.simulator.reading:read_card",
    "cogs.solo.board_input:read_piece": "bot.games.tactics.rules.simulator.reading:read_piece",
    "cogs.solo.board_input:read_placed": "bot.games.tactics.rules.simulator.reading:read_placed",
    "cogs.solo.board_input:read_target": "bot.games.tactics.rules.simulator.reading:read_target",
    "cogs.solo.board_input:read_unit": "bot.games.tactics.rules.simulator.reading:read_unit",
    "cogs.solo.board_panels": "cogs.tactics.simulator.panels",
    "cogs.solo.rolls:MOST_OPTIONS": "bot.games.tactics.rules.typed:MAX_OPTIONS",
    "cogs.solo.rolls:MOST_WOUNDED": "bot.games.tactics.rules.typed:MAX_WOUNDED",
    "cogs.solo.rolls:typed_d10s": "bot.games.tactics.rules.typed:typed_d10s",
    "cogs.solo.starting:Request": "bot.games.tactics.play.new_game:NewGame",
    "cogs.solo.starting:ask_bid": "cogs.tactics.advisor.opening:ask_bid",
    "cogs.solo.starting:own_table": "cogs.tactics.advisor.opening:own_game",
    "cogs.solo.starting:place_bid": "cogs.tactics.advisor.opening:place_bid",
    "cogs.solo.table": "cogs.tactics.commands",
    "cogs.solo.table:TableCommands": "cogs.tactics.commands:SoloCommands",
    "cogs.solo.turns": "cogs.tactics.advisor.turns",
    "cogs.squad": "cogs.skirmish.squad",
    "cogs.squad.files:MAX_SAVED": "bot.games.skirmish.play.saved_lists:MAX_SAVED",
    "cogs.squad.suggest:SAVED": "bot.games.skirmish.play.saved_lists:SAVED",
    "cogs.table": "cogs.skirmish.table",
    "cogs.table:Table": "cogs.skirmish.table:SheetTables",
}
"""Where each `module` or `module:name` is now. A package's entry covers whatever in it has no entry of its own."""

_ROOT = Path(__file__).parent.parent
_LOST_NAMES = {old.partition(":")[0] for old in MOVED if ":" in old}


def new_path(module: str) -> str:
    """A module's path today."""
    if module in MOVED:
        return MOVED[module]
    package, _dot, name = module.rpartition(".")
    return f"{new_path(package)}.{name}" if package else module


def left_behind(package: str) -> list[str]:
    """The modules that a host added to a package before it moved. An upgrade leaves them in the old folder."""
    former = [old for old in MOVED if MOVED[old] == package]
    return [module.name for old in former for module in pkgutil.iter_modules([_folder(old)], f"{old}.")]


def _folder(package: str) -> str:
    return str(_ROOT.joinpath(*package.split(".")))


def _old_name(module: str, name: str) -> Any:
    if moved := MOVED.get(f"{module}:{name}"):
        return pkgutil.resolve_name(moved)
    if new_path(module) != module:
        current = importlib.import_module(new_path(module))
        if name == "__all__":
            renamed = [old.partition(":")[2] for old in MOVED if old.startswith(f"{module}:")]
            return [*(each for each in vars(current) if not each.startswith("_")), *renamed]
        found = getattr(current, name, None)
        # A package's modules go through the import system, which knows their old names too.
        is_submodule = isinstance(found, ModuleType) and found.__name__ == f"{current.__name__}.{name}"
        if hasattr(current, name) and not is_submodule and not name.startswith("__"):
            return found
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


class _MovedModule(Loader):
    def exec_module(self, module: ModuleType) -> None:
        importlib.import_module(new_path(module.__name__))
        vars(module)["__getattr__"] = partial(_old_name, module.__name__)


class _ModuleThatLostNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_old_name, module.__name__)


class OldPaths(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if new_path(name) != name:
            if (current := importlib.util.find_spec(new_path(name))) is None:
                return None
            spec = ModuleSpec(name, _MovedModule())
            spec.submodule_search_locations = [_folder(name)] if current.submodule_search_locations else None
            return spec
        if name in _LOST_NAMES and (found := PathFinder.find_spec(name, path)) and found.origin:
            found.loader = _ModuleThatLostNames(name, found.origin)
            return found
        return None


def install() -> None:
    sys.meta_path.insert(0, OldPaths())
