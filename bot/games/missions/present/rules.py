"""Special rules as cards."""

from collections.abc import Iterable

from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.special import RULES, SpecialRule, page
from bot.i18n import Domain, Text
from bot.matching import fold
from bot.present.card import MENU_SIZE, Card, Field, Menu, Option, Tone

_ = Domain("missions")


def bullets(lines: Iterable[object]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def our_rulings(rulings: Iterable[Text | None]) -> str:
    """A footnote for each point that we, and not the pack, decided."""
    return "\n".join(_("Our ruling: {ruling}", ruling=ruling) for ruling in dict.fromkeys(rulings) if ruling)


def _sources(rule: SpecialRule) -> str:
    return " · ".join(str(page(each.book, each.pages) if each.pages else each.book) for each in rule.sources)


def rule_field(rule: SpecialRule) -> Field:
    return Field(str(rule.name), f"{bullets(rule.points)}\n📖 {_sources(rule)}")


def rule_menu(rules: Iterable[SpecialRule], code: str) -> Menu:
    options = [Option(str(rule.name), rule.key) for rule in dict.fromkeys(rules)]
    return Menu(_("Related rules"), "mission.pick-rule", options[:MENU_SIZE], (code,))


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
        rows=[rule_menu((RULES[key] for key in rule.related), code)],
    )


def index_card() -> Card:
    ordered = sorted(RULES.values(), key=lambda rule: fold(str(rule.name)))
    pages = [ordered[start : start + MENU_SIZE] for start in range(0, len(ordered), MENU_SIZE)]
    menus = [
        Menu(
            f"{rules[0].name} … {rules[-1].name}",
            "mission.pick-rule",
            [Option(str(rule.name), rule.key) for rule in rules],
            ("", number),
        )
        for number, rules in enumerate(pages)
    ]
    return Card(_("Special rules"), " · ".join(str(rule.name) for rule in ordered), Tone.INFO, rows=menus)
