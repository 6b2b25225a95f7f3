"""What every game shares: undo, the log, luck, exports, reminders and privacy."""
