"""Logging that never keeps a request waiting. A Windows console takes no text while some is selected."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from logging.handlers import QueueHandler, QueueListener, RotatingFileHandler
from pathlib import Path
from queue import SimpleQueue

MAX_LOG_BYTES = 1024**2
OLD_LOGS = 3


@contextmanager
def logging_in_background(file: Path | None) -> Iterator[None]:
    """Give each of the root logger's handlers a thread and a queue, and add a rotating file."""
    root = logging.getLogger()
    before, root.handlers = root.handlers, []
    with ExitStack() as held:
        for handler in [*before, held.enter_context(closing(_rotating(file)))] if file else before:
            waiting: SimpleQueue[logging.LogRecord] = SimpleQueue()
            listener = QueueListener(waiting, handler, respect_handler_level=True)
            listener.start()
            held.callback(listener.stop)
            root.addHandler(QueueHandler(waiting))
        held.callback(setattr, root, "handlers", before)
        yield


def _rotating(file: Path) -> logging.Handler:
    handler = RotatingFileHandler(file, "a", MAX_LOG_BYTES, OLD_LOGS, encoding="utf-8", delay=True)
    handler.setFormatter(logging.Formatter("{asctime} {levelname} {name}: {message}", style="{"))
    return handler
