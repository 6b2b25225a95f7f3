"""What changes a league: each change is checked, and stored with the timers that it calls for."""
