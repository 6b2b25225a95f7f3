"""The simulator's commands and controls: a solo battle on a board in chat."""
