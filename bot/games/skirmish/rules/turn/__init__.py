"""The turn, when the bot keeps it. The sheet has its tests; the sequence and the distances are ours."""
