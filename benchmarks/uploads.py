"""Files that are small to send and costly to read, and ordinary ones to set beside them."""

import gzip
import io
from dataclasses import replace
from functools import reduce
from random import Random
from typing import Any

from openpyxl import Workbook
from PIL import Image

from bot.play import archive
from bot.play.game import chained

SQUAD = b"Name;TV;Weapons\nSergeant;4;MP40 2d6/1d6\nRifleman x7;3;Kar98k 2d6\n"


def picture(form: str, size: tuple[int, int], mode: str = "RGB", **options: Any) -> bytes:
    Image.new(mode, size, "olive").save(out := io.BytesIO(), form, **options)
    return out.getvalue()


def phone_photo() -> bytes:
    """50 megapixels of grain, in just under the 20 MB that a photo may have."""
    grain = Image.frombytes("RGB", (1020, 765), Random(1944).randbytes(1020 * 765 * 3))
    grain.resize((8160, 6120), Image.Resampling.BILINEAR).save(out := io.BytesIO(), "JPEG", quality=85)
    return out.getvalue().ljust(20 * 2**20 - 1, b"\0")


def long_workbook(rows: int) -> bytes:
    book = Workbook()
    book.worksheets[0].append(["Name", "TV", "Weapons", "Attributes"])
    for number in range(rows):
        book.worksheets[0].append([f"Rifleman {number}", 3, "Kar98k 2d6", "veteran"])
    book.save(out := io.BytesIO())
    return out.getvalue()


def stretched_game(exported: bytes, entries: int, note: str = "") -> bytes:
    """From the export of one roll to a compressed file of that many, each with this note, whose digest is valid."""
    game = archive.read(exported)
    (roll,) = game.events
    data = {**roll.data, "note": note} if note else roll.data
    events = [
        replace(roll, seq=n + 1, counter=n * len(roll.dice), interaction_id=roll.interaction_id + n, data=data)
        for n in range(entries)
    ]
    own = game.own.model_copy(update={"last": entries, "digest": reduce(chained, events, "")})
    head = game.head.model_copy(update={"stretches": (own,)})
    return gzip.compress(archive.write(archive.Archive(head, game.state, events)), 6)
