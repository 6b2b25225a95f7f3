import re
from collections import Counter
from pathlib import Path

from tools.reference import PAGE, reference

ROOT = Path(__file__).parent.parent
PAGES = sorted((ROOT / "docs").glob("*.md"))


def prose(text: str) -> str:
    return re.sub(r"(?ms)^```.*?^```", "", text)


def anchors(text: str) -> set[str]:
    """As GitHub makes them: a heading in lower case, without punctuation, and numbered if it is repeated."""
    found, seen = set(re.findall(r'<a (?:id|name)="([^"]+)"', text)), Counter()
    for heading in re.findall(r"(?m)^#{1,6} +(.+?) *$", prose(text)):
        slug = re.sub(r"[^\w\- ]", "", re.sub(r"\]\([^)]*\)", "", heading).lower()).replace(" ", "-")
        found.add(f"{slug}-{seen[slug]}" if seen[slug] else slug)
        seen[slug] += 1
    return found


def broken_links(page: Path) -> list[str]:
    broken = []
    for link in re.findall(r'(?:\]\(|<img src=")(?!https?:)([^)"]+)', prose(page.read_text("utf-8"))):
        name, _hash, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target.read_text("utf-8"))):
            broken.append(f"{page.name}: {link}")
    return broken


async def test_the_command_reference_is_current():
    assert PAGE.read_text("utf-8") == await reference(), "run: python -m tools.reference"


def test_every_link_leads_to_a_file_and_a_heading_that_exist():
    assert [link for page in (*ROOT.glob("*.md"), *PAGES) for link in broken_links(page)] == []


def test_a_missing_file_picture_or_heading_is_noticed(tmp_path):
    (tmp_path / "other.md").write_text(
        '# Què és `/play`?\n## Twice\n## Twice\n<a id="set"></a>\n```\n# code\n```', "utf-8"
    )
    good = ["other.md", "other.md#què-és-play", "other.md#twice-1", "other.md#set", "#here", "https://example.com#x"]
    bad = ["gone.md", "other.md#twice-2", "other.md#code", "#twice"]
    page = tmp_path / "page.md"
    page.write_text("# Here\n" + " ".join(f"[a]({link})" for link in good + bad) + '<img src="gone.png">', "utf-8")
    assert broken_links(page) == [f"page.md: {link}" for link in (*bad, "gone.png")]


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in PAGES if f"docs/{page.name}" not in readme] == []
