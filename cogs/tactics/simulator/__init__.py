"""The commands and controls of a solo battle on a board in chat."""
