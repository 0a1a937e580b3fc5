"""What any use of the store can raise. Other packages import redis-py's errors from here, and never redis-py itself."""

from redis.exceptions import OutOfMemoryError, ReadOnlyError, RedisClusterException, RedisError

__all__ = ["Diverged", "Gone", "OutOfMemoryError", "ReadOnlyError", "RedisClusterException", "RedisError"]


class Gone(Exception):
    """The encounter or webhook does not exist, or has just been deleted."""


class Diverged(RedisError):
    """A record that was read is no longer in the log, as after a failover. Like an outage, it calls for another try."""
