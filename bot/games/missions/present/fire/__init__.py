"""The cards of volleys and tests."""
