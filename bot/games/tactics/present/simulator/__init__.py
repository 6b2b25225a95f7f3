"""A battle on a board in chat, as pictures, text and menus."""
