"""The next fight of a campaign: who goes on to it, and whether they still left the last one so."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

from events.model import Json
from events.sequels import Sequel
from projections.audit.campaign import entered_and_due
from projections.views.comparison import Difference, differences, in_words
from rules.refusals import Malformed, Refusal
from rules.sequels import read_sequel
from services.access.callers import Caller
from services.access.seating import Seating
from services.encounters import new_record
from services.encounters.from_saved import filled_in
from services.encounters.history import History, LoadedEncounter
from services.encounters.referee import NewEncounter, Referee, WriteResult, with_current_seq
from services.runtime.pacing import aside
from services.runtime.problems import Problem
from services.store import keys
from services.store.campaigns import Campaigns
from services.store.outbox import Outboxes
from services.store.receipts import IdempotencyKey
from services.store.webhooks import Webhooks

MAX_FIGHTS = 1000


class Drift(NamedTuple):
    combatants: dict[str, dict[str, Difference]]
    lines: list[str]


@dataclass(frozen=True)
class Sequels:
    referee: Referee
    seating: Seating
    campaigns: Campaigns
    webhooks: Webhooks
    outboxes: Outboxes

    async def begin(
        self, caller: Caller, earlier: LoadedEncounter, declared: Json, idempotency: IdempotencyKey
    ) -> WriteResult:
        encounter, moment = earlier.encounter, earlier.moment

        async def prepare(id: str) -> NewEncounter:
            if len(await self.campaigns.fights(encounter.campaign)) >= MAX_FIGHTS:
                raise Malformed("limit_exceeded", f"A campaign has at most {MAX_FIGHTS:,} fights: start a new one.")
            whole = await filled_in(self.referee.sheets, caller, moment.state.system, declared, encounter)
            asked: Sequel[Any] = await aside(lambda: read_sequel(moment.engine, whole))
            if asked.expected_seq not in (None, moment.seq):
                raise Problem("stale_seq", f"The last record is {moment.seq}, not {asked.expected_seq}. Read it again.")
            name = asked.name or _numbered(encounter.name)
            first = await aside(lambda: new_record.sequel(id, earlier, caller.author, whole, asked, name))
            seats = await self.seating.for_sequel(encounter, id, asked.keep)
            webhooks = await self._webhooks_for(encounter.id, id, asked.keep)
            return NewEncounter(encounter.continued(id, name, moment.seq), first, seats, webhooks)

        try:
            return await self.referee.begin(earlier, idempotency, prepare)
        except Refusal as refusal:
            raise with_current_seq(refusal, moment) from None

    async def _webhooks_for(self, earlier: str, sequel: str, kept: Collection[str]) -> dict[str, bytes]:
        """A copy of each that has not been stopped, with the same URL and secret, which starts at record 1."""
        copies = [
            webhook.but(
                id=keys.new_id(keys.partition_of(sequel)),
                encounter=sequel,
                after=0,
                combatants=tuple(id for id in webhook.combatants if id in kept),
                carried_from=webhook.first_id,
            )
            for webhook in await self.webhooks.of(earlier)
            if not await self.outboxes.of(webhook.ref).stopped()
        ]
        return {copy.id: copy.model_dump_json().encode() for copy in copies}


async def drift(history: History, sequel: LoadedEncounter, earlier: LoadedEncounter) -> Drift:
    """How those who went on would enter if the sequel were made today, where that is not as they did."""
    first = await history.folded_at(sequel.encounter, 1)

    def compare() -> Drift:
        entered, due = entered_and_due(first, earlier.moment.state)
        return Drift(differences(entered, due)["combatants"], in_words(first.after.engine.system, due, entered))

    return await aside(compare, first.after.bulk)


def _numbered(name: str) -> str:
    stem, number = found.groups() if (found := re.fullmatch(r"(.*) \(([0-9]{1,4})\)", name, re.DOTALL)) else (name, 1)
    return f"{stem[:190]} ({int(number) + 1})"
