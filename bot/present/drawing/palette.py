"""Colours that colour-blind players can tell apart, most of them Okabe and Ito's.

Give each a shape, pattern or label as well: colour is never the only signal. A colour is `#RRGGBB`. A shape may also
be `#RRGGBBAA`, to let what is under it show through.
"""

BLUE = "#0072B2"
SKY = "#56B4E9"
ORANGE = "#E69F00"
VERMILION = "#D55E00"
YELLOW = "#F0E442"
INK = "#1F2421"
GREY = "#6E736F"
PAPER = "#F4F0E4"
WHITE = "#FFFFFF"
