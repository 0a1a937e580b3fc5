"""JSON that every reader takes for one line."""

# JSON leaves these as they are, but many readers, httpx among them, would take one in a note for the end of a line.
_LINE_BREAKS = {chr(code).encode(): b"\\u%04x" % code for code in (0x85, 0x2028, 0x2029)}


def one_line(json: bytes) -> bytes:
    if not json.isascii():
        for character, escape in _LINE_BREAKS.items():
            json = json.replace(character, escape)
    return json
