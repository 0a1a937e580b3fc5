"""A filter at work on one log. A rewind concerns whoever was in the records that it undid or restored."""

from events.model import Json
from projections.review.filters import Filter
from projections.views.viewer import Viewer
from services.encounters.history import History, LoadedEncounter
from services.runtime.pacing import Pace


class Search:
    def __init__(self, history: History, latest: LoadedEncounter, viewer: Viewer, wanted: Filter) -> None:
        self._history, self._latest, self._viewer, self._wanted = history, latest, viewer, wanted
        self._involves: dict[int, bool] = {}
        """By seq, so that no record is read again however often it is undone and restored."""

    async def passes(self, entry: Json) -> bool:
        if not self._wanted.combatant:
            return self._wanted.passes(entry)
        involved = self._note(entry)
        rewound = {*entry.get("undid", ()), *entry.get("restored", ())}
        return self._wanted.passes(entry) and (involved or await self._any_involves(rewound))

    def _note(self, entry: Json) -> bool:
        involved = self._involves[entry["seq"]] = self._wanted.involves(entry, self._latest.moment.engine)
        return involved

    async def _any_involves(self, seqs: set[int]) -> bool:
        if any(self._involves.get(seq) for seq in seqs):
            return True
        if unread := {seq for seq in seqs if seq not in self._involves}:
            pace, now = Pace(), self._latest.moment.state
            async for folded in self._history.replay(self._latest.encounter, min(unread) - 1, max(unread)):
                if self._note(self._viewer.record(folded, now)) and folded.after.seq in unread:
                    return True
                await pace.rest()
        return False
