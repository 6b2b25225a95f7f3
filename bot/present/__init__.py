"""Results as translated text and pictures."""
