"""How Fudge's events are told."""

from collections.abc import Callable, Mapping

from events.checks import Checked
from events.common import Event, InitiativeRolled
from events.fudge import events as e
from events.fudge.ladder import spell
from rules.common.lines import CHECK, VERDICT

FORMATS: Mapping[str, Callable[[int], str]] = {
    "ladder": lambda value: f"{spell(value)} ({value:+})" if value else f"{spell(value)} (0)",
    "yards": lambda yards: f"{yards} yard{'s' * (yards != 1)}",
    "seconds": lambda seconds: f"{seconds} second{'s' * (seconds != 1)}",
}

LINES: Mapping[type[Event], str] = {
    InitiativeRolled: "{combatant} rolls initiative[{?tie_break} again]: {roll:ladder}.",
    Checked: (
        CHECK + "[{?plain}{roll}][{?plain}, needing {against}][{?plain}{?against=0}, needing 0][{!plain}{roll:ladder}]"
        "[{!plain}, needing {against:ladder}][{!plain}{?against=0}, needing Fair (0)]" + VERDICT
    ),
    e.Spent: "[{?on=other}{actor} is busy for {seconds:seconds}.]",
    e.Moved: "{actor} moves {yards:yards}.",
    e.Drawn: "{actor} readies a weapon[: {weapon}].",
    e.Attacked: (
        "{actor} [{?kind=melee}attacks][{?kind=ranged}shoots at][{?kind=thrown}throws at] {target}[ with {weapon}]"
        "[{!weapon} bare-handed][ ({move})]: {roll:ladder}, needing {difficulty:ladder}.[{?missed} It misses.]"
    ),
    e.Defended: (
        "{actor} tries to {defense}[ with {weapon}]: {roll:ladder}, "
        "[{?stopped}and the attack fails][{!stopped}which is not enough]."
    ),
    e.Undefended: "{actor} makes no defense.",
    e.AttackDropped: "{actor}'s attack on {target} comes to nothing.",
    e.Hit: (
        "{actor} hits {target} by {degree}[, for {force} damage][, against armor {armor}]"
        "[{?armor}, which leaves {damage}][{!damage}, and does no harm]."
    ),
    e.Hurt: (
        "{target} is hit[ for {force} damage][, against armor {armor}]"
        "[{?armor}, which leaves {damage}][{!damage}, and takes no harm]."
    ),
    e.Healed: (
        "{combatant} is healed[, and regains {gained} body][{?gained}, up to {body}][{?gained}{!body}, up to 0]"
        "[ ({penalty} to rolls)]."
    ),
    e.BodyLost: (
        "{combatant} [{?cause=blow}is wounded][{?cause=bleeding}bleeds][ and loses {lost} body]"
        "[, down to {body}][{!body}, down to 0][ ({penalty} to rolls)]."
    ),
    e.PenaltyChanged: "[{combatant} is now at {penalty} to rolls.][{!penalty}{combatant} has no wound penalty now.]",
    e.ConsciousnessRolled: "{combatant} fights to stay conscious: {roll:ladder}[{?conscious}, and does].",
    e.BleedingStarted: "{combatant} is bleeding.",
    e.BleedingStopped: "[{?healed}{combatant} stops bleeding.]",
    e.HealingRolled: "{actor} tends {target}'s wounds: {roll:ladder}[{!success}, short of Fair].",
    e.FatigueRolled: (
        "{combatant} rolls against fatigue: {roll:ladder}[{?tired}, and tires][{?tired}, down to {stamina} stamina]."
        "[{?tired}{?exhausted} {combatant} is exhausted.]"
    ),
    e.ExhaustionChanged: "[{?exhausted}{combatant} is exhausted.][{!exhausted}{combatant} is no longer exhausted.]",
    e.InitiativeKept: "{combatant} keeps the initiative, and may press.",
    e.InitiativeTaken: "{combatant} takes the initiative[{?by_attack} with the round's best attack].",
    e.Pressed: "{actor} forces {target} back a pace.",
    e.ReparteeTraded: (
        "{actor}[, with help from {helpers},] tries to [{?intention=shake_confidence}shake the confidence of]"
        "[{?intention=damage_reputation}damage the reputation of][{?intention=goad}goad]"
        "[{?intention=score_points}score points off] {target}: {roll:ladder}, against {retort:ladder}. "
        "The degree is {degree}[, for a force of {force}][, against Mettle {guard}]"
        "[: {damage} damage][{!damage}: no damage]."
    ),
    e.PresenceRolled: "{actor} makes a presence attack: {roll:ladder}.",
    e.PresenceFelt: (
        "{target} meets it with {roll:ladder}, a degree of {degree}, and [{?effect=none}is unmoved]"
        "[{?effect=respect}respects {actor}][{!effect=none}{!effect=respect}is {effect}]."
    ),
}
