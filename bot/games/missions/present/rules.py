"""Special rules as cards."""

from collections.abc import Iterable

from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.special import RULES, SpecialRule, page
from bot.i18n import Domain, Text
from bot.markup import plain_lines
from bot.matching import fold
from bot.present.card import Card, Field, Menu, Option, Tone
from bot.present.paging import menus_for

_ = Domain("missions")


def bullets(lines: Iterable[object]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def our_rulings(rulings: Iterable[Text | None]) -> str:
    """A footnote for each point that we, and not the pack, decided."""
    return "\n".join(_("Our ruling: {ruling}", ruling=ruling) for ruling in dict.fromkeys(rulings) if ruling)


def club_fields(mission: Mission) -> list[Field]:
    words = mission.club.design.club_rules if mission.club else ""
    return [Field("📌 " + _("Club rules"), plain_lines(words))] if words else []


def _sources(rule: SpecialRule) -> str:
    return " · ".join(str(page(each.book, each.pages) if each.pages else each.book) for each in rule.sources)


def rule_field(rule: SpecialRule) -> Field:
    return Field(str(rule.name), f"{bullets(rule.points)}\n📖 {_sources(rule)}")


def rule_menus(rules: Iterable[SpecialRule], code: str) -> list[Menu]:
    options = [Option(str(rule.name), rule.key) for rule in dict.fromkeys(rules)]
    return menus_for(_("Related rules"), "mission.pick-rule", options, (code,))


def rule_card(rule: SpecialRule, code: str = "") -> Card:
    """A special rule in full. If `code` names a language, its menu answers in that one, not the reader's."""
    users = [f"{mission.number} {mission.name}" for mission in MISSIONS.values() if mission.uses(rule.key)]
    english = rule.name.said_in("en")
    return Card(
        str(rule.name) if str(rule.name) == english else f"{rule.name} ({english})",
        rule_field(rule).text,
        Tone.INFO,
        [Field(_("Used in"), " · ".join(users))] if users else [],
        footer=our_rulings([rule.ruling]),
        rows=rule_menus((RULES[key] for key in rule.related), code),
    )


def index_card() -> Card:
    ordered = sorted(RULES.values(), key=lambda rule: fold(str(rule.name)))
    menus = menus_for("", "mission.pick-rule", [Option(str(rule.name), rule.key) for rule in ordered], ("",))
    return Card(_("Special rules"), " · ".join(str(rule.name) for rule in ordered), Tone.INFO, rows=menus)
