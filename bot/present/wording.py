"""Signs, capitals and times, written alike on every card."""

from datetime import datetime


def minus(value: int) -> str:
    """With a true minus sign."""
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def capital(text: object) -> str:
    said = str(text)
    return said[:1].upper() + said[1:]


def moment(at: datetime | int, style: str = "R") -> str:
    """A time, or seconds since 1970, that each reader's client shows in their own zone and language."""
    return f"<t:{at if isinstance(at, int) else int(at.timestamp())}:{style}>"
