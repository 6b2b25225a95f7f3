"""The doctor's findings, printed as they are made."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bot.cli.process import redacted
from bot.cli.run import as_startup_errors
from bot.errors import StartupError


class Report:
    def __init__(self, secrets: Sequence[str]) -> None:
        self._secrets = secrets
        self._topic = ""
        self.problems = 0

    @contextmanager
    def checking(self, topic: str) -> Iterator[None]:
        """File the block's findings under a topic. What would stop a start is one more, and the next check runs."""
        self._topic = topic
        try:
            with as_startup_errors():
                yield
        except StartupError as error:
            self.problem(str(error))

    def ok(self, finding: str) -> None:
        self._print("ok", finding)

    def note(self, finding: str, fix: str) -> None:
        """Something that works as it is, but that the host may not want."""
        self._print("note", finding, fix)

    def problem(self, finding: str, fix: str = "") -> None:
        """`fix` is left out only if the finding says it."""
        self.problems += 1
        self._print("FAIL", finding, fix)

    def _print(self, verdict: str, finding: str, fix: str = "") -> None:
        # Servers' names are other people's text, which must not drive the terminal.
        shown = "".join(each if each.isprintable() else " " for each in finding)
        lines = f"{verdict:<5} {self._topic}: {shown}" + (f"\n      Fix: {fix}" if fix else "")
        print(redacted(lines, self._secrets), flush=True)
