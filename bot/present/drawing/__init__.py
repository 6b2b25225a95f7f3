"""What every picture is drawn with. Start from `sheet.Sheet`."""
