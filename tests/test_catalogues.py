import shutil
from fractions import Fraction

import pytest

from bot.i18n import Listed, percent, speaking
from tools import catalogues


def test_every_catalogue_is_complete_and_current():
    domains = catalogues.sources()
    assert {path.stem for path in catalogues.LOCALE.rglob("*.po*")} == set(domains)
    assert [problem for domain in domains for problem in catalogues.problems(domain)] == []


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('msgstr "Semilla"', 'msgstr ""', "missing: Seed"),
        ('msgid "Seed"', '#, fuzzy\nmsgid "Seed"', "fuzzy: Seed"),
        ('msgid "Seed"', 'msgid "Seeds"', "stale: Seeds"),
        ('msgstr "Semilla"', 'msgstr "Semilla {n}"', "placeholders differ: Seed"),
    ],
)
def test_a_damaged_catalogue_is_caught(tmp_path, old, new, complaint):
    shutil.copytree(catalogues.LOCALE, tmp_path, dirs_exist_ok=True)
    path = catalogues.po_path("messages", "es", tmp_path)
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    assert f"es/messages.po: {complaint}" in list(catalogues.problems("messages", tmp_path))


def test_every_text_calls_a_button_by_its_label():
    assert list(catalogues.misnamed_buttons(catalogues.sources())) == []


@pytest.mark.parametrize(
    ("code", "domain", "old", "new", "complaint"),
    [
        ("es", "lobby", "**Pujar 0**", "**Apostar 0**", "does not call Bid 0 by its label"),
        ("ca", "profiles", 'msgstr "Perfils"', 'msgstr "Fitxes"', "does not call Profiles by its label"),
        ("en", "lobby", "**Bid 0**", "**Offer 0**", "no button is labelled Offer 0"),
    ],
)
def test_a_misnamed_button_is_caught(tmp_path, code, domain, old, new, complaint):
    shutil.copytree(catalogues.LOCALE / code, tmp_path / code)
    path = catalogues.po_path(domain, code, tmp_path)
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    found = {problem.rsplit(": ", 1)[0] for problem in catalogues.misnamed_buttons([domain], tmp_path)}
    assert found == {f"{code}/{domain}.po: {complaint}"}


@pytest.mark.parametrize(
    ("code", "chance", "shown"),
    [
        ("en", Fraction(29, 36), "80.6%"),
        ("es", Fraction(7, 12), "58,3\xa0%"),
        ("ca", Fraction(1, 16), "6,3\xa0%"),
        ("en", Fraction(1, 46656), "<0.1%"),
        ("en", Fraction(46655, 46656), ">99.9%"),
        ("en", Fraction(0), "0.0%"),
        ("en", Fraction(1), "100.0%"),
    ],
)
def test_percentages(code, chance, shown):
    with speaking(code):
        assert percent(chance) == shown


@pytest.mark.parametrize(("code", "shown"), [("en", "a, b and c"), ("es", "a, b y c"), ("ca", "a, b i c")])
def test_lists(code, shown):
    with speaking(code):
        assert str(Listed("abc")) == shown
