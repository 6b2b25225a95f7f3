"""What organisers do: post a round's mission, now or later, with a button that starts a table."""
