"""Zstandard, set so that what a document repeats is stored once, however far apart the copies are."""

import zstandard

_LEVEL = 3
_LONG = 1_000_000  # bytes; shorter documents lie within the level's own window
_LONGEST_WINDOW_LOG = 27  # the most that every decoder accepts


def compress(data: bytes) -> bytes:
    far = {"enable_ldm": True, "window_log": _LONGEST_WINDOW_LOG} if len(data) > _LONG else {}
    parameters = zstandard.ZstdCompressionParameters.from_level(
        _LEVEL, source_size=len(data), write_checksum=True, **far
    )
    # A copy, since the library's own bytes keep all the room that it had set aside for them.
    return bytes(memoryview(zstandard.ZstdCompressor(compression_params=parameters).compress(data)))


def decompress(data: bytes | memoryview) -> bytes:
    return zstandard.decompress(data)
