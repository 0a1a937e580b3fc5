"""The named projections: what the workers write, and how each is shown through a `Lens`."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, get_args

from events.common import Entanglement, Lock
from events.model import Json, Model
from events.secrecy import Many, Public, Sealed, Side, Who
from events.sheets import Visibility
from projections.fold.moment import Moment
from projections.views.visibility import Lens, health_word
from rules.state import Combatant
from rules.system import Counter

Name = Literal["hp", "entanglements", "locks", "hp_history", "stats"]


class Vitals(Model):
    seq: Public[int]
    combatant: Who
    visibility: Sealed[Visibility]
    status: Public[str]
    health: Public[str]
    tracks: dict[str, int | None]


class Counts(Model):
    combatant: Who
    counts: dict[str, int]


class Listed(Model):
    id: Who
    name: Public[str]


class Summary(Model):
    """One line of the encounter list."""

    system: Public[str]
    status: Public[str]
    seq: Public[int]
    round: Public[int]
    decided: Public[bool]
    winner: Side
    created: Public[str]
    updated: Public[str]
    meta: dict[str, str]
    combatants: Public[tuple[Listed, ...]]
    imported: Public[bool] = False
    awaited: Many = ()


def project(moment: Moment) -> Json:
    """Everything but `hp_history`, which only grows."""
    state = moment.state
    counts = {id: dict.fromkeys(get_args(Counter), 0) | dict(moment.stats.get(id, {})) for id in state.combatants}
    return {
        "hp": [_vitals(moment, combatant) for combatant in state.combatants.values()],
        "entanglements": [hold.dump() for hold in state.entanglements],
        "locks": [lock.dump() for lock in state.locks],
        "stats": [{"combatant": id, "counts": own} for id, own in counts.items()],
        "summary": {name: getattr(state, name) for name in ("system", "status", "round", "decided", "winner")}
        | {"seq": moment.seq, "created": moment.setting.began, "updated": moment.time, "meta": moment.setting.meta}
        | {"imported": moment.setting.imported, "awaited": [] if state.decided else state.awaited}
        | {"combatants": [{"id": id, "name": combatant.name} for id, combatant in state.combatants.items()]},
    }


def history_points(before: Moment | None, after: Moment) -> Iterator[Json]:
    """A point for each combatant whose tracks a record changed. A rewind is a step back up, not a gap."""
    earlier = before.state.combatants if before else {}
    fields = ("status", "visibility", *after.engine.system.tracks)
    for id, now in after.state.combatants.items():
        was = earlier.get(id)
        if was is not now and (was is None or any(getattr(was, field) != getattr(now, field) for field in fields)):
            yield _vitals(after, now)


class HpHistory:
    """Shows `hp_history` a page at a time."""

    def __init__(self, lens: Lens) -> None:
        self._lens = lens
        self._last: dict[str, Json] = {}

    def show(self, stored: list[Json]) -> dict[str, list[Json]]:
        history: dict[str, list[Json]] = {}
        for id, point in _points(stored, self._lens):
            # A point that repeats the last word would say that something veiled had changed.
            if not ("health" in point and _without(self._last.get(id, {}), "seq") == _without(point, "seq")):
                history.setdefault(id, []).append(point)
                self._last[id] = point
        return history


def show(name: Name, stored: list[Json], lens: Lens) -> Any:
    match name:
        case "hp":
            return {id: _without(point, "seq") for id, point in _points(stored, lens)}
        case "hp_history":
            return HpHistory(lens).show(stored)
        case "stats":
            shown = lens.show_all([Counts.model_validate(counts) for counts in stored])
            # A blow's force, less the damage that it dealt, is its target's armor.
            telling = ("damage_dealt", "damage_taken") if lens.veiled else ()
            return {counts["combatant"]: _without(counts["counts"], *telling) for counts in shown if "counts" in counts}
        case "entanglements":
            return lens.show_all([Entanglement.model_validate(hold) for hold in stored])
        case "locks":
            return lens.show_all([Lock.model_validate(lock) for lock in stored])


def _vitals(moment: Moment, combatant: Combatant) -> Json:
    system = moment.engine.system
    return {
        "seq": moment.seq,
        "combatant": combatant.id,
        "visibility": combatant.visibility,
        "status": combatant.status,
        "health": health_word(system, combatant),
        "tracks": {track: getattr(combatant, track) for track in system.tracks},
    }


def _points(stored: Iterable[Json], lens: Lens) -> Iterator[tuple[str, Json]]:
    for vitals in map(Vitals.model_validate, stored):
        for shown in lens.concealing(vitals.combatant, vitals.visibility).show_all([vitals]):
            tracks = shown.get("tracks", {"health": shown["health"]})
            yield vitals.combatant, {"seq": shown["seq"], "status": shown["status"], **tracks}


def _without(values: Json, *names: str) -> Json:
    return {key: value for key, value in values.items() if key not in names}
