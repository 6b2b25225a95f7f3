"""The skirmish on the shared map: where units stand, how they move and what they see."""
