"""The cards of a turn that the bot keeps."""
