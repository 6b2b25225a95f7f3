"""The standard library's gettext is the reference."""

import gettext
import io

import pytest
from babel.messages.mofile import write_mo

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
