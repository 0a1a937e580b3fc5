"""What high attributes add (ruling, from play aids). On a sheet of `totals`, its bonuses hold that already."""

from events.palladium.sheet import PalladiumSheet


def ps_bonus(sheet: PalladiumSheet) -> int:
    """To melee damage: +1 at 16, and +1 for each point above."""
    return 0 if sheet.totals else max(0, sheet.ps - 15)


def pp_bonus(sheet: PalladiumSheet) -> int:
    """To melee strikes, parries and dodges: +1 at 16, and +1 for each two points above, up to +8."""
    return 0 if sheet.totals else min(8, max(0, (sheet.pp - 14) // 2))
