"""What `fracas serve`, `fracas api` and `fracas worker` run, in the order it starts. It stops in reverse."""

import asyncio
import gc
import logging
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Coroutine
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from functools import partial
from socket import socket
from typing import Any

import uvloop

from services.launch import children
from services.launch.folder import DataFolder, Running
from services.launch.greeting import greet
from services.launch.install import ensure_redis
from services.launch.open_files import allow_many_connections
from services.launch.private_redis import private_redis
from services.launch.web import listen, network_urls, serve_http, url_of
from services.runtime.logs import configure_logs
from services.runtime.settings import CannotStart, Settings
from services.store.preflight import check_redis

log = logging.getLogger(__name__)


def serve(settings: Settings, install_redis: bool) -> None:
    configure_logs(settings, "api")
    folder = DataFolder(settings.data_dir)
    with folder.claimed(), listen(settings.host, settings.port) as listener:
        _until_signalled(_serve_all(settings, folder, listener, _choose_redis(settings, folder, install_redis)))


def api(settings: Settings) -> None:
    configure_logs(settings, "api")
    url = _redis_url(settings, "api")
    if not settings.admin_token:
        raise CannotStart(
            "`fracas api` needs FRACAS_ADMIN_TOKEN, the same for every API process. "
            "Make one with `openssl rand -hex 32`."
        )
    with listen(settings.host, settings.port) as listener:
        check_redis(url, settings)
        ready = partial(log.info, "The API is ready", extra={"url": url_of(listener)})
        _until_signalled(_serve_api(settings, listener, ready))


def worker(settings: Settings, supervised: bool) -> None:
    configure_logs(settings, "worker")
    url = _redis_url(settings, "worker")
    if supervised:
        children.end_with_parent()
        os.nice(5)  # Players wait for the API; projections can lag a moment.
    else:
        check_redis(url, settings)
        log.info("The worker is starting")
    _until_signalled(_work(settings))


def _redis_url(settings: Settings, command: str) -> str:
    if settings.redis_url:
        return settings.redis_url
    raise CannotStart(
        f"`fracas {command}` needs FRACAS_REDIS_URL, such as redis://localhost:6379. "
        "To run everything with a private Redis, use `fracas serve`."
    )


def _choose_redis(settings: Settings, folder: DataFolder, install: bool) -> AbstractAsyncContextManager[str]:
    if settings.redis_url:
        check_redis(settings.redis_url, settings)
        return nullcontext(settings.redis_url)
    if settings.redis_cluster:
        raise CannotStart("FRACAS_REDIS_CLUSTER needs FRACAS_REDIS_URL, naming a node of the cluster.")
    if settings.replicas:
        raise CannotStart("FRACAS_REPLICAS needs FRACAS_REDIS_URL, since the private Redis has no replica.")
    return private_redis(ensure_redis(install), folder.redis)


async def _serve_all(
    given: Settings, folder: DataFolder, listener: socket, redis: AbstractAsyncContextManager[str]
) -> None:
    token, url = given.admin_token or folder.admin_token(), url_of(listener)
    async with redis as redis_url, children.kept_running("worker", partial(_start_worker, given, redis_url)):
        settings = given.model_copy(update={"redis_url": redis_url, "admin_token": token})
        running = Running(url, redis_url, given.queue_url, given.redis_cluster, not given.admin_token)
        with folder.announced(running):
            network = network_urls(listener)
            ready = partial(greet, given, url, network, token)
            await _serve_api(settings, listener, ready, next(iter(network), None), private=not given.redis_url)


async def _serve_api(
    settings: Settings,
    listener: socket,
    on_ready: Callable[[], None],
    network_url: str | None = None,
    private: bool = False,
) -> None:
    from services.api.app import create_app  # Late, so that the worker loads at the same time.

    app = create_app(settings, network_url)
    app.state.on_private_redis = private
    _tune_process()
    await serve_http(app, listener, on_ready)


async def _start_worker(settings: Settings, redis_url: str) -> children.Process:
    return subprocess.Popen(  # noqa: ASYNC220 (uvloop's own subprocesses take no process group)
        # Without -P, a `services` or `rules` folder where the user stands would be imported instead of ours.
        [sys.executable, "-P", "-m", "services.cli.main", "worker", "--supervised"],
        env=os.environ | {"FRACAS_REDIS_URL": redis_url, "FRACAS_DATA_DIR": str(settings.data_dir)},
        stdin=subprocess.PIPE,
        process_group=0,  # Ctrl-C reaches the parent alone, which stops the parts in order.
    )


async def _work(settings: Settings) -> None:
    from services.worker.main import run_worker

    _tune_process()
    stop = asyncio.Event()
    working = asyncio.create_task(run_worker(settings, stop))
    try:
        await asyncio.shield(working)
    finally:
        stop.set()
        with suppress(TimeoutError):  # What it leaves unfinished, another worker takes over.
            await asyncio.wait_for(working, children.GRACE / 2)


def _tune_process() -> None:
    allow_many_connections()
    # States are many small objects with no cycles. Searching them, and all that was imported, only causes pauses.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
    # The loop gives up the interpreter at each system call, and would wait 5 ms for a busy thread to give it back.
    sys.setswitchinterval(0.0005)


def _until_signalled(job: Coroutine[Any, Any, None]) -> None:
    """Runs the job, and cancels it at the first signal to stop. Later ones would only interrupt its tidying up."""

    async def run() -> None:
        task = asyncio.create_task(job)
        signals = [signal.SIGINT, signal.SIGTERM]
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As it is under nohup.
            signals.append(signal.SIGHUP)
        for number in signals:
            asyncio.get_running_loop().add_signal_handler(number, lambda: task.cancelling() or task.cancel())
        with suppress(asyncio.CancelledError):
            await task

    uvloop.run(run())
