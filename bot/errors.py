"""The exceptions that players see."""

from bot.i18n import Domain, Text

_ = Domain("messages")


class Refusal(Exception):
    """The request cannot be met and nothing has changed. Its text, shown privately, names the cause and the fix."""

    def __init__(self, text: Text) -> None:
        super().__init__(text.message)
        self.text = text

    def __str__(self) -> str:
        return str(self.text)


class UnknownControl(Refusal):
    """A control names something that the bot never offered: its id is damaged, forged or from another channel."""

    def __init__(self) -> None:
        super().__init__(_.lazy("I don't recognise that button. Run the command again."))
