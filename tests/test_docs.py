import re
from pathlib import Path

from tools.reference import PAGE, reference

ROOT = Path(__file__).parent.parent


async def test_the_command_reference_is_current():
    assert PAGE.read_text("utf-8") == await reference(), "run: python -m tools.reference"


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    pages = list((ROOT / "docs").glob("*.md"))
    for page in (*ROOT.glob("*.md"), *pages):
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in pages if f"docs/{page.name}" not in readme] == []
