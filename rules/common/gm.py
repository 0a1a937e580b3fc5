"""The GM's actions."""

from collections.abc import Sequence
from typing import Any

from events.actions import Adjust, Close, Deed, Join, JoinRoster, Leave, Ruling, Start
from events.common import Adjusted, Closed, Ruled, of_sheet
from events.model import unknown
from events.sheets import Sheet
from rules.common.adjust import adjusted
from rules.common.entering import enter
from rules.common.fighters import go_last, set_status
from rules.common.roster import allied, check_size, settle_ids
from rules.common.terms import check_sheet
from rules.play import Play
from rules.refusals import Malformed, NotNow
from rules.state import S
from rules.system import System


def start(system: System[S], play: Play[S], action: Start) -> None:
    if play.state.status != "setup":
        raise NotNow("already_started", "The fight has already started.")
    present = [combatant for combatant in play.state.combatants.values() if combatant.status != "left"]
    if len(present) < 2 or not play.state.standing:
        raise NotNow("too_few_combatants", "A fight needs two combatants, at least one of them active: `join` another.")
    system.start(play)


def join(system: System[S], play: Play[S], action: Join[Any]) -> None:
    enlist(system, play, [action.combatant])


def join_roster(system: System[S], play: Play[S], action: JoinRoster[Any]) -> None:
    enlist(system, play, action.combatants)


def enlist(system: System[S], play: Play[S], sheets: Sequence[Sheet]) -> None:
    present = play.state.combatants
    settled = allied(settle_ids(sheets, list(present)), (each.side for each in present.values()))
    check_size([*settled, *(each.sheet for each in present.values())])
    for sheet in settled:
        check_orders(system, sheet)
        check_sheet(system, sheet)
    for sheet in settled:
        enter(system, play, sheet)
    newcomers = [str(sheet.id) for sheet in settled]
    go_last(play, *newcomers)
    for id in newcomers:
        system.after_join(play, id)


def leave(system: System[S], play: Play[S], action: Leave) -> None:
    if play.state[action.actor].status == "left":
        raise NotNow("no_effect", f"{play.state[action.actor].name} has already left.")
    set_status(play, action.actor, "left")
    system.after_leave(play, action.actor)


def adjust(system: System[S], play: Play[S], action: Adjust) -> None:
    before = play.state[action.actor]
    sides = (each.side for each in play.state.combatants.values() if each is not before)
    tracks, sheet, changes = adjusted(before, action, system.adjustable, sides)
    check_orders(system, sheet)
    check_sheet(system, sheet)
    if sheet != before.sheet:
        check_size(sheet if each is before else each.sheet for each in play.state.combatants.values())
    event = of_sheet(Adjusted, system.sheet)
    play.emit(
        event(combatant=before.id, changes=changes, tracks=tracks, sheet=sheet if sheet != before.sheet else None)
    )
    system.after_adjust(play, before)
    go_last(play, before.id)


def rule(play: Play[S], action: Ruling) -> None:
    play.emit(Ruled())


def close(play: Play[S], action: Close) -> None:
    play.emit(Closed())


def check_orders(system: System[S], sheet: Sheet) -> None:
    if not sheet.orders:
        return
    deeds = (kind for kind in system.deciders if issubclass(kind, Deed))
    answers = {deed.model_fields["type"].default for deed in deeds if deed.answers or deed.defends}
    for answer in (*sheet.orders.always, *sheet.orders.never):
        if answer not in answers:
            raise Malformed.of([("orders", unknown("answer", answer, answers))])
    if both := set(sheet.orders.always) & set(sheet.orders.never):
        raise Malformed.of([("orders", f"`{min(both)}` cannot be both always and never.")])
