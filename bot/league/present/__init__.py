"""A league's cards, picture and spreadsheets."""
