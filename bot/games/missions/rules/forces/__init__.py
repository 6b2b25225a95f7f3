"""Forces before they reach a table: lists, profiles and ready forces."""
