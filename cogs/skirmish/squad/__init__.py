"""`/squad`, and the controls on its cards."""
