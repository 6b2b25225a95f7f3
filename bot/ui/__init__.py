"""What every cog shares: the reply path, the error path, buttons, menus and forms."""
