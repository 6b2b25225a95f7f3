"""Babel and gettext are the reference."""

import gettext
import io

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import write_po
from hypothesis import given
from hypothesis import strategies as st

from bot import po
from bot.i18n import LANGUAGES, Domain, Text, speaking
from tools import catalogues


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_text_reads_as_gettext_has_it(code):
    for domain in catalogues.sources():
        catalogue, compiled = catalogues.read(catalogues.po_path(domain, code)), io.BytesIO()
        write_mo(compiled, catalogue)
        reference = gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
        with speaking(code):
            for each in (each for each in catalogue if each.id):
                if each.pluralizable:
                    for n in (0, 1, 2):
                        values = dict.fromkeys(catalogues._placeholders("".join(each.id)), 7) | {"n": n}
                        said = Text(domain, each.id[0], plural=each.id[1], values=values)
                        assert str(said) == reference.ngettext(*each.id, n).format_map(values)
                elif each.context:
                    assert Domain(domain).pgettext(each.context, each.id) == reference.pgettext(each.context, each.id)
                else:
                    assert Domain(domain)(each.id) == str(Text(domain, each.id)) == reference.gettext(each.id)


TEXTS = st.text('a é“"\\\n\t#n', min_size=1, max_size=60)


@given(TEXTS, st.none() | TEXTS, TEXTS, TEXTS, TEXTS)
def test_whatever_babel_writes_is_read_back(message, context, plural, one, many):
    catalogue, written = Catalog("es"), io.BytesIO()
    catalogue.add((message, plural), (one, many), context=context)
    write_po(written, catalogue, width=20)
    wanted = {po.key(message, context): one, po.key(message, context, plural): many}
    assert po.translations(written.getvalue().decode()) == wanted


def test_unfinished_and_obsolete_entries_are_left_out():
    source = """
#, fuzzy, python-brace-format
#| msgid "Sow"
msgctxt "dice"
msgid "Seed"
msgstr "Sembrar"

msgid "Turn"
msgstr ""

#, fuzzy
#~ msgid "Old"
#~ msgstr "Viejo"

#. Not fuzzy.
msgid "Die"
msgstr "Dado"
"""
    assert po.translations(source) == {"Die": "Dado"}
