"""Plays a few games and keeps the database and exports, which every later release must still open.

    python -m tools.release_fixture tests/fixtures/release-N

Make one folder for each release, and never make a released one again.
"""

import argparse
import asyncio
import tempfile
from datetime import timedelta
from pathlib import Path

from PIL import Image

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
    "map": """
        /map new size:120x90 picture:{photo}
        /map terrain kind:wood from:G4 to:H6
        /map place piece:Puig at:E5
        /map mark piece:Puig marker:hidden
        /map save name:Bosc
    """,
    "orders": """
        /game new opponent:ben scenario:patrol
        /squad orders
        click Type them
        fill lines="Cole: run B3; Davies: run C3; Baker: watch" then=send
    """,
    "scenario": """
        /solo new mode:board scenario:raid side:allies
        /solo end
    """,
    "battle": """
        /mission create based_on:5
        fill name="Pont del Diable" club_rules="Sense aviació"
        click Map picture
        fill picture={photo}
        /mission setup mission:101 opponent:ben
        /map new terrain:village
        /mission status
        click Seal list
        fill text=List company=t0 waivers=recce,reveal
        /mission force text:"Able: 3; Charlie: 2 tanks"
        as ben
        click Seal list
        fill text=List company=i0 waivers=recce,reveal
        /mission force text:"Rot: 5; Blau: 2 guns; Gelb: 2 tanks; Weiss: 3"
        click Done
        /map place piece:Objective 1 at:48/18
        click Done
        as ana
        /map place piece:Objective 2 at:48/30
        click Done
        as ben
        click Count platoons
        fill in_reserve=Gelb,Weiss in_ambush=Blau
        /map place piece:Rot at:44/5
        click Done
        as ana
        /map place piece:Able at:12/5
        /map place piece:Charlie at:12/12
        click Done
        click Ready to reveal
        click Start the battle
        /map move piece:Charlie to:8 E
        /mission shoot shooter:Charlie shots:4 hit:5 firepower:3 target:Rot
        /game pass note:Et toca photo:{photo}
    """,
    "bot": """
        /game new ai:easy scenario:patrol
        /squad orders
        click Suggest
        click Send
    """,
    "steps": """
        /mission setup mission:5 ready:true opponent:ben
        click Start the turn
        click Make the moves
        /mission bombard shooter:Field Battery at:J7 smoke:true
        click End turn
        as ben
        /mission status
        click Standing orders
        pick Red Grenadiers
        /mission force
        click Save this force
        fill name=Granaders
    """,
    "claim": """
        /mission setup mission:5 ready:true opponent:ben
        click Start the turn
        /mission score winner:attacker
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
    in won
    /solo new mode:board scenario:crossroads side:axis
    /solo correct action:wound square:HQ amount:10
    in league
    /league new name:Hivern rounds:2 sides:Aliats, Eix
    /league join
    /league list text:{sealed}
    as ben
    /league join
    as carl
    /league join
    as dora
    /league join
    as organiser
    /league round mission:101 deadline:in 14 days
    click Publish
    /league result table:1 points:5-2
    /league penalty player:dora points:1 reason:Tard
    as ana
"""


async def _play(chat: Chat, script: str) -> None:
    for line in script.strip().splitlines():
        if refused := [seen.text for seen in await chat.enter(line) if seen.text.startswith("⚠️")]:
            raise SystemExit(f"{line.strip()}\n{refused[0]}")


async def _file(chat: Chat, line: str, suffix: str) -> bytes:
    (data,) = (data for seen in await chat.enter(line) for name, data in seen.files.items() if name.endswith(suffix))
    return data


async def make(folder: Path, scratch: Path) -> None:
    database = str(scratch / "sitrep.db")
    files = {"squad": scratch / "squad.csv", "cards": scratch / "cards.csv", "photo": scratch / "table.jpg"}
    Image.new("RGB", (400, 300), "red").save(files["photo"])
    files["squad"].write_text(SQUAD, "utf-8")
    async with open_club(database) as club:
        chat, tomorrow = Chat(club), f"{club.env.now() + timedelta(days=1):%Y-%m-%d %H:%M}"
        for channel, script in GAMES.items():
            await _play(chat, f"as ana\nin {channel}" + script.format(**files, sealed=SEALED_LIST))
        files["cards"].write_bytes((await _file(chat, "/solo cards", ".csv")).replace(b"Half-track", b"Semieruga"))
        await _play(chat, ELSEWHERE.format(**files, sealed=SEALED_LIST, tomorrow=tomorrow))
        (folder / "club.mission.json").write_bytes(await _file(chat, "/mission export mission:101", ".json"))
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
