"""How the shared events are told. An event with no line passes in silence."""

from collections.abc import Mapping

from events import common as e
from events import conditions as c
from events import house_rules, notices, timeline
from events.checks import Checked
from events.effects import EffectBegan, Unaffected
from events.moves import PoolSpent

CHECK = "{actor} [{?save}tries to save against][{!save}makes a check of] {name}[{?secret}, in secret]: "
VERDICT = "[, needing {under} or less].[{?success} It succeeds.][{?success=False} It fails.]"

LINES: Mapping[type[e.Event], str] = {
    timeline.Created: "The encounter is set up: {name}.[{?previous} It goes on from the last fight.]",
    timeline.Rewound: (
        "[{?how=rewind}The GM rewinds the fight][{?how=undo}The GM undoes the last action, back]"
        "[{?how=redo}The GM redoes what was undone, on]"
        "[{?how=amend}The GM corrects the fight, going back] to record {to}."
    ),
    timeline.Replayed: "[{?resumed}The GM goes on from where the correction stopped.]",
    timeline.Forked: "The fight forks: {name}.",
    timeline.Imported: "Everything before this record was imported from a file.",
    timeline.SecretRevealed: "The GM reveals the dice secret, and commits to a new one.",
    timeline.DeadlinesSet: (
        "The GM [{!deadline}{!turn_deadline}stops the clock][allows {deadline:duration} for an answer]"
        "[{?deadline}{?turn_deadline}, and ][allows {turn_deadline:duration} for a turn]."
    ),
    house_rules.OptionsSet: "The GM changes the house rules: {changes:words}.",
    notices.OrdersGiven: "{combatant} changes standing orders.",
    notices.Conceded: "{combatant} concedes.",
    notices.Remarked: "{combatant} remarks[ on record {about}].",
    e.Joined: "{combatant} joins the fight[, rolling {rolled}].",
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
    e.TurnGiven: "The GM gives the turn to {combatant}.",
    e.Passed: "{actor} passes.",
    e.RollAwaited: "Waiting for {combatant} to roll {purpose:words}[ ({formula})].",
    e.RollSupplied: "{combatant} gives the {purpose:words} roll.",
    e.ActionLapsed: "The action that waited for {combatant} to roll {purpose:words} lapses.",
    e.OrderFollowed: "{combatant} follows standing orders[: {answer:words}].",
    e.HoldTaken: "{holder} holds {held}['s {weapon}], with a score of {score}.",
    e.HoldEnded: "{holder} no longer holds {held}.",
    Checked: CHECK + "{roll}[, needing {against}][{?against=0}, needing 0]" + VERDICT,
    EffectBegan: (
        "[{?actor}{actor} uses {name} on][{!actor}The GM applies {name} to] {targets}"
        "[{!mega}, for {damage} damage][{?mega}, for {damage} mega-damage][, to heal {heal}]."
    ),
    Unaffected: "It does nothing to {combatant}.",
    c.ConditionBegan: "{combatant} gains the condition {name}[{?secret}, in secret][: {condition}].",
    c.ConditionFelt: "{combatant} feels the condition {name}.",
    c.ConditionEnded: "{combatant} loses the condition {name}[{?expired}, which has run out].",
    c.TurnLost: "{combatant} loses the turn[ ({condition})].",
    PoolSpent: "{combatant} spends {spent} {pool:words}[ ({left} left)][{!left} (none left)].",
    e.Ruled: "The GM rules.",
    e.Decided: "[{?decided}The fight is decided][ in favor of {winner}][{?decided}.]",
    e.Closed: "The encounter is closed.",
}
