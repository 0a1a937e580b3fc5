import json
import re
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from services.access.callers import ADMIN
from services.store.outbox import Cursor
from services.webhooks import discord, retries
from services.webhooks.discord import Discord, escape, one_line
from services.webhooks.sender import Reply
from tests.harness.api import FIGHTER
from tests.harness.receiver import Answer


def posts(texts, name=None):
    """The content of each post that these records' narration makes. With a name, as for many encounters."""
    format = Discord(SimpleNamespace(encounter=None if name else "one"))
    records = [{"seq": seq, "text": text} if text else {"seq": seq} for seq, text in enumerate(texts, 1)]
    cursor, contents = Cursor(0), []
    while cursor.seq < len(records):
        (message,) = format.messages(SimpleNamespace(name=name), cursor, records[cursor.seq :])
        assert message.reaches > cursor
        cursor = message.reaches
        contents += [json.loads(message.body)["content"]] if message.body else []
    return contents


def test_records_that_are_waiting_share_a_post_and_stubs_are_left_out():
    assert posts(["A strikes.", None, "B parries."]) == ["A strikes.\nB parries."]
    assert posts([None, None]) == []


def test_a_webhook_for_many_encounters_names_the_one():
    assert posts(["A strikes."], name="The *last*\nstand") == ["**The \\*last\\* stand**\nA strikes."]


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("@everyone <@&1> <t:1:R>", r"\@everyone \<\@&1\> \<t\:1\:R\>"),
        ("**a** _b_ ~~c~~ ||d|| `e` \\", r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\` " + "\\\\"),
        ("[gift](https://evil.example) :skull:", r"\[gift\](https\:\/\/evil.example) \:skull\:"),
        ("# big", r"\# big"),
        ("-# small", r"\-\# small"),
        ("1. first", r"1\. first"),
        ('hi"\nOgre dies.\u2028\u202e> x', r'hi" Ogre dies. \> x'),
    ],
)
def test_what_users_type_stays_text(typed, sent):
    assert escape(one_line(typed)) == sent


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.tuples(st.text("ab *\\😀\n1.", max_size=6), st.integers(0, 1700)), max_size=6), st.sampled_from("*😀")
)
def test_every_post_fits_and_nothing_is_lost(repeats, letter):
    texts = [text * times for text, times in repeats]
    contents = posts(texts, name=letter * 200)
    assert all(len(content.encode("utf-16-le")) <= 2 * 2000 for content in contents)
    said = "".join(re.sub(r"\\(.)", r"\1", content.partition("\n")[2]) for content in contents)
    assert "".join(said.split()) == "".join("".join(texts).split())


def test_it_rests_for_as_long_as_discord_says_when_the_allowance_is_spent():
    def rest(remaining):
        return Discord(None).rest(Reply(200, {"x-ratelimit-remaining": remaining, "x-ratelimit-reset-after": "9.5"}))

    assert (rest("1"), rest("0")) == (2, 9.5)


async def test_it_posts_with_mentions_off_and_then_rests_for_all_its_encounters(bench, receiver, monkeypatch):
    monkeypatch.setattr(discord, "PACE", 3600)
    await bench.hook(None, receiver.url + "/api/webhooks/1/token?thread_id=2", format="discord")
    id = await bench.fight(name="Ambush")
    await bench.write(id, note="@everyone run")
    await bench.work(id)
    await bench.work(await bench.fight())
    (post,) = receiver.requests
    assert post.path == "/api/v10/webhooks/1/token?thread_id=2&wait=true"
    assert post.json["allowed_mentions"] == {"parse": []}
    assert post.json["content"].startswith("**Ambush**\n") and post.json["content"].endswith('"\\@everyone run"')


async def test_a_long_note_goes_on_from_the_part_that_failed(bench, receiver, monkeypatch):
    monkeypatch.setattr(discord, "PACE", 0)
    monkeypatch.setattr("services.webhooks.retries.WAITS", (0,))
    id = await bench.fight()
    await bench.hook(id, receiver.url, format="discord")
    await bench.write(id, note=(note := " ".join(f"word{n}" for n in range(1000))))
    receiver.answer(200)
    receiver.answer(500)
    await bench.work(id)
    assert note in " ".join(post.json["content"] for post in receiver.requests if post.status != 500)


async def test_a_webhook_that_was_deleted_in_discord_is_disabled(bench, receiver):
    id = await bench.fight()
    await bench.hook(id, receiver.url, format="discord", after=0)
    receiver.answer(404)
    await bench.work(id)
    assert (await bench.shown(id))["status"] == "disabled"


async def test_a_post_ends_with_whose_turn_it_is_and_names_nobody_hidden(bench, receiver, monkeypatch):
    monkeypatch.setattr(discord, "PACE", 0)
    hidden = {"id": "lurker", "name": "Lurker", "visibility": "hidden"}
    id = await bench.fight(combatants=[{"id": "a", "name": "*A*", **FIGHTER}, hidden | FIGHTER])
    await bench.hook(id, receiver.url, format="discord")
    for action in (
        {"type": "start", "order": ["a", "lurker"]},
        {"type": "pass", "actor": "a"},
        {"type": "adjust", "actor": "lurker", "add": {"hp": -1}},
        {"type": "pass", "actor": "lurker"},
    ):
        await bench.core.referee.act(ADMIN, id, action)
        await bench.work(id)
    turn = "**It is \\*A\\*'s turn.**"
    endings = [post.json["content"].splitlines()[-1] for post in receiver.requests]
    assert endings == [turn, "**Waiting for the GM.**", turn]


@pytest.mark.parametrize("given", ["/api/webhooks/1/a-b", "/api/v6/webhooks/1/a-b"])
async def test_it_asks_for_version_10_as_a_bot(bench, receiver, given):
    id = await bench.fight()
    await bench.hook(id, f"{receiver.url}{given}?thread_id=2", format="discord", after=0)
    await bench.work(id)
    [request] = receiver.requests
    assert request.path == "/api/v10/webhooks/1/a-b?thread_id=2&wait=true"
    assert re.fullmatch(r"DiscordBot \(http\S+, [\d.]+\)", request.headers["user-agent"])


@pytest.mark.parametrize("code", [200000, 240000])
async def test_blocked_words_get_a_placeholder_and_their_neighbors_are_posted(bench, receiver, monkeypatch, code):
    monkeypatch.setattr(discord, "PACE", 0)
    monkeypatch.setattr(retries, "WAITS", [0] * 3)
    refusal = Answer(400, body=json.dumps({"code": code}).encode())
    receiver.otherwise = lambda body: refusal if b"rude" in body else Answer()
    id = await bench.fight()
    await bench.hook(id, receiver.url, format="discord")
    for note in ("before", "rude", "after"):
        await bench.write(id, note=note)
    for _ in range(5):
        await bench.work(id)
    posted = [each.json["content"] for each in receiver.requests if each.status == 204]
    assert [re.search("before|record 3|after", each)[0] for each in posted] == ["before", "record 3", "after"]


def test_a_refusal_is_reported_with_discords_code():
    reply = Discord(None).explained(Reply(400, error="The receiver answered 400.", code=160005))
    assert reply.error == "The receiver answered 400. Discord's code is 160005: the thread is locked."
