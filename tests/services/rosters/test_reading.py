import re

import pytest

from rules.refusals import Malformed
from rules.registry import ENGINES
from services.rosters.reader import read_roster
from tests.harness.service import ROOT

CLEAN = (
    "name,side,hp,sdc,pp,boxing,dodge bonus,weapon 1,weapon 1 damage\nZoë,us,20,5,18,yes,-1,axe,2D6\nTam,us,9,,,,2,,\n"
)
SHEETS = [
    {"name": "Zoë", "side": "us", "hp": 20, "sdc": 5, "pp": 18, "boxing": True, "bonuses": {"dodge": -1}}
    | {"weapons": [{"id": "axe", "damage": "2D6"}]},
    {"name": "Tam", "side": "us", "hp": 9, "bonuses": {"dodge": 2}},
]
HEADER, BODY = CLEAN.split("\n", 1)
SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";").replace("20", "20,0"),
    "tabs": CLEAN.replace(",", "\t"),
    "a sep line": "sep=^\r\n" + CLEAN.replace(",", "^"),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")},
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "book headings": "Character,TEAM,Hit Points,S.D.C.,P.P.,Boxing?,Dodge,Weapon,Damage\n" + BODY,
    "signs and points": CLEAN.replace("-1", "−1").replace(",2,", ",+2,").replace("20", "20.0"),
    "guarded numbers": CLEAN.replace(",2,", ",'+2,").replace("18", '"=""18"""'),
    "a tick, dashes": CLEAN.replace("yes", "X").replace("9,,,", "9,-,n/a,—"),
    "padding": CLEAN.replace(",", " ,\xa0"),
    "letter case": CLEAN.replace("Tam,us", "Tam,US").replace("axe", "Axe").replace("ë", "e\u0308"),
    "full-width": CLEAN.replace("20", "２０").replace("Tam,us", "Tam,ｕｓ"),
    "a stop after the side": CLEAN.replace("Tam,us", "Tam,us."),
    "empty rows and columns": "\n,,\n" + "".join(f",{line},,\n\n" for line in CLEAN.splitlines()),
    "a title": "[Draft] Goblins; act 2, the ford\nName\n\n" + CLEAN,
    "a forum's table": "```\n" + CLEAN.replace("\n", "\n---,:---:\n", 1).replace(",", " | ") + "```",
    "headings again": CLEAN.replace("Tam", HEADER + "\nTam"),
    "a short row": CLEAN.replace("2,,\n", "2"),
    "a skipped column": CLEAN.replace("damage", "damage,(Notes)").replace("2D6", '2D6,"two\nlines"'),
    "weapons in a cell": CLEAN.replace("weapon 1,", "Weapons,").replace("axe,2D6", "Axe (2D6),"),
}


def read(file, system="palladium"):
    return read_roster(ENGINES[system], file.encode() if isinstance(file, str) else file).combatants


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it_gives_the_same_fighters(form):
    assert read(SAVED[form]) == SHEETS


@pytest.mark.parametrize(
    "table",
    [
        "Weapon,Damage,WP Parry,Weapon,Damage,Ranged\nLong Sword,2D6,+1,Bow,1D6,x",
        "Weapon 1,Weapon 2,Damage 1,Damage 2,Ranged 2,weapons.1.wp_parry\nLong Sword,Bow,2D6,1D6,TRUE,1",
        'Weapons,Weapon 2 Blunt\n"Long Sword (2D6, WP parry: +1), Bow (damage 1D6; ranged)",FALSE',
    ],
)
def test_ways_to_write_two_weapons(table):
    (sheet,) = read("Name,HP," + table.replace("\n", "\nKara,9,"))
    assert sheet["weapons"] == [
        {"id": "long-sword", "damage": "2D6", "wp_parry": 1},
        {"id": "bow", "damage": "1D6", "ranged": True},
    ]


def test_a_fudge_weapon_finds_the_skill_that_has_its_name():
    (declared,) = read("Name,Skill: Épée longue,Skills,Weapon\nIsa,great,Dodge +1; Lore (Poor),Épée Longue", "fudge")
    sheet = ENGINES["fudge"].system.sheet.model_validate(declared)
    assert sheet.skills == {"épée longue": 2, "dodge": 1, "lore": -2}
    assert (sheet.weapons[0].id, sheet.skill(sheet.weapons[0].skill_name)) == ("epee-longue", 2)


@pytest.mark.parametrize(
    ("name", "id"),
    [("Боевой топор", "боевой-топор"), ("Øks", "øks"), ("ガン", "ガン"), ("Colt .45", "colt-.45")],
)
def test_a_weapon_is_named_in_any_alphabet_or_by_its_caliber(name, id):
    (declared,) = read(f"Name,Skill: {name},Weapon\nIsa,great,{name}".encode("utf-16"), "fudge")
    sheet = ENGINES["fudge"].system.sheet.model_validate(declared)
    assert (sheet.weapons[0].id, sheet.skill(sheet.weapons[0].skill_name)) == (id, 2)


@pytest.mark.parametrize("name", ["崔堡雇朵", "Иван", "ичгц", "μκςν", "Zoë 🎲"])
def test_a_rare_name_in_utf_8_is_not_taken_for_another_encoding(name):
    assert read(CLEAN.replace("Zoë", name))[0]["name"] == name
    assert read(f"Name,Count,HP\n{name},1,10")[0]["name"] == name


@pytest.mark.parametrize("name", ["Zoë", "Ægir", "Björn’s “axe”"])
def test_a_short_file_in_windows_1252_keeps_its_names(name):
    assert read(f"Name,HP\n{name},5".encode("cp1252"))[0]["name"] == name


@pytest.mark.parametrize(
    ("name", "encoding", "read_as"), [("Иван", "cp1251", "Èâàí"), ("Zoë", "cp850", "Zo‰"), ("Éa", "mac_roman", "ƒa")]
)
def test_another_code_page_is_not_misread_without_a_word(name, encoding, read_as):
    (warning,) = read_roster(ENGINES["palladium"], f"Name,HP\n{name},5".encode(encoding)).warnings
    assert f"read as Windows-1252. If {read_as!r} is garbled" in warning["detail"]


@pytest.mark.parametrize(("name", "encoding"), [("Zoë", "utf-8"), ("Zoë", "utf-16"), ("O’Hara", "cp1252")])
def test_an_encoding_that_leaves_no_doubt_gets_no_warning(name, encoding):
    assert read_roster(ENGINES["palladium"], f"Name,HP\n{name},5".encode(encoding)).warnings == []


def test_a_nul_after_a_name_does_not_hide_a_namesake():
    assert [sheet["name"] for sheet in read("Name,HP\n" + "Rat,1\n" * 30 + "Rat\0,1")][-1] == "Rat 31"


REFUSED = [
    ("Read me first\nThe party is on sheet 2", "was read as starting 'Read me first"),
    ("name,hp\n\x1b[32mIlsa\x1b[0m,1", "it has control characters"),
    ("name,hp,Boxng\nA,1,x", "row 1, column C (Boxng): Unknown column: did you mean 'boxing'?"),
    ("name,hp,Weapon 1,Weapon 2,Blunt\nA,1", "could be 'weapon 1 blunt' or 'weapon 2 blunt'"),
    ("name,HP,Hit Points\nA,1,2", "column C (Hit Points): This is 'hp', and so is column B (HP)"),
    ('T\n\nname,hp\nA,"1,200"', "row 4, column B (hp): '1,200' is not a plain whole number"),
    ("name;hp\nA;1.000", "'1.000' is not a plain whole number"),
    ("name,hp\nA,2.5", "'2.5' is not a plain whole number"),
    ("name,hp\nA,0", "column B (hp): This must be at least 1, not 0."),
    ("name,sdc\nA,1", "row 2, hp: This must be given."),
    ("name,hp\n,1", "row 2, column A (name): This must be given."),
    ("name,hp\nA,1,2", "row 2, column C: '2' is under no heading"),
    ("name,hp,boxing\nA,1,maybe", "'maybe' is neither yes nor no"),
    ("name,hp,visibility\nA,1,hiden", "did you mean 'hidden'?"),
    ("name,hp,orders\nA,1,always pary", "column C (orders): Unknown answer 'pary': did you mean 'parry'?"),
    ("name,hp,id\nA,1,x\nB,1,X", "row 3, column C (id): An earlier combatant has the id 'x'"),
    ("name,hp,weapon 3,damage\nA,1,axe,2Q6", "column D (damage): Cannot read the dice formula"),
    ("name,hp,weapon,damage\nA,1,,2D6", "column C (weapon): Name one weapon here"),
    ("name,hp,weapons,damage\nA,1,axe; bow,2D6", "column C (weapons): Name one weapon here"),
    ("name,hp,weapon,damage\nA,1,axe (1D6),2D6", "'damage' is given twice"),
    ("name,hp,weapons\nA,1,axe", "column C (weapons): damage: This must be given."),
    ("name,hp,weapons\nA,1,axe (1D6; blnt)", "did you mean 'blunt'?"),
    ("name,hp\n#REF!,1", "a spreadsheet's error"),
    ("name,hp\nA,1\nTotal,1", "row 3, column A (name): This looks like a row of sums"),
    ("A,1\nname,hp\nB,1", "row 1: This looks like a combatant, above the headings"),
    ("name,hp\nA,1\n\nname,side,hp\nB,us,1", "row 2: This looks like a combatant"),
    ('name,hp\nA,1\n"B,1\nC,1', "row 3: A quotation mark is left open"),
    ('name,hp\n"A,1\nB",1', "Is a quotation mark left open?"),
    ("name,hp,count\nA,1,150\nB,1,51", "at most 200 combatants"),
    ("name,hp\n", "nobody in it"),
    ("Kara,20", "No row has the heading 'name'"),
    (" \n", "The file is empty"),
    (b"PK\x03\x04", "a damaged workbook"),
    (b"name,hp\n\x81\x8d,10", "nor text in UTF-8"),
    ('```json\n[{"name": "A", "hp": 1}]\n```', "line 1, column 1: This is not JSON: a code fence"),
    ('[ // the party\n{"name": "A", "hp": 1}]', "line 1, column 3: This is not JSON: JSON has no comments"),
    ('[{"name": "A",\n"hp": NaN}]', "line 2, column 7: This is not JSON: JSON has no NaN"),
    ('[{"name": "A", "hp": 1, "hp": 2}]', "the field 'hp' twice"),
    ('[{"name": "A", "hp": 1},\n]', "This is not JSON"),
    ('{"combatants": [{"name": "A", "hp": "1"}]}', "A's HP: '1' has no dice"),
    ('{"combatants": [], "dice": "table"}', "Unknown field 'dice'"),
    ('[{"a":' * 5000, "depth limit"),
]
REFUSED_IN_FUDGE = [
    ("name,body\nA,3\nVillains", "row 3, column A (name): Nothing else is in this row"),
    ("name,weapon\nA,Sword +2", "Put the numbers of 'Sword +2' in parentheses"),
    ("name,weapon,ready\nA,axe,x", "an empty cell already means yes"),
    ("name,weapon,weapon skill\nA,axe,Great", "column C (weapon skill): Unknown skill 'Great'"),
    ("name,skills,dodge\nA,Dodge: Good,Fair", "listed twice"),
    ("name,skills\nA,Sword", "Cannot read 'Sword'"),
    ("name,skills\nA,Sword: Grate", "column B (skills): Sword: Give a whole number, or a word of the ladder"),
]


@pytest.mark.parametrize(
    ("system", "file", "said"),
    [*(("palladium", *case) for case in REFUSED), *(("fudge", *case) for case in REFUSED_IN_FUDGE)],
    ids=lambda value: repr(value)[:40],
)
def test_what_is_unknown_or_ambiguous_is_refused_where_it_stands(system, file, said):
    with pytest.raises(Malformed) as refused:
        read(file, system)
    assert said in refused.value.detail


def test_the_examples_of_the_manual():
    page = (ROOT / "docs/rosters.md").read_text()
    examples = re.findall(r"```(?:csv|json) (\w+)( refused)?\n(.*?)```", page, re.DOTALL)
    assert len(examples) == 5
    for system, refused, file in examples:
        if not refused:
            assert read(file, system)
            continue
        with pytest.raises(Malformed) as refusal:
            read(file, system)
        assert "\n".join(f"{where}: {why}" for where, why in refusal.value.faults) in page
