import csv
import io
import re

import pytest
from markdown_it import MarkdownIt

from tests.harness.api import FIGHTER, ok, problem

NAME = "=1+1;@x [b]Rex[/b] **~~`"
NOTE = '-2\n\n# Record 9\n<script>x</script> [a](http://x.test) ![](y) &amp; [/quote][url=z]\\\t"+3\x1b[2J\u202e'


@pytest.fixture(scope="module")
def fight(api):
    fight = api.start({"a": {**FIGHTER, "name": NAME}, "b": FIGHTER}, name=NAME)
    player = fight.seat("player", "a", label=NAME)
    player.act("strike", "a", target="b", weapon="sword", rolls={"strike": 12, "damage": [3, 4]}, note=NOTE)
    fight.act("take_hit", "b", on_behalf_of=NAME)
    fight.write("/undo")
    fight.act("adjust", "b", set={"hp": 5})
    return fight


def test_csv_has_a_row_for_each_record(fight):
    answer = fight.get("/export", format="csv")
    assert answer.headers["content-disposition"] == f'attachment; filename="fracas-{fight.id}.csv"'
    assert answer.content.startswith(b"\xef\xbb\xbfseq,")
    rows = list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"), newline="")))
    assert [(row["seq"], row["type"], row["undone"], row["correction"]) for row in rows] == [
        ("1", "create", "False", ""),
        ("2", "start", "False", ""),
        ("3", "strike", "True", ""),
        ("4", "take_hit", "True", ""),
        ("5", "undo", "False", "undo"),
        ("6", "adjust", "False", "adjustment"),
    ]
    assert rows[2]["label"] == "'=1+1;'@x [b]Rex[/b] **~~`"
    assert rows[2]["rolls"].endswith("damage 2D6: 3 4 (table, not used yet)")


@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_cell_is_a_formula_however_a_spreadsheet_splits_the_rows(fight, delimiter):
    rows = csv.reader(io.StringIO(fight.get("/export", format="csv").text, newline=""), delimiter=delimiter)
    assert not [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@"))]


def test_markdown_shows_what_users_typed_as_text(fight):
    html = MarkdownIt().enable("strikethrough").render(fight.get("/export", format="markdown").text)
    assert set(re.findall(r"<(\w+)", html)) == {"h1", "h2", "p", "strong", "s", "br", "blockquote"}
    assert re.findall(r"<h\d>(.*)</h\d>", html) == [NAME, "Round 1"]
    assert "<p># Record 9<br />\n&lt;script&gt;x&lt;/script&gt; [a](http://x.test) ![](y) &amp;amp;" in html
    assert html.count("<s>") == 2


def test_bbcode_has_no_tags_but_its_own(fight):
    text = fight.get("/export", format="bbcode").text
    assert set(re.findall(r"\[/?(.*?)\]", text)) == {"b", "u", "s", "quote"}
    assert (text.count("[/quote]"), "［b］Rex［/b］" in text) == (1, True)


@pytest.mark.parametrize("format", ["markdown", "bbcode"])
def test_corrections_stand_out_and_discarded_rolls_stay(fight, format):
    text = fight.get("/export", format=format).text
    marked = re.findall(r"Record (\d) · (\w+)", text)
    assert marked == [("3", "UNDONE"), ("4", "UNDONE"), ("5", "UNDO"), ("6", "ADJUSTMENT")]
    assert "This undid records 3 to 4." in text
    assert re.search(r"Discarded rolls: .*strike 1D20: 12 \(table\)", text)
    assert fight.view["hash"] in text


@pytest.mark.parametrize("format", ["csv", "markdown", "bbcode"])
def test_no_control_character_is_written(fight, format):
    assert not {"\x1b", "\u202e"} & set(fight.get("/export", format=format).text)


def test_an_unknown_format_is_refused(fight):
    assert "'bbcode'" in problem(fight.get("/export", format="pdf"), "invalid_request")["detail"]


def test_the_dice_are_counted_for_each_seat(fight):
    rows = ok(fight.get("/dice"))["dice"]
    assert {(row["by"]["role"], row["die"], row["rolls"], row["average"]) for row in rows} == {
        ("gm", "d20", 2, 19.5),
        ("player", "d20", 1, 12),
        ("player", "d6", 2, 3.5),
    }
