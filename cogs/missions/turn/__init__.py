"""The controls that play a mission's turn step by step. Importing a module registers its actions."""
