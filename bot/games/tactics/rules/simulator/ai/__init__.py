"""The simulator's AI. It is handed a `Board` and its own cards, so it cannot see the player's hand.

`docs/board.md` has how it reads the sheet. The finer points are ours too:

- For a victory it plays supplies, move and accuracy cards, and clears a square of its line for a new gun. It does not
  count on equipment that it has yet to buy.
- A unit does not step back to the square that it has just left, unless a threat, the objective or a wound calls for it.
- Each turn dice put different cards of one cost in order, for both movement and fire. Copies act together, front first.
- A passenger gets off once it would have a shot, or at the middle of the board.
"""
