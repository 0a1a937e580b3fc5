"""The Lua behind `Outbox`. Times are milliseconds on Redis's clock, so the workers' clocks need not agree."""

from services.store.database import Script

_NOW = """
local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
"""
_NAMES = f"""{_NOW}
local webhooks, due, state, cursors, heads, owed, attempts, receipts = unpack(KEYS)
local id, ref = ARGV[1], ARGV[2]
local exists = redis.call('HEXISTS', webhooks, id) == 1
local stopped, holder, held_until, rest_until =
  unpack(redis.call('HMGET', state, 'stopped', 'holder', 'held_until', 'rest_until'))
held_until, rest_until = tonumber(held_until or 0), tonumber(rest_until or 0)

-- Says when a job is next wanted, and gives the wait. While one holds the lease, that is when the lease runs out.
local function schedule()
  local first = redis.call('ZRANGEBYSCORE', owed, 0, '(inf', 'WITHSCORES', 'LIMIT', 0, 1)[2]
  if stopped or not first then
    redis.call('ZREM', due, ref)
    return false
  end
  local at = math.max(tonumber(first), rest_until, held_until)
  redis.call('ZADD', due, at, ref)
  return math.max(at - now, 0)
end
"""
_ONCE = """
local earlier = redis.call('HGET', receipts, ARGV[3])
if earlier then return earlier end
if not exists then return 0 end
if ARGV[3] ~= '' then redis.call('HSET', receipts, ARGV[3], ARGV[4]) end
"""

DUE = Script(f"{_NOW} return redis.call('ZRANGEBYSCORE', KEYS[1], 0, now, 'LIMIT', 0, ARGV[1])")

OWE = Script(f"""{_NAMES}
local lane, head, cursor = unpack(ARGV, 3)
if not exists or stopped == 'revoked' then return 'nothing' end
local known = redis.call('HGET', heads, lane)
if not known and not cursor then return 'unstarted' end
-- Any other head is worth a look, even a lower one: the log may have lost its end.
if head == known then return 'nothing' end
if cursor then redis.call('HSETNX', cursors, lane, cursor) end
redis.call('HSET', heads, lane, head)
if redis.call('ZADD', owed, 'NX', now, lane) == 0 then return 'nothing' end
local was = tonumber(redis.call('ZSCORE', due, ref) or now + 1)
return schedule() == 0 and was > now and 'ask' or 'nothing'
""")

TAKE = Script(f"""{_NAMES}
local token, lease, count = ARGV[3], tonumber(ARGV[4]), ARGV[5]
if not exists or stopped or (holder ~= token and held_until > now) then return false end
if holder ~= token or held_until - now < lease * 0.75 then
  held_until = now + lease
  redis.call('HSET', state, 'holder', token, 'held_until', held_until)
  schedule()
end
local lanes = {{}}
if rest_until > now then return lanes end
for at, lane in ipairs(redis.call('ZRANGEBYSCORE', owed, 0, now, 'LIMIT', 0, count)) do
  lanes[at] = {{lane, redis.call('HGET', cursors, lane), redis.call('HGET', heads, lane)}}
end
return lanes
""")

SETTLE = Script(f"""{_NAMES}
local token, lane, was, cursor, head_was, reached, wait, rest, attempt, kept = unpack(ARGV, 3)
if not exists or holder ~= token or redis.call('HGET', cursors, lane) ~= was then return 0 end
redis.call('HSET', cursors, lane, cursor)
local head = redis.call('HGET', heads, lane)
if reached == '' or (head ~= head_was and head ~= reached) then
  redis.call('ZADD', owed, wait == '' and 'inf' or now + wait, lane)
else
  redis.call('ZREM', owed, lane)
  redis.call('HSET', heads, lane, reached)
  if string.find(lane, ':', 1, true) then  -- A redelivery leaves no cursor behind.
    redis.call('HDEL', cursors, lane)
    redis.call('HDEL', heads, lane)
  end
end
if rest ~= '0' then
  rest_until = math.max(rest_until, now + rest)
  redis.call('HSET', state, 'rest_until', rest_until)
end
if attempt ~= '' then
  redis.call('LPUSH', attempts, attempt)
  redis.call('LTRIM', attempts, 0, kept - 1)
end
return (stopped or rest_until > now) and 0 or 1
""")

RELEASE = Script(f"""{_NAMES}
if holder ~= ARGV[3] then return false end
redis.call('HDEL', state, 'holder', 'held_until')
held_until = 0
return schedule()
""")

STOP = Script(f"""{_NAMES}
if exists then redis.call('HSET', state, 'stopped', ARGV[3]) end
redis.call('ZREM', due, ref)
""")

RESUME = Script(f"""{_NAMES}{_ONCE}
redis.call('HDEL', state, 'stopped', 'rest_until')
stopped, rest_until = false, 0
for _, lane in ipairs(redis.call('ZRANGE', owed, 0, -1)) do
  local without_failures = string.gsub(redis.call('HGET', cursors, lane), '^(%d+ %d+) %d+', '%1 0')
  redis.call('HSET', cursors, lane, without_failures)
  redis.call('ZADD', owed, now, lane)
end
schedule()
return 1
""")

REDELIVER = Script(f"""{_NAMES}{_ONCE}
local lane, head, cursor = unpack(ARGV, 5)
redis.call('HSET', cursors, lane, cursor)
redis.call('HSET', heads, lane, head)
redis.call('ZADD', owed, now, lane)
schedule()
return 1
""")

PAUSE = Script(f"""{_NAMES}
local encounter = ARGV[3]
for _, lane in ipairs(redis.call('ZRANGE', owed, 0, -1)) do
  if string.sub(lane, 1, #encounter) == encounter then
    redis.call('ZREM', owed, lane)
    local delivered = string.match(redis.call('HGET', cursors, lane), '%d+')
    redis.call('HDEL', heads, lane)
    if lane == encounter then redis.call('HSET', heads, lane, delivered) else redis.call('HDEL', cursors, lane) end
  end
end
schedule()
""")

FORGET = Script(f"""{_NAMES}
local encounter = ARGV[3]
redis.call('HDEL', cursors, encounter)
redis.call('HDEL', heads, encounter)
for _, lane in ipairs(redis.call('ZRANGE', owed, 0, -1)) do
  if string.sub(lane, 1, #encounter) == encounter then
    redis.call('HDEL', cursors, lane)
    redis.call('HDEL', heads, lane)
    redis.call('ZREM', owed, lane)
  end
end
for _, attempt in ipairs(redis.call('LRANGE', attempts, 0, -1)) do
  if string.find(attempt, encounter, 1, true) then redis.call('LREM', attempts, 1, attempt) end
end
schedule()
""")

REMOVE = Script(f"""{_NAMES}
local lanes = redis.call('HKEYS', heads)
redis.call('HDEL', webhooks, id)
redis.call('ZREM', due, ref)
redis.call('UNLINK', state, cursors, heads, owed, attempts)
return lanes
""")
