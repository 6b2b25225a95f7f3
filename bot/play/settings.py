"""The settings that apply to a user in a channel, and the language to answer in."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from bot.i18n import Language
from bot.store.preferences import Owner, Preferences, Scope, Values

DEFAULT_REMINDER_HOURS = 48
MAX_REMINDER_HOURS = 720

_CLIENT_LANGUAGE = "client-language"


@dataclass(frozen=True, slots=True)
class Settings:
    user: Values
    place: tuple[tuple[Scope, Values], ...] = ()
    """The channel's, then a thread's parent channel's, then the server's."""
    client_language: Language = "en"

    @classmethod
    async def load(
        cls,
        preferences: Preferences,
        *,
        user_id: int | None = None,
        channel_id: int | None = None,
        parent_id: int | None = None,
        guild_id: int | None = None,
        client_language: Language = "en",
    ) -> "Settings":
        wanted: tuple[tuple[Scope, int | None], ...] = (
            ("channel", channel_id),
            ("channel", parent_id),
            ("server", guild_id),
            ("user", user_id),
        )
        owners: list[Owner] = [(scope, owner_id) for scope, owner_id in wanted if owner_id]
        found = [(owner[0], values) for owner, values in zip(owners, await preferences.of(*owners), strict=True)]
        user = found.pop()[1] if user_id else {}
        return cls(user, tuple(found), client_language)

    @classmethod
    def known(
        cls, preferences: Preferences, *, user_id: int, channel_id: int, guild_id: int, client_language: Language
    ) -> "Settings":
        """The settings that are cached, for when the database cannot be asked."""
        owners: tuple[Owner, ...] = (("channel", channel_id), ("server", guild_id))
        place = tuple((owner[0], preferences.known(owner)) for owner in owners)
        return cls(preferences.known(("user", user_id)), place, client_language)

    def here(self, key: str, default: Any = None) -> Any:
        """The nearest setting of the channel or server."""
        for _scope, values in self.place:
            if key in values:
                return values[key]
        return default

    def set_by(self, key: str) -> Scope | None:
        return next((scope for scope, values in self.place if key in values), None)

    def house_rule(self, key: str) -> bool:
        return bool(self.here(f"house-rule.{key}"))

    def language(self, *, private: bool) -> Language:
        own, local = self.user.get("language"), self.here("language")
        return ((own or local) if private else (local or own)) or self.client_language


async def remember_client_language(preferences: Preferences, user_id: int, settings: Settings) -> None:
    """Discord tells a client's language only in an interaction, and a call or a reminder is not the user's own."""
    if settings.user.get(_CLIENT_LANGUAGE) != settings.client_language:
        await preferences.set(("user", user_id), _CLIENT_LANGUAGE, settings.client_language)


async def last_client_language(preferences: Preferences, user_ids: Iterable[int]) -> Language | None:
    """That of the first of these users for whom one was remembered."""
    stored = await preferences.of(*(("user", user_id) for user_id in user_ids))
    return next((values[_CLIENT_LANGUAGE] for values in stored if _CLIENT_LANGUAGE in values), None)


async def languages_of(preferences: Preferences, user_ids: Iterable[int], place: Settings) -> set[Language]:
    """The languages that these users read privately in a place. A user of whom nothing is known adds none."""
    stored = await preferences.of(*(("user", user_id) for user_id in user_ids))
    read = (values.get("language") or place.here("language") or values.get(_CLIENT_LANGUAGE) for values in stored)
    return set(filter(None, read))
