"""Afterwards: does what the service holds agree with what it told its clients? Each check yields its findings."""

import hashlib
from collections import defaultdict
from functools import cache
from typing import get_args

import orjson
import rfc8785

from events.timeline import replayed_by, rewound_to
from projections.fold.moment import fold
from projections.views import readings
from projections.views.viewer import Viewer
from projections.views.visibility import EVERYTHING
from services.store import keys
from services.store.feeds import GROUP
from tests.faults.client import Landing


def landing(record):
    return Landing(record["encounter"], record["seq"], record["hash"])


def stored_logs(client, redis):
    """Every encounter in Redis, whether or not any client heard of it."""
    ids = sorted(head.decode().split(":")[2] for head in redis.scan_iter("fracas:*:head", count=1000))
    read = cache(orjson.loads)  # Forks share most of their records.
    return {id: list(map(read, client.get(f"/encounters/{id}/export").content.splitlines())) for id in ids}


def check_requests(requests, logs):
    written = defaultdict(set)
    for id, log in logs.items():
        for record in (each for each in log if each["encounter"] == id and "amendment" not in each):
            last = (replayed_by(record) or {}).get("last", record["seq"])  # A correction is answered with its last.
            key = record["action"].get("note") or record["action"].get("name")
            written[key].update(map(landing, log[last - 1 : last]))
    for request in requests:
        found, what = written.pop(request.key, set()), f"{request.key}, to {request.path},"
        if len(found) > 1:
            yield "twice", f"{what} is at {sorted(found)}"
        if lost := request.acknowledged - found:
            yield "lost", f"{what} was acknowledged at {sorted(lost)}"
        if found and not request.acknowledged and not request.in_doubt:
            yield "unasked", f"{what} was refused, and is at {sorted(found)}"
    for key, found in written.items():
        yield "unasked", f"Nobody sent {key}, which is at {sorted(found)}"


def check_corrections(id, log):
    for record in log:
        if record["encounter"] == id and (replayed := replayed_by(record)):
            seq, last = record["seq"], replayed["last"]
            if [each.get("amendment", {}).get("seq") for each in log[seq:last]] != [seq] * (last - seq):
                yield "torn", f"{id} has only part of the correction of record {seq}"


def check_chain(id, log):
    """With another library's RFC 8785 than the service's own. A shared record is hashed with its own encounter."""
    previous = None
    for seq, record in enumerate(log, 1):
        sound = record["encounter"] != id or record["hash"] == _digest(record)
        if not sound or (record["seq"], record["prev"]) != (seq, previous):
            yield "chain", f"{id} breaks at record {seq}"
            return
        previous = record["hash"]


def check_verification(client, id):
    """The service's own verifier, which also derives the dice and decides each action again."""
    if not (report := client.get(f"/encounters/{id}/verification").json()).get("ok"):
        yield "verification", f"{id}: {report}"


def replay(log, folded):
    """The last moment and the `hp_history`, from nothing but the records. `folded` keeps each record's, by hash."""
    moments, points = {0: None}, []
    for record in log:
        if record["hash"] not in folded:
            before = moments[record["seq"] - 1]
            after = fold(before, record, moments[rewound_to(record) or 0]).after
            folded[record["hash"]] = after, list(readings.history_points(before, after))
        moments[record["seq"]], new_points = folded[record["hash"]]
        points += new_points
    return moments[len(log)], points


def check_replay(client, id, log, folded):
    moment, points = replay(log, folded)
    expected = _as_json(Viewer("admin").view(moment, moment.state))
    for number, api in enumerate(client.apis, 1):  # Each has a cache of its own.
        view = api.get(f"/encounters/{id}").json()
        if any(view.get(name) != value for name, value in expected.items()):
            yield "view", f"api-{number} differs from a replay of {id}"
    stored = readings.project(moment) | {"hp_history": points}
    for name in get_args(readings.Name):
        expected = _as_json({"seq": moment.seq, "data": readings.show(name, stored[name], EVERYTHING)})
        if (served := client.apis[0].get(f"/encounters/{id}/projections/{name}").json()) != expected:
            yield "projection", f"{name} of {id}, at {served.get('seq')}, differs from a replay to {moment.seq}"
            return


def check_list(client, logs):
    listed, cursor = [], {}
    for _ in range(len(logs)):
        page = client.get("/encounters", limit=200, **cursor).json()
        listed += [(each["id"], each["seq"]) for each in page["encounters"]]
        if not page["next"]:
            break
        cursor = {"cursor": page["next"]}
    if differing := set(listed) ^ {(id, len(log)) for id, log in logs.items()}:
        yield "projection", f"The encounter list differs from the logs in {sorted(differing)[:5]}"


def check_streams(streamed, logs):
    for id, seen in streamed.items():
        if seen != [landing(record) for record in logs.get(id, ())]:
            yield "stream", f"{id} has {len(logs.get(id, ()))} records, and its stream gave {[s.seq for s in seen]}"


def check_webhook(received, logs, failed_over=False):
    """A repeat is allowed, and has the same id. Dropping those must leave each encounter's own records, in order.

    Before a failover, a record can go out that is then lost.
    """
    delivered = defaultdict(list)
    for data in {each.id: each.json["data"] for each in received}.values():
        delivered[data["encounter"]].append(landing(data["record"]))
    for id, log in logs.items():
        own = [landing(record) for record in log if record["encounter"] == id]
        lost = set(delivered[id]) - set(own) if failed_over else ()
        if [each for each in delivered[id] if each not in lost] != own:
            yield "webhook", f"{id} has {own[0].seq} to {own[-1].seq}, and {[each.seq for each in delivered[id]]} came"


def unfinished_wakeups(redis):
    partitions = orjson.loads(redis.get(keys.LAYOUT))["partitions"]
    feeds = [keys.partition_key(f"{number:02x}", "feed") for number in range(partitions)]
    groups = {feed: group for feed in feeds for group in redis.xinfo_groups(feed) if group["name"] == GROUP.encode()}
    unread = (redis.xrange(feed, b"(" + group["last-delivered-id"]) for feed, group in groups.items())
    return sum(group["pending"] for group in groups.values()) + sum(map(len, unread))


def check_processes(parts):
    """A fault may be worth a warning. It is never worth an error."""
    for part in parts:
        for line in part.log.read_text(errors="replace").splitlines():
            if '"level": "error"' in line or line.startswith("Traceback"):
                yield "error", f"{part.name}: {line[:200]} ... {line[200:][-400:]}"


def _digest(record):
    return hashlib.sha256(rfc8785.dumps({name: value for name, value in record.items() if name != "hash"})).hexdigest()


def _as_json(value):
    return orjson.loads(orjson.dumps(value))
