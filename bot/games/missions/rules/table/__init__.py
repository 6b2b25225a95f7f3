"""A mission at the table: the guided set-up, the turns and the score."""
