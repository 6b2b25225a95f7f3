"""The missions of the pack, one to a module. Add a module with a `MISSION`, and its translations, to add one."""
