"""A log that loses its end, as in a failover to a replica that was behind."""


def saved(service, id):
    """Gives a function that puts all of this fight's keys back as they are now, in one step."""

    def keys(redis):
        return list(redis.scan_iter(f"fracas:*:{id}:*", count=10_000))

    with service.redis() as redis:
        dumps = {key: redis.execute_command("DUMP", key, NEVER_DECODE=True) for key in keys(redis)}

    def lose_the_rest():
        with service.redis() as redis, redis.pipeline() as step:
            step.delete(*keys(redis))
            for key, dump in dumps.items():
                step.restore(key, 0, dump)
            step.execute()

    return lose_the_rest
