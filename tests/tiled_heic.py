"""A HEIC file as iPhones write it: a grid of tiles, and a turn. Pillow's plugin writes neither."""

import io
import struct

import PIL.Image


def box(kind, *parts):
    return struct.pack(">I", 8 + sum(map(len, parts))) + kind + b"".join(parts)


def tiled_heic(tiles_rgb):
    """Square tiles, side by side, to be shown turned a quarter clockwise."""
    encoded = []
    for tile in tiles_rgb:
        PIL.Image.fromarray(tile).save(file := io.BytesIO(), "HEIF")
        content = file.getvalue()
        encoded.append(content[content.index(b"mdat") + 4 :])
    start = content.index(b"hvcC") - 4
    codec = content[start : start + int.from_bytes(content[start : start + 4])]
    side, count, plain = len(tile), len(tiles_rgb), bytes(4)
    items = [struct.pack(">4B2H", 0, 0, 0, count - 1, side * count, side), *encoded]
    tiles = range(2, count + 2)

    def head(offset):
        entries = [
            box(b"infe", struct.pack(">B2xBHH", 2, i > 1, i, 0), b"hvc1\0" if i > 1 else b"grid\0")
            for i in (1, *tiles)
        ]
        places = [
            struct.pack(">3H2I", n + 1, 0, 1, offset + sum(map(len, items[:n])), len(item))
            for n, item in enumerate(items)
        ]
        sizes = [box(b"ispe", plain, struct.pack(">2I", w, side)) for w in (side, side * count)]
        owners = [
            struct.pack(">H3B", i, 2, *((0x81, 2) if i > 1 else (3, 0x84))) for i in (1, *tiles)
        ]
        properties = box(b"ipco", codec, *sizes, box(b"irot", b"\3"))
        return box(b"ftyp", b"heic", plain, b"mif1heic") + box(
            b"meta",
            plain,
            box(b"hdlr", plain * 2, b"pict", bytes(13)),
            box(b"pitm", plain, b"\0\1"),
            box(b"iloc", plain, b"\x44\0", len(items).to_bytes(2), *places),
            box(b"iinf", plain, len(items).to_bytes(2), *entries),
            box(b"iref", plain, box(b"dimg", struct.pack(f">{count + 2}H", 1, count, *tiles))),
            box(b"iprp", properties, box(b"ipma", plain, len(items).to_bytes(4), *owners)),
        )

    return head(len(head(0)) + 8) + box(b"mdat", *items)
