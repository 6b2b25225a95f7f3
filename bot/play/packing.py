"""Writing a file for Discord piece by piece, so that only what will be sent is in memory."""

import gzip
import io
from collections.abc import Iterable


def packed_pieces(name: str, pieces: Iterable[bytes], most: int) -> tuple[str, bytes]:
    """A file's name and contents, compressed once they pass `most` bytes. If that does too, they stop just past it."""
    pieces, plain, small = iter(pieces), io.BytesIO(), io.BytesIO()
    for piece in pieces:
        plain.write(piece)
        if plain.tell() > most:
            break
    else:
        return name, plain.getvalue()
    with gzip.GzipFile(fileobj=small, mode="wb", compresslevel=6, mtime=0) as packing:
        packing.write(plain.getvalue())
        plain.close()
        for piece in pieces:
            packing.write(piece)
            if small.tell() > most:
                break
    return f"{name}.gz", small.getvalue()
