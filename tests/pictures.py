"""Portraits for tests, in base 64 as files hold them."""

import struct
import zlib
from base64 import b64encode


def png(claimed_side=1):
    """One grey pixel, whatever its header claims."""

    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = struct.pack(">IIBBBBB", claimed_side, claimed_side, 8, 0, 0, 0, 0)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(b"\0\x80")) + chunk(b"IEND", b"")
    return b64encode(b"\x89PNG\r\n\x1a\n" + chunks).decode()
