"""One log, on standard error, for our events and our libraries'."""

import logging
import sys
from collections.abc import Collection
from typing import Any, Literal

import structlog

LogFormat = Literal["text", "json"]


class _Redacting(structlog.stdlib.ProcessorFormatter):
    """A formatter that hides the tokens, which a library's or a proxy's error may quote."""

    def __init__(self, secrets: Collection[str], **options: Any) -> None:
        super().__init__(**options)
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in filter(None, self._secrets):
            line = line.replace(secret, "[token]")
        return line


def configure_logs(
    level: int = logging.INFO, secrets: Collection[str] = (), form: LogFormat = "text"
) -> None:
    stamps: list[structlog.typing.Processor] = [
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper(fmt="iso" if form == "json" else "%Y-%m-%d %H:%M:%S"),
    ]
    # Plain tracebacks, because the rich ones print local variables: secrets and tokens.
    rendering: list[structlog.typing.Processor] = (
        [structlog.processors.format_exc_info, structlog.processors.JSONRenderer()]
        if form == "json"
        else [
            structlog.dev.ConsoleRenderer(
                colors=sys.stderr.isatty(), exception_formatter=structlog.dev.plain_traceback
            )
        ]
    )
    processors = [structlog.stdlib.ProcessorFormatter.remove_processors_meta, *rendering]
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(secrets, processors=processors, foreign_pre_chain=stamps))
    logging.captureWarnings(True)
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("bot").setLevel(level)
    structlog.configure(
        processors=[*stamps, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
    )
