"""The settings, as players read them."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.i18n import LANGUAGE_NAMES, Domain, Language, Text
from bot.play.game import Game
from bot.play.settings import DEFAULT_REMINDER_HOURS, Settings
from bot.present.card import Button, Card, Field, Menu, Option, Tone
from bot.present.hashes import with_fingerprint
from bot.present.rulings import all_rulings_button
from bot.store.preferences import Scope

_ = Domain("messages")


@dataclass(frozen=True)
class HouseRule:
    name: Text
    on: Text
    off: Text


HOUSE_RULES = {
    "strategy-high": HouseRule(
        _.lazy("Strategy roll on 11 or more"),
        _.lazy("The strategy roll passes on 11 or more (house rule)."),
        _.lazy("The strategy roll passes on 11 or less, as printed."),
    )
}
REROLL_MODES = {"auto": _.lazy("Automatic re-rolls"), "ask": _.lazy("Ask before each re-roll")}
_REMINDER_CHOICES = (0, 12, 24, 48, 72, 168)


def rerolls_line(mode: str) -> str:
    if mode == "ask":
        return _("Whoever has a re-roll picks the die, or keeps the roll.")
    return _("I spend re-rolls as a sensible player would, and show each one.")


def reminders_line(hours: int) -> str:
    if not hours:
        return _("Nobody is reminded that it is their turn.")
    return _.ngettext(
        "Whoever is awaited gets a reminder after {n} hour.",
        "Whoever is awaited gets a reminder after {n} hours.",
        hours,
    )


def house_rule_line(key: str, enabled: bool) -> str:
    return str(HOUSE_RULES[key].on if enabled else HOUSE_RULES[key].off)


def language_line(code: Language | None, scope: Scope) -> str:
    if code is None:
        return _("No language is set here any more: `/settings show` says which one applies.")
    if scope == "user":
        return _(
            "I'll talk to you in {language}. Public replies follow the channel's language, if it has one.",
            language=_named(code),
        )
    return _("Public replies are now in {language}.", language=_named(code))


def _named(code: Language) -> str:
    return {"es": _("Spanish"), "ca": _("Catalan"), "en": _("English")}[code]


def only_me_button(code: Language, before: str, author: int) -> Button:
    return Button(_("Only for me"), "settings.only-me", (code, before, author), "primary")


def language_restored_card() -> Card:
    return Card(content="⚙️ " + _("This channel's language is back to what it was."))


def changed_card(line: str, scope: Scope, offers: Sequence[Button] = ()) -> Card:
    title = {
        "user": _("Your setting is saved"),
        "channel": _("Set for this channel"),
        "server": _("Set for this server"),
    }
    return Card("⚙️ " + title[scope], line, Tone.INFO, rows=[[*offers, Button(_("All settings"), "settings.show")]])


def _sourced(name: str, line: str, scope: Scope | None) -> Field:
    source = {"channel": _("this channel"), "server": _("this server"), "user": _("yours"), None: _("default")}[scope]
    return Field(f"{name} · {source}", line)


def settings_card(settings: Settings, game: Game) -> Card:
    rerolls, hours = settings.here("rerolls", "auto"), settings.here("reminders", DEFAULT_REMINDER_HOURS)
    own: Scope | None = "user" if "language" in settings.user else None
    local = settings.set_by("language")
    fields = [
        _sourced(_("Public replies"), LANGUAGE_NAMES[settings.language(private=False)], local or own),
        _sourced(_("Private replies"), LANGUAGE_NAMES[settings.language(private=True)], own or local),
        _sourced(_("Re-rolls"), rerolls_line(rerolls), settings.set_by("rerolls")),
        _sourced(_("Reminders"), reminders_line(hours), settings.set_by("reminders")),
        *(
            _sourced(
                _("House rule"), house_rule_line(key, settings.house_rule(key)), settings.set_by(f"house-rule.{key}")
            )
            for key in HOUSE_RULES
        ),
    ]
    languages = [Option(name, code) for code, name in LANGUAGE_NAMES.items()]
    modes = [Option(str(name), mode) for mode, name in REROLL_MODES.items()]
    waits = [
        Option(_.ngettext("After {n} hour", "After {n} hours", each) if each else _("No reminders"), str(each))
        for each in _REMINDER_CHOICES
    ]
    rules = [
        Option(house_rule_line(key, not settings.house_rule(key)), f"{key}={int(not settings.house_rule(key))}")
        for key in HOUSE_RULES
    ]
    card = Card(
        "⚙️ " + _("Settings here"),
        _("The menus change this channel's settings."),
        Tone.INFO,
        fields,
        rows=[
            Menu(_("Language"), "settings.pick", languages, ("language",)),
            Menu(_("Re-rolls"), "settings.pick", modes, ("rerolls",)),
            Menu(_("Reminders"), "settings.pick", waits, ("reminders",)),
            Menu(_("House rule"), "settings.pick", rules, ("house-rule",)),
            [all_rulings_button()],
        ],
    )
    return with_fingerprint(card, game)
