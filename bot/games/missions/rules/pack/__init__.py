"""The missions of the pack, one to a module. To add one:

1. Copy a module, and give its `MISSION` a new number and key. It is found by being here.
2. Declare each distance once as `Inches`, for both the steps and the map. A club can change those that `build` takes
   under a name in `rules/club/distances.py`. The map is in inches from the top left corner; `maps.py` and `steps.py`
   hold the usual parts.
3. Run `python -m tools.catalogues update missions`, and fill in the Spanish and Catalan.
4. Run `pytest tests/games/missions/present`, which draws every map in each language and fails if labels overlap.

To try one with no bot, pass its `MISSION` to `headless_table` in `rules/table/setup.py`, and play that through `RULES`
in `rules/table/game.py`. It need not be in the pack.

A mission whose rules, steps and map contradict each other is refused at import. Stored games name a mission by its key
and a step by its position, so a key never changes. To change a released mission's rulings or the order of its steps,
raise `REVISION` and keep the old form in `rules/revisions.py`.
"""
