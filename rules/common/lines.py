"""How the shared events are told. An event with no line passes in silence."""

from collections.abc import Mapping

from events import common as e

LINES: Mapping[type[e.Event], str] = {
    e.Joined: "{combatant} joins the fight.",
    e.Adjusted: "The GM adjusts {combatant}[: {changes}].",
    e.StatusChanged: (
        "{combatant} [{?status=active}is back in the fight][{?status=left}leaves the fight]"
        "[{?status=coma}falls into a coma][{?status=unconscious}falls unconscious]"
        "[{?status=defeated}is defeated][{?status=dead}dies]."
    ),
    e.Revealed: "{combatant} comes out of hiding.",
    e.InitiativeRolled: "{combatant} rolls initiative[{?tie_break} again]: {roll}.",
    e.OrderSet: "[The order is {order}.]",
    e.RoundOpened: "Round {round} begins.",
    e.Passed: "{actor} passes.",
    e.RollAwaited: "Waiting for {combatant} to roll {purpose:words}[ ({formula})].",
    e.RollSupplied: "{combatant} gives the {purpose:words} roll.",
    e.OrderFollowed: "{combatant} follows standing orders[: {answer:words}].",
    e.HoldTaken: "{holder} holds {held}['s {weapon}], with a score of {score}.",
    e.HoldEnded: "{holder} no longer holds {held}.",
    e.Ruled: "The GM rules.",
    e.Decided: "[{?decided}The fight is decided][ in favor of {winner}][{!decided}The fight is open again].",
    e.Closed: "The encounter is closed.",
}
