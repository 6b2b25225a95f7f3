"""The database: its tables, its one worker and its migrations."""
