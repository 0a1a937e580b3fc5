"""Sheets as players and bestiaries write them."""

import pytest

from rules.refusals import Malformed
from rules.registry import ENGINES
from services.rosters.reader import read_roster
from tests.harness.service import ROOT


def read(file, system="palladium", present=()):
    return read_roster(ENGINES[system], file.encode(), present)


def cells(system="palladium", **written):
    """The sheet and the warnings for one row. Underscores in a heading stand for spaces."""
    row = {"Name": "Wyn", **({"HP": "9"} if system == "palladium" else {}), **written}
    (sheet,), warnings = read("\t".join(row).replace("_", " ") + "\n" + "\t".join(row.values()), system)
    said = " ".join(f"{each['field']}: {each['detail']}" for each in warnings)
    return {name: value for name, value in sheet.items() if (name, value) not in (("name", "Wyn"), ("hp", 9))}, said


def weapon(id, damage, **more):
    return {"weapons": [{"id": id, "damage": damage, **more}]}


CLEAR = [
    ({"I.Q.": "11", "Spd": "3D6", "Level": "-", "Notes": "Owes Tam."}, {"notes": "IQ: 11\nSpd: 3D6\nOwes Tam."}),
    ({"P.P.E.": "40", "Ammo": "12", "Pool: Luck": "3"}, {"pools": {"ppe": 40, "ammo": 12, "luck": 3}}),
    (
        {"Save_vs._Magic": "2", "Poison_Save": "-1", "Check: Prowl": "+4"},
        {"checks": {"magic": 2, "poison": -1, "prowl": 4}},
    ),
    ({"Horror_Factor": "+3", "Pull_Punch": "+2"}, {"checks": {"horror factor": 3, "pull": 2}}),
    ({"Saves": "+2 vs magic and poison; psionics +1"}, {"checks": {"magic": 2, "poison": 2, "psionics": 1}}),
    *(({"H2H": style}, {"hand_to_hand": True}) for style in ("Basic", "MA", "Hand to Hand: Martial Arts (level 4)")),
    ({"Attacks": "Four attacks per melee."}, {"attacks": 4}),
    ({"SDC": "1d4 X 10", "Natural_A.R.": "6"}, {"sdc": "1d4 X 10", "natural_ar": 6}),
    ({"HP": "0", "MDC": "140 M.D.C.", "Armor_MDC": "0"}, {"mdc": 140}),
    (
        {"Bonuses": "+2 on initiative, +3 to strike, parry, and dodge, damage +4, +1 to save vs magic, +2 to disarm."},
        {
            "bonuses": {"initiative": 2, "strike": 3, "parry": 3, "dodge": 3, "damage": 4},
            "checks": {"magic": 1, "disarm": 2},
        },
    ),
    ({"Armor": "Chain mail (A.R. 14, 44 S.D.C.)"}, {"armor": {"ar": 14, "sdc": 44}, "notes": "Armor: Chain mail"}),
    ({"Armor": "M.D.C.: 80"}, {"armor": {"mdc": 80}}),
    ({"PP": "22", "Strike": "+6", "Totals": "yes"}, {"pp": 22, "bonuses": {"strike": 6}, "totals": True}),
    ({"Weapon": "Horn/Hoof", "Damage": "2D4 + P.S. bonus"}, weapon("horn/hoof", "2D4 + P.S. bonus")),
    ({"Weapons": "Tail swipe: 2D6+4"}, weapon("tail-swipe", "2D6+4")),
    ({"Weapons": "Maul (2D6 (+4), +1 to strike)"}, weapon("maul", "2D6 (+4)", wp_strike=1)),
    ({"Weapons": "Ram (1D4x1,000 M.D.)"}, weapon("ram", "1D4x1,000 M.D.")),
]


@pytest.mark.parametrize(("written", "sheet"), CLEAR, ids=lambda each: ",".join(each))
def test_what_is_clear_is_read_without_a_warning(written, sheet):
    assert cells(**written) == (sheet, "")


DOUBTFUL = [
    ({"AR": "7"}, {"natural_ar": 7}, "column C (AR): With no 'Armor SDC', this is read as natural AR"),
    (
        {"PP": "24", "PS": "20", "Strike": "+7", "Damage_Bonus": "5"},
        {"pp": 24, "ps": 20, "bonuses": {"strike": 7, "damage": 5}},
        "strike +7 is rolled as +12 with PP, damage +5 is rolled as +10 with PS. If these already include it, add a "
        "column 'Totals'",
    ),
    ({"Horror_Factor": "12"}, {"notes": "Horror Factor: 12"}, "head the column 'Check: Horror Factor'"),
    ({"Save_vs_Magic": "12"}, {"checks": {"magic": 12}}, "not as the number to beat"),
    ({"Save_vs_Coma": "+10%"}, {"notes": "coma: +10%"}, "kept in the notes"),
    ({"PPE": "4D6"}, {"notes": "ppe: 4D6"}, "For a pool, give a whole number"),
    ({"Armor": "Plate"}, {"notes": "Armor: Plate"}, "gives no numbers"),
    ({"MDC": "50"}, {"mdc": 50}, "head the column 'Armor MDC'"),
    ({"Auto_Dodge": "0"}, {"auto_dodge": 0}, "For none, leave the cell empty"),
    ({"Weapon": "Axe, Battle", "Damage": "2D6"}, weapon("axe,-battle", "2D6"), "the name of one weapon"),
    ({"Weapons": "Crossbow (2D6)"}, weapon("crossbow", "2D6"), "read as a melee weapon"),
    ({"Weapons": "Dart (1D4 + PS, ranged)"}, weapon("dart", "1D4 + PS", ranged=True), "gets no PS bonus"),
]


@pytest.mark.parametrize(("written", "sheet", "warning"), DOUBTFUL, ids=lambda each: ",".join(each)[:20])
def test_what_could_mean_something_else_gets_a_warning(written, sheet, warning):
    found, said = cells(**written)
    assert found == sheet
    assert warning in said


@pytest.mark.parametrize(
    ("system", "written", "said"),
    [
        ("palladium", {"Weapon": "Bite", "Damage": "1D4-3D4"}, "column D (Damage): '1D4-3D4' is a range"),
        ("palladium", {"Weapons": "Bite (2-12)"}, "is a range"),
        ("palladium", {"SDC": "1D6-2D6"}, "is a range"),
        ("palladium", {"Punch": "2026-01-04"}, "is a date"),
        ("palladium", {"SDC": "30 M.D.C."}, "the wrong unit"),
        ("palladium", {"MDC": "2D6 S.D.C."}, "the wrong unit"),
        ("palladium", {"Bonuses": "+2 to strike, +1 to juggle"}, "Unknown name 'juggle'"),
        ("palladium", {"Bonuses": "+2 to strike", "Strike": "1"}, "given twice"),
        ("palladium", {"Armor": "12"}, "give 'armor ar' or 'armor sdc'"),
        ("palladium", {"H2H": "Judo"}, "neither yes nor no"),
        ("palladium", {"PPS": "3"}, "the template has them all"),
        ("duel", {"SHP": "3"}, "the template has them all"),
        ("fudge", {"Skills": "Spear Great (+3)"}, "the word means +2"),
        *(
            ("fudge", {"Skills": skills}, "as in 'name: value'")
            for skills in ("Spear Very Good", "Spear Good Dodge Fair", "Spear - 1", "Spear 2 Axe 1")
        ),
        ("fudge", {"Skills": "Spear Great 2"}, "a word of the ladder"),
    ],
)
def test_what_would_be_misread_is_refused(system, written, said):
    with pytest.raises(Malformed) as refused:
        cells(system, **written)
    assert said in refused.value.detail


@pytest.mark.parametrize(
    ("written", "skill", "rank"),
    [
        *(
            (f"Spear{rank}", "spear", 2)
            for rank in (" Great (+2)", ": Great (+2)", " - Great", " (Great)", " +2 (Great)")
        ),
        ("Spear Great +1", "spear", 3),
        ("Spear (Superb+1)", "spear", 4),
        ("Spear Legendary", "spear", 4),
        ("Great Sword Good", "great sword", 1),
        ("Great Sword +2", "great sword", 2),
        ("Spear (thrown) Poor (-2)", "spear (thrown)", -2),
    ],
)
def test_a_rank_is_never_part_of_a_skills_name(written, skill, rank):
    sheet, _ = cells("fudge", Skills=written)
    assert ENGINES["fudge"].system.sheet.model_validate(sheet | {"name": "Wyn"}).skills == {skill: rank}


def test_namesakes_are_numbered_past_those_present_and_share_a_side():
    engine = ENGINES["duel"]
    roster = read("Name,HP,Count,Side\nWild Dog,6,2\nwild dog,8\nWild Dog,9,,pets\nCat,3", "duel")
    sheets = [engine.system.sheet.model_validate(sheet) for sheet in roster.combatants]
    everyone = engine.open(engine.system.options(), sheets).state.combatants.values()
    assert [(each.name, each.side) for each in everyone] == [
        *((name, "wild-dog") for name in ("Wild Dog 1", "Wild Dog 2", "wild dog 3")),
        ("Wild Dog 4", "pets"),
        ("Cat", "cat"),
    ]
    joining = read("Name,HP\nRat,1\nRat,2", "duel", present=["Rat 1"]).combatants
    assert [sheet["name"] for sheet in joining] == ["Rat 2", "Rat 3"]
    assert read('[{"name": "Rat"}, {"name": "Rat"}]', "duel").combatants == [{"name": "Rat"}] * 2


@pytest.mark.parametrize("file", sorted((ROOT / "examples/rosters").iterdir()), ids=lambda file: file.stem)
def test_the_example_rosters_leave_nothing_in_doubt(file):
    roster = read(file.read_text(), file.stem if file.stem in ENGINES else "palladium")
    assert len(roster.combatants) > 1 and roster.warnings == []
