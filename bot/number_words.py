"""Small numbers as words, in the three languages: lower case and without accents."""

_WORDS = {
    1: "one un uno una",
    2: "two dos dues",
    3: "three tres",
    4: "four cuatro quatre",
    5: "five cinco cinc",
    6: "six seis sis",
    7: "seven siete set",
    8: "eight ocho vuit huit",
    9: "nine nueve nou",
    10: "ten diez deu",
    11: "eleven once onze",
    12: "twelve doce dotze",
    15: "fifteen quince quinze",
    20: "twenty veinte vint",
    30: "thirty treinta trenta",
}
NUMBER_WORDS = {word: number for number, words in _WORDS.items() for word in words.split()}
NUMBER_WORD = rf"\b(?:{'|'.join(NUMBER_WORDS)})\b"
"""A pattern for any one of them."""
