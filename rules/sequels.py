"""From the end of one fight to the first events of the next."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from events.common import Adjusted, Event, Joined, of_sheet
from events.model import Json
from events.sequels import Sequel
from events.sheets import Options
from rules.common import gm
from rules.common.gate import check_name
from rules.dice.source import Dice, TableDice
from rules.engine import Engine
from rules.play import Play
from rules.refusals import Malformed
from rules.state import Combatant, entered


def read_sequel(engine: Engine[Any], declared: Json) -> Sequel[Any]:
    try:
        asked: Sequel[Any] = of_sheet(Sequel, engine.system.sheet).model_validate(declared)
    except ValidationError as error:
        raise Malformed.invalid(error, declared) from None
    return asked


def arrivals(
    engine: Engine[Any], options: Options, asked: Sequel[Any], earlier: Mapping[str, Combatant], dice: Dice
) -> list[Event]:
    """Those who go on from among the `earlier` fight's combatants, and then the newcomers."""
    for id in asked.keep:
        check_name(id, earlier)
    system, kept = engine.system, dict.fromkeys(asked.keep)
    play = Play(system, engine.evolve, engine.first_state(options), dice, 0)
    for id in kept:
        play.emit(_joined(engine, carried(engine, options, earlier[id], rest=asked.rest)))
    for id in kept:
        system.after_join(play, id)
    gm.enlist(system, play, asked.combatants)
    return play.events


def carried(engine: Engine[Any], options: Options, combatant: Combatant, *, rest: bool) -> Combatant:
    """As they enter the next fight: fresh from their sheet, but for their tracks and whatever else lasts."""
    system = engine.system
    tracks = {track: getattr(combatant, track) for track in system.tracks}
    fresh = system.enter(combatant.sheet).but(pools=combatant.sheet.pools)
    worn = fresh.but(**tracks, **combatant.lasting())
    by_tracks = _settled(engine, options, worn.but(status="active" if system.health(worn)[0] > 0 else "defeated"))
    worn = by_tracks if combatant.status == "left" else by_tracks.but(status=combatant.status)
    if not rest or worn.status == "dead":
        return worn
    return _settled(engine, options, fresh.but(conditions=worn.conditions, **{t: tracks[t] for t in system.gear}))


def _settled(engine: Engine[Any], options: Options, combatant: Combatant) -> Combatant:
    """With what follows from their tracks, such as a wound penalty. A system says that already, for `adjust`."""
    system, id = engine.system, combatant.id
    play = Play(system, engine.evolve, engine.first_state(options).but(combatants={id: combatant}), TableDice(), 0)
    play.emit(of_sheet(Adjusted, system.sheet)(combatant=id, changes=(), tracks={}, sheet=None))
    system.after_adjust(play, combatant)
    settled: Combatant = play.state[id]
    return settled


def _joined(engine: Engine[Any], combatant: Combatant) -> Event:
    joined = of_sheet(Joined, engine.system.sheet)
    event: Event = joined(combatant=combatant.id, sheet=combatant.sheet, entered=entered(combatant))
    return event
