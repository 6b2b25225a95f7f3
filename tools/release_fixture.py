"""Plays a few games and keeps the database and exports, which every later release must still open.

    python -m tools.release_fixture tests/fixtures/release-2

Make one folder for each release, and never make a released one again.
"""

import argparse
import asyncio
import tempfile
from datetime import timedelta
from pathlib import Path

from bot.demo.chat import Chat
from bot.demo.club import open_club
from bot.store.backup import back_up

SQUAD = "name,tv,weapon\nSergent,5,+2\nTirador,4,+2\nCamàlic,4,+1\n"
SEALED_LIST = "2 Shermans i un canó"

GAMES = {
    "free": """
        /roll morale tv:4 mods:experienced label:Sergent
        /roll dice expression:6d6 4+
        /roll nerves tv:3 dice:2 5
    """,
    "skirmish": """
        /game new
        /squad import file:{squad}
        /squad save name:Patrulla
        as ben
        /game join
        /squad add name:Rifleman tv:4
        /squad add name:Corporal tv:5
        /squad add name:Gunner tv:4
        as ana
        /roll hit unit:Sergent enemy:Rifleman dice:3 3 4
        /roll courage unit:Tirador
        /game pass
    """,
    "solo": """
        /solo new mode:table side:allies
        /solo bid amount:1
        /solo turn situation:normal
    """,
    "board": """
        /solo new mode:board side:axis
        /solo bid amount:0
        /solo end
    """,
    "mission": """
        /mission setup mission:1 opponent:ben
        /roll dice expression:d6
        /mission seal text:{sealed}
    """,
}
"""The lines played in each channel."""

ELSEWHERE = """
    in ended
    /roll morale tv:4
    /roll dice expression:3d6
    /game end
    in notices
    /solo cards file:{cards}
    /mission post mission:3 when:"{tomorrow}" timezone:UTC title:Jornada 1
    /settings reminders hours:72 scope:server
    /settings house-rule rule:strategy-high enabled:true scope:server
    in catalan
    /settings language language:ca
"""


async def _play(chat: Chat, script: str) -> None:
    for line in script.strip().splitlines():
        if refused := [seen.text for seen in await chat.enter(line) if seen.text.startswith("⚠️")]:
            raise SystemExit(f"{line.strip()}\n{refused[0]}")


async def _file(chat: Chat, line: str, suffix: str) -> bytes:
    (data,) = (data for seen in await chat.enter(line) for name, data in seen.files.items() if name.endswith(suffix))
    return data


async def make(folder: Path, scratch: Path) -> None:
    database, files = str(scratch / "sitrep.db"), {"squad": scratch / "squad.csv", "cards": scratch / "cards.csv"}
    files["squad"].write_text(SQUAD, "utf-8")
    async with open_club(database) as club:
        chat, tomorrow = Chat(club), f"{club.env.now() + timedelta(days=1):%Y-%m-%d %H:%M}"
        for channel, script in GAMES.items():
            await _play(chat, f"in {channel}" + script.format(**files, sealed=SEALED_LIST))
        files["cards"].write_bytes((await _file(chat, "/solo cards", ".csv")).replace(b"Half-track", b"Semieruga"))
        await _play(chat, ELSEWHERE.format(**files, tomorrow=tomorrow))
        for channel in (*GAMES, "ended"):
            await chat.enter(f"in {channel}")
            (folder / f"{channel}.json").write_bytes(await _file(chat, "/game export", ".json"))
    await back_up(database, folder / "sitrep.db")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    target = parser.parse_args().folder
    target.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(make(target, Path(temporary)))
