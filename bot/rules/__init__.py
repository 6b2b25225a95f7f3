"""The games, as pure functions over frozen data: no Discord, SQL, clock or global random."""
