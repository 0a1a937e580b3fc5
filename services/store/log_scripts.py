"""The scripts that write a log. `services.store.log` gives them their keys and arguments."""

from services.store.database import Script

HOLDS = """
local function holds(log, seq, hash)
  local entry = redis.call('XRANGE', log, seq .. '-0', seq .. '-0')[1]
  return entry and cjson.decode(entry[2][2]).hash == hash
end
"""
REVISE = """
-- By the clock's microseconds and not by one, or the next change would get a revision that a failover had lost.
local function revise(head)
  local clock = redis.call('TIME')
  return redis.call('HINCRBY', head, 'revision', tonumber(clock[2]) + 1)
end
"""
_NAMES = """
local head, log, marks, snapshots, feed, family_bytes, parts, receipts = unpack(KEYS)
local id, seq, prev, hash, record, mark, snapshot, secret, field, receipt = unpack(ARGV, 1, 10)
-- Then come the budget, the arguments of this script alone, and from `parts_at` on the parts of the snapshot.
local budget, parts_at = tonumber(ARGV[11]), tonumber(ARGV[12])

-- A client that lost the reply may send the very same append again.
local there = redis.call('HMGET', head, 'seq', 'hash', 'first', 'revision')
if there[1] and there[2] ~= prev then
  local stored = redis.call('XRANGE', log, seq .. '-0', seq .. '-0')[1]
  if stored and stored[2][2] == record then return {'written'} end
end
local earlier = redis.call('HGET', receipts, field)
if earlier then return {'repeated', earlier} end
"""
_KEEP = """
local function keep(seq, record, mark, snapshot)
  redis.call('XADD', log, seq .. '-0', 'record', record)
  if mark ~= '' then redis.call('HSET', marks, seq, mark) end
  if snapshot ~= '' then redis.call('ZADD', snapshots, seq, snapshot) end
  return #record + #snapshot
end
"""
_WRITE = f"""{_KEEP}
if budget and tonumber(redis.call('GET', family_bytes) or 0) >= budget then return {{'full'}} end
local bytes = 0
for at = leading_at, parts_at - 1, 4 do bytes = bytes + keep(unpack(ARGV, at, at + 3)) end
bytes = bytes + keep(seq, record, mark, snapshot)
local entry = redis.call('XADD', feed, '*', 'encounter', id, 'seq', seq)
redis.call('HSET', head, 'seq', seq, 'hash', hash, 'last_entry', entry)
if secret ~= '' then redis.call('HSET', head, 'secret', secret) end
if field ~= '' then redis.call('HSET', receipts, field, receipt) end
for at = parts_at, #ARGV, 2 do bytes = bytes + redis.call('HSETNX', parts, ARGV[at], ARGV[at + 1]) * #ARGV[at + 1] end
redis.call('INCRBY', family_bytes, bytes)
"""
APPEND = Script(f"""{_NAMES}
if not there[1] then return {{'gone'}} end
local seats, player, revision = KEYS[9], ARGV[13], ARGV[14]
if player ~= '' and not string.find(redis.call('HGET', seats, player) or '', '"revoked_at":null', 1, true) then
  return {{'gone'}}
end
-- Any records that lead up to this one follow, four arguments each, and `prev` is that of the first.
local leading_at = 15
local first = seq - (parts_at - leading_at) / 4
if there[2] ~= prev or there[1] + 1 ~= first or (there[4] or '0') ~= revision then return {{'stale'}} end
if there[3] + redis.call('XLEN', log) ~= first then return {{'damaged'}} end
{_WRITE}
return {{'written'}}
""")
BEGIN = Script(f"""{_NAMES}{HOLDS}{REVISE}
local seats, webhooks, family, encounters, root, source_log = unpack(KEYS, 9)
-- Only a sequel has these, and after them the `campaign` key of each host.
local previous, fights, hosts = unpack(KEYS, 15, 17)
local encounter, first, beside, leading_at = ARGV[13], ARGV[14], cjson.decode(ARGV[15]), parts_at
if root ~= head and redis.call('EXISTS', root) == 0 then return {{'gone'}} end
if previous and redis.call('EXISTS', previous) == 0 then return {{'gone'}} end
if there[1] then return {{'damaged'}} end
if first + redis.call('XLEN', log) ~= tonumber(seq) then return {{'diverged'}} end
if beside.source[1] and not holds(source_log, unpack(beside.source)) then return {{'diverged'}} end
{_WRITE}
redis.call('HSET', head, 'encounter', encounter, 'first', first, 'receipt', field)
-- The record that made it: a fork's is its first, though a simulated run follows it; an import's is its last.
redis.call('HSET', head, 'made_seq', root == head and seq or first, 'made_entry', entry)
for name, seat in pairs(beside.seats) do redis.call('HSET', seats, name, seat) end
for name, webhook in pairs(beside.webhooks) do redis.call('HSET', webhooks, name, webhook) end
if previous then
  redis.call('HSET', previous, 'next', (redis.call('HGET', previous, 'next') or '') .. ' ' .. id)
  revise(previous)
  if redis.call('EXISTS', fights) == 0 then redis.call('RPUSH', fights, beside.campaign) end
  redis.call('RPUSH', fights, id)
  for at, host in ipairs(beside.hosts) do
    redis.call('SADD', hosts, host)
    redis.call('SET', KEYS[17 + at], beside.campaign)
  end
end
for _, staged in ipairs({{log, marks, snapshots, family_bytes, parts}}) do redis.call('PERSIST', staged) end
redis.call('RPUSH', family, id)
redis.call('SADD', encounters, id)
return {{'written'}}
""")
STAGE = Script(f"""
local log, marks, snapshots, family_bytes, parts, root = unpack(KEYS)
local seconds, parts_at, bytes = ARGV[1], tonumber(ARGV[2]), 0
{_KEEP}
for at = 3, parts_at - 1, 4 do bytes = bytes + keep(unpack(ARGV, at, at + 3)) end
for at = parts_at, #ARGV, 2 do bytes = bytes + redis.call('HSETNX', parts, ARGV[at], ARGV[at + 1]) * #ARGV[at + 1] end
bytes = redis.call('INCRBY', family_bytes, bytes)
-- The family's keys expire too, unless it exists already.
for at = 1, redis.call('EXISTS', root) == 1 and 3 or 5 do redis.call('EXPIRE', KEYS[at], seconds) end
return bytes
""")
DESCRIBE = Script(f"""{REVISE}
if redis.call('EXISTS', KEYS[1]) == 0 then return 0 end
redis.call('HSET', KEYS[1], unpack(ARGV))
return revise(KEYS[1])
""")
IS_WHOLE = Script("""
local first, seq = unpack(redis.call('HMGET', KEYS[1], 'first', 'seq'))
return not first or first + redis.call('XLEN', KEYS[2]) == seq + 1
""")
