"""The reference's last part: the tables that are data in the games' code."""

from collections.abc import Iterator

from bot.games.missions.present.turn import house
from bot.games.missions.rules.turn.house import limits_of
from bot.games.skirmish.rules.squads.armoury import ARMOURY, BANDS_CM, Profile
from bot.games.skirmish.rules.squads.units import TRAITS
from bot.games.tactics.rules import cards, names


def _remarks(profile: Profile) -> Iterator[str]:
    if profile.blast_cm:
        yield f"{'indirect ' * profile.indirect}blast of {profile.blast_cm} cm radius"
    if profile.one_use:
        yield "one use"
    yield from (str(TRAITS[trait]) for trait in profile.traits)


def _weapons() -> Iterator[str]:
    yield "## Weapons\n"
    yield (
        "These numbers are ours. The dice are for each range within reach, and the ranges end at "
        f"{' / '.join(map(str, BANDS_CM))} cm. A weapon is known by its usual names, such as Bren, MG42 or 88mm. Any "
        "other has only the dice that you type, and a rifle's shots.\n"
    )
    yield "| Weapon | Reach, cm | Dice | Shots | Also |\n|---|---|---|---|---|"
    for row in sorted(ARMOURY.values(), key=lambda each: str(each.name)):
        profile = row.profile
        fire = (f"{profile.least_cm}–{profile.most_cm}", profile.written_dice, profile.shots)
        cells = (row.name, *(fire if profile.fires else ("", "", "")), ", ".join(_remarks(profile)))
        yield f"| {' | '.join(map(str, cells))} |"
    yield ""


def _solo_cards() -> Iterator[str]:
    yield "## Solo cards\n"
    yield "| Type | The AI's use | Roles |\n|---|---|---|"
    groups: dict[tuple[cards.Type, cards.Stance], list[str]] = {}
    for role, kind in cards.TYPE_OF.items():
        groups.setdefault((kind, cards.STANCE_OF[role]), []).append(str(names.ROLES[role]))
    for (kind, stance), roles in groups.items():
        yield f"| {names.TYPES[kind]} | {str(stance.name).lower() if stance else ''} | {', '.join(roles)} |"
    yield "\n| Type | Effects |\n|---|---|"
    for kind, effects in cards.EFFECTS.items():
        yield f"| {names.TYPES[kind]} | {', '.join(str(names.EFFECTS[each]) for each in effects)} |"
    yield ""


def _house_rules() -> Iterator[str]:
    yield "## House rules\n"
    yield "The [Flames of War rulings](mission-rulings.md) that a table can change. Distances are set in inches.\n"
    yield "| Topic | House rule | Ours | May be |\n|---|---|---|---|"
    for topic, settings in house.TOPICS.values():
        for key, setting in settings.items():
            if setting.choices:
                allowed = " / ".join(map(str, setting.choices))
            else:
                allowed = "Any three scores" if setting.unit == "scores" else "{}–{}".format(*limits_of(key))
            yield f"| {topic} | {setting.name} | {house.value_of(house.USUAL, key)} | {allowed} |"
    yield ""


def game_tables() -> Iterator[str]:
    yield from _weapons()
    yield f"## Attributes\n\nOf a skirmish's units and weapons: {', '.join(map(str, TRAITS.values()))}.\n"
    yield from _solo_cards()
    yield from _house_rules()
