"""Where models and replies are kept, and how a file gets there whole or not at all."""

import logging
import os
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from code4logic.files import replacing

log = logging.getLogger(__name__)


def cache_folder() -> Path:
    return Path(os.environ.get("CODE4LOGIC_CACHE_DIR") or user_cache_path("code4logic"))


def build_once(path: Path, build: Callable[[Path], None]) -> Path:
    """Make a file unless it is there. Safe against a kill, and against another process doing so."""
    if path.exists():
        return path
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path.with_suffix(".lock"))
    try:
        lock.acquire(timeout=1)
    except Timeout:
        log.info("Waiting for another code4logic to finish preparing %s", path.name)
        lock.acquire()
    try:
        if not path.exists():
            with replacing(path, path.with_suffix(".partial")) as partial:
                build(partial)
    finally:
        lock.release()
    return path
