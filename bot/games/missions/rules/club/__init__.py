"""A club's own missions: one of the pack's, with changes."""
