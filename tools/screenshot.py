"""Plays console lines on a new simulated server and saves a picture of the demo's page.

    python -m tools.screenshot docs/demo.png "/roll morale tv:4" "click Roll again"

It needs the extra `screenshot`, and Chromium: on the PATH, or from `playwright install chromium`.
"""

import argparse
import asyncio
import shutil
import sys
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import Browser, Page, async_playwright

from bot.demo.browser import open_page, prepare
from bot.demo.chat import BadLine, Chat
from bot.demo.club import open_club

DESKTOP, PHONE = 820, 390
_LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
_SPARE_HEIGHT = """() => {
    const frame = document.getElementById("channel-timeline"), style = getComputedStyle(frame);
    const padding = parseFloat(style.paddingTop) + parseFloat(style.paddingBottom);
    return Math.floor(frame.clientHeight - padding - document.getElementById("channel-message-list").scrollHeight);
}"""


async def drawn(tab: Page) -> None:
    await tab.wait_for_timeout(400)
    await tab.wait_for_function("() => window.simcordPreview?.ready")


@asynccontextmanager
async def open_browser() -> AsyncIterator[Browser]:
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[_LOOPBACK_ONLY])
        yield chromium
        await chromium.close()


@asynccontextmanager
async def open_tab(url: str, width: int, height: int, scale: float = 1) -> AsyncIterator[Page]:
    async with open_browser() as chromium:
        tab = await chromium.new_page(viewport={"width": width, "height": height}, device_scale_factor=scale)
        await tab.goto(url)
        await drawn(tab)
        yield tab


async def shoot(file: Path, lines: Sequence[str], width: int, height: int | None, scale: float, toolbar: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with open_club(str(Path(folder, "sitrep.db"))) as club:
            await prepare(club)
            chat = Chat(club)
            for line in lines:
                await chat.enter(line)
            async with (
                open_page(club, chat.place, chat.user) as page,
                open_tab(page.url, width, height or 400, scale) as tab,
            ):
                if height is None:
                    spare = await tab.evaluate(_SPARE_HEIGHT)
                    await tab.set_viewport_size({"width": width, "height": 400 - spare + 8})
                    await drawn(tab)
                await tab.locator("body" if toolbar else "#preview-app").screenshot(path=file)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path, help="the PNG to write")
    parser.add_argument("lines", nargs="*", help="default: standard input; the last user and channel are shown")
    parser.add_argument("--width", type=int, default=DESKTOP)
    parser.add_argument("--phone", dest="width", action="store_const", const=PHONE, help=f"--width {PHONE}")
    parser.add_argument("--height", type=int, help="show only the newest messages that fit (default: all)")
    parser.add_argument("--scale", type=float, default=1, help="2 for sharp text on dense screens")
    parser.add_argument("--toolbar", action="store_true", help="include the page's own toolbar")
    given = parser.parse_intermixed_args()
    lines = given.lines or sys.stdin.read().splitlines()
    try:
        asyncio.run(shoot(given.file, lines, given.width, given.height, given.scale, given.toolbar))
    except BadLine as bad:
        print(bad, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
