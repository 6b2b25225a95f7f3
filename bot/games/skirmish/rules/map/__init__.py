"""The skirmish on the shared map: where units stand, how they move and what they see.

The rules are pure functions: `movement.move`, `sight.sights`, `shots.shot` and `blasts.caught`. A test checks sight and
cover against a twin that walks each line in small steps, and `python -m benchmarks.tabletop` times a move and sight.
"""
