"""The simulator's board in chat, as pictures, text and menus."""
