"""Where a blow lands: on worn armor, on natural armor, or on the body."""

from typing import NamedTuple

from events.palladium.sheet import PalladiumOptions
from rules.palladium.state import Fighter, Melee


class Contact(NamedTuple):
    """How damage meets its target."""

    target: Fighter
    mega: bool
    armored: bool
    """Whether worn armor can help, as it cannot in a fall."""
    on_armor: bool
    """Whether ordinary worn armor takes it first."""
    below_natural_ar: bool = False

    @property
    def on_mega_armor(self) -> bool:
        """It has no AR: while it lasts, it meets everything."""
        return self.armored and bool(self.target.armor_mdc)


def contact_of_blow(state: Melee) -> Contact:
    blow, target = state.blow, state[state.blow.target]
    return Contact(target, blow.mega, blow.kind != "fall", _hits_armor(state), _below(state, target.sheet.natural_ar))


def bouncing_ar(state: Melee) -> int | None:
    """The natural AR that the blow bounces off, if it does. Worn armor is met first, and mega-damage ignores it."""
    natural_ar = state[state.blow.target].sheet.natural_ar
    if not _below(state, natural_ar):
        return None
    contact = contact_of_blow(state)
    return None if contact.mega or contact.on_mega_armor or contact.on_armor else natural_ar


def divide(contact: Contact, options: PalladiumOptions, damage: int) -> tuple[int, int]:
    """Of ordinary damage: what ordinary worn armor takes, and what reaches the body."""
    if not contact.on_armor:
        return 0, damage
    absorbed = min(damage, contact.target.armor_sdc or 0)
    overflows = options.armor_overflow and not contact.below_natural_ar
    return absorbed, damage - absorbed if overflows else 0


def _hits_armor(state: Melee) -> bool:
    target = state[state.blow.target]
    return bool(target.armor_sdc and target.sheet.armor and _below(state, target.sheet.armor.ar))


def _below(state: Melee, ar: int | None) -> bool:
    """Option `ar_tie` says who wins a tie. No armor helps in a fall."""
    blow = state.blow
    if ar is None or blow.kind == "fall":
        return False
    return blow.total < ar or (blow.total == ar and state.options.ar_tie == "armor")
