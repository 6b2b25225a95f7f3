"""The command tree as Discord would receive it, against the limits that simcord does not check."""

import re
from pathlib import Path

import pytest

from bot.client import Sitrep
from bot.ui.commands import leaves
from bot.ui.controls import ACTIONS
from tests.discord_spec import OPENAPI, violations
from tools import catalogues

ROOT = Path(__file__).parent.parent
SPANISH = {"es-ES", "es-419"}


@pytest.fixture
async def bot():
    bot = Sitrep("unused.db", shard_count=1)
    await bot.load_commands()
    return bot


@pytest.fixture
async def tree(bot):
    return [await each.get_translated_payload(bot.tree, bot.tree.translator) for each in bot.tree.get_commands()]


def walk(nodes, path=""):
    for node in nodes:
        yield f"{path}/{node['name']}", node
        yield from walk(node.get("options", ()), f"{path}/{node['name']}")


def spellings(node, field):
    return [node[field], *node.get(f"{field}_localizations", {}).values()]


def size(node):
    """Discord counts each field at its longest translation."""
    own = sum(max(map(len, spellings(node, field))) for field in ("name", "description"))
    choices = sum(max(map(len, spellings(each, "name"))) + len(str(each["value"])) for each in node.get("choices", ()))
    return own + choices + sum(map(size, node.get("options", ())))


async def test_no_command_is_over_8000_characters(tree):
    assert {each["name"]: size(each) for each in tree if size(each) > 8000} == {}


async def test_names_and_descriptions_fit_in_every_language(tree):
    for path, node in walk(tree):
        assert set(node["name_localizations"]) == set(node["description_localizations"]) == SPANISH, path
        for name in spellings(node, "name"):
            assert re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower(), path
        assert all(1 <= len(text) <= 100 and text != "…" for text in spellings(node, "description")), path
        assert all(1 <= len(name) <= 100 for each in node.get("choices", ()) for name in spellings(each, "name")), path
        assert len(node.get("options", ())) <= 25 and len(node.get("choices", ())) <= 25, path
        assert not (node.get("choices") and node.get("autocomplete")), path


async def test_no_name_clashes_with_a_sibling_in_any_language(tree):
    for path, siblings in [("/", tree), *((path, node.get("options", ())) for path, node in walk(tree))]:
        names = [name for node in siblings for name in set(spellings(node, "name"))]
        assert len(names) == len(set(names)), f"{path}: {sorted(names)}"


async def test_release_1s_commands_keep_their_names_types_and_choices(tree):
    """A line is a command or option, its Spanish name, its type, whether it was required, and its choices."""
    nodes, broken = dict(walk(tree)), []
    for line in (ROOT / "tests/fixtures/commands-release-1.txt").read_text("utf-8").splitlines():
        path, spanish, kind, needed, *choices = line.split()
        node = nodes[path]
        offered = {str(each["value"]) for each in node.get("choices", ())}
        same = (node["name_localizations"]["es-ES"], node["type"]) == (spanish, int(kind))
        if not same or (node.get("required") and needed == "optional") or (offered and set(choices) - offered):
            broken.append(path)
    assert broken == []


async def test_required_options_come_first(tree):
    for path, node in walk(tree):
        required = [each.get("required", False) for each in node.get("options", ())]
        assert required == sorted(required, reverse=True), path


@pytest.mark.skipif(not OPENAPI.exists(), reason="needs Discord's OpenAPI description")
async def test_the_tree_matches_discords_own_schema(tree):
    assert violations("PUT", "/applications/1/commands", tree) == []


async def test_texts_and_manuals_name_only_commands_and_options_that_exist(bot, tree):
    known = {}
    for leaf in leaves(bot.tree):
        node = dict(walk(tree))["/" + leaf.qualified_name.replace(" ", "/")]
        steps = [
            dict(walk(tree))["/" + "/".join(leaf.qualified_name.split()[:n])]
            for n in range(1, len(leaf.qualified_name.split()) + 1)
        ]
        for spell in (lambda each: each["name"], lambda each: each["name_localizations"]["es-ES"]):
            known.setdefault(" ".join(map(spell, steps)), set()).update(map(spell, node.get("options", ())))
            known.setdefault(spell(steps[0]), set())
    texts = [path.read_text("utf-8") for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))]
    for path in catalogues.LOCALE.rglob("*.po"):
        texts += [form for message in catalogues.read(path) for form in catalogues.forms(message.string)]
    wrong = set()
    for name, options in re.findall(r"`/([^\W\d][-\w]*(?: [-\w]+(?![-\w]*:))*)((?: [^`\n]*)?)`", "\n".join(texts)):
        if name not in known or (
            known[name] and not set(re.findall(r"(?<!\S)([^\W\d][-\w]*):", options)) <= known[name]
        ):
            wrong.add(name + options)
    assert wrong == set()


async def test_every_control_in_the_source_has_a_handler(bot):
    source = "\n".join(path.read_text("utf-8") for folder in ("bot", "cogs") for path in (ROOT / folder).rglob("*.py"))
    named = set(re.findall(r'\b(?:Button|Menu|Form)\(\s*(?:_[.\w]*\([^()]*\)|\w+),\s*"([a-z.-]+)"', source))
    assert named and named - ACTIONS.keys() == set()
