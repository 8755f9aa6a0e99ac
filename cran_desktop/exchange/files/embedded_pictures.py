"""Pictures in base 64 inside a JSON file, which are kept from the parser: it would copy each of them several times."""

import binascii
import re

from pydantic_core import from_json

from cran_desktop.rules.core.errors import Refusal

_SHORTEST = 4096  # A shorter text is left where it is.


class EmbeddedPictures:
    """A JSON file in two parts: the long texts under one key, and the `rest`, which has a mark in the place of each.

    The search ends once the rest is longer than `limit`.
    """

    def __init__(self, content: bytes = b"", key: str = "", limit: int = 0) -> None:
        opening = re.compile(rb'"%b"\s*+:\s*+"(?=[^"]{%d})' % (key.encode(), _SHORTEST))
        whole = memoryview(content)
        self._texts: dict[str, memoryview] = {}
        kept: list[bytes | memoryview] = []
        at = 0
        room = limit
        while found := opening.search(content, at, at + room + _SHORTEST):
            end = content.find(b'"', found.end())
            end = len(content) if end < 0 else end
            number = len(self._texts)
            self._texts[f"\0{number}"] = whole[found.end() : end]
            kept += [whole[at : found.end()], rb"\u0000%d" % number]
            room -= found.end() - at
            at = end
        self.rest = b"".join([*kept, content[at : at + limit + 1]])

    def decoded_size(self, text: str) -> int:
        """How many bytes `decoded` will give for plain base 64, or up to two fewer."""
        return len(self._texts.get(text, text)) * 3 // 4 - 2

    def decoded(self, text: str) -> bytes:
        """The picture that a parsed text stands for, be that a mark or base 64 itself. Raises Refusal."""
        try:
            written = self._texts.get(text, text)
            try:
                return binascii.a2b_base64(written, strict_mode=True)
            except binascii.Error:
                return _untidy(written)
        except ValueError:
            raise Refusal("The picture is damaged: it is not base 64.") from None


def _untidy(written: str | memoryview) -> bytes:
    """Base 64 with JSON's escapes or line breaks in it, or as a web page's `data:` address."""
    text = written if isinstance(written, str) else from_json(b'"%b"' % bytes(written), cache_strings=False)
    return binascii.a2b_base64(text[text.find(",", 0, 100) + 1 :])
