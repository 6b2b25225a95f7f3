"""Telling a player about many rows at once, in one message."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from bot.errors import Refusal
from bot.i18n import Domain, Listed, Text
from bot.markup import clip, quote

_ = Domain("sheets")

MAX_NAMED = 8
MAX_PROBLEMS_SIZE = 1100
MAX_REMARKS_SIZE = 500
"""Characters spent on whole sentences. The rows that do not fit are named by number."""


def quoted(names: Sequence[str]) -> Listed:
    more = ["…"] * (len(names) > MAX_NAMED)
    return Listed([*map(quote, names[:MAX_NAMED]), *more])


def row_numbers(numbers: Iterable[int]) -> str:
    """`2, 5–9`."""
    runs = ([n for _at, n in run] for _gap, run in groupby(enumerate(sorted(numbers)), lambda each: each[1] - each[0]))
    return clip(", ".join(str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs), 500)


def _fitted(by_row: Iterable[tuple[int, Text]], size: int) -> tuple[list[Text], set[int]]:
    """The first sentences that fit in any language, and the rows of the others."""
    shown: list[Text] = []
    rest: set[int] = set()
    for row, text in by_row:
        if rest or ((size := size - max(map(len, text.everywhere()))) < 0 and shown):
            rest.add(row)
        else:
            shown.append(text)
    return shown, rest


class _Bullets:
    def __init__(self, texts: Sequence[Text]) -> None:
        self.texts = texts

    def __str__(self) -> str:
        return "\n".join(f"- {text}" for text in self.texts)


def bad_rows(problems: Mapping[int, Text]) -> Refusal:
    """One refusal for them all. Each problem already names its row."""
    shown, rest = _fitted(sorted(problems.items()), MAX_PROBLEMS_SIZE)
    if len(problems) == 1:
        return Refusal(shown[0])
    if rest:
        shown.append(_.lazy("Check these rows too: {rows}.", rows=row_numbers(rest)))
    return Refusal(
        _.lazy(
            "Nothing was imported: {count} rows need fixing.\n{problems}", count=len(problems), problems=_Bullets(shown)
        )
    )


def remark_lines(remarks: Iterable[tuple[int, Text]]) -> list[str]:
    shown, rest = _fitted(remarks, MAX_REMARKS_SIZE)
    more = [_("Something was also left out or assumed in these rows: {rows}.", rows=row_numbers(rest))] if rest else []
    return [*map(str, shown), *more]
