"""The one exception that players see."""

from bot.i18n import Text


class Refusal(Exception):
    """The request cannot be met and nothing has changed. Its text, shown privately, names the cause and the fix."""

    def __init__(self, text: Text) -> None:
        super().__init__(text.message)
        self.text = text

    def __str__(self) -> str:
        return str(self.text)
