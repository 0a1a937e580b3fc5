"""What any use of the store can raise. Other packages import redis-py's errors from here, and never redis-py itself."""

from redis.exceptions import OutOfMemoryError, RedisClusterException, RedisError

__all__ = ["Gone", "OutOfMemoryError", "RedisClusterException", "RedisError"]


class Gone(Exception):
    """The encounter or webhook does not exist, or has just been deleted."""
