"""Reading a stream in pages that are bounded by bytes, since one record can be a thousand times the size of another."""

import asyncio
from collections.abc import AsyncIterator

from services.runtime.tasks import stop_tasks
from services.store.database import Arg, Database, Script

PAGE_BYTES = 2**18
"""A page ends with the entry that takes it past this."""

_PAGE = Script("""
local start, last, rows, room = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
local page = {}
while #page < rows and room > 0 do
  local entry = redis.call('XRANGE', KEYS[1], start, last, 'COUNT', 1)[1]
  if not entry then break end
  page[#page + 1] = {entry[1], unpack(entry[2])}
  for _, part in ipairs(entry[2]) do room = room - #part end
  start = '(' .. entry[1]
end
return page
""")


async def pages(db: Database, key: str, start: Arg, last: bytes, rows: int) -> AsyncIterator[list[list[bytes]]]:
    """The entries from `start` to `last`, at most `rows` at a time. Each is its id, then its fields and values."""
    page = await db.run(_PAGE, [key], start, last, rows, PAGE_BYTES)
    while page and page[-1][0] != last:
        # Redis makes the next page while the caller works on this one.
        coming = asyncio.create_task(db.run(_PAGE, [key], b"(" + page[-1][0], last, rows, PAGE_BYTES))
        try:
            yield page
            page = await coming
        finally:
            await stop_tasks([coming])
    if page:
        yield page
