"""Records how long each message that the tests sent could be, for translators."""

import json
from pathlib import Path

from tests.support.pseudo.alphabet import sources
from tests.support.pseudo.lengths import allowances


def record(watch, path):
    """Merge a test's findings into a JSON file. A message with no fixed limit has null."""
    import fcntl  # which Windows lacks

    with Path(path).open("a+", encoding="utf-8") as file:
        fcntl.flock(file, fcntl.LOCK_EX)  # other workers write it too
        file.seek(0)
        known = json.loads(file.read() or "{}")
        for source in sources(" ".join([*watch.drawn, *(field.text for field in watch.sent)])):
            known.setdefault(source.id, None)
        for field in watch.fixed():
            for source, most in allowances(field).items():
                known[source.id] = min(most, known.get(source.id) or most)
        file.truncate(0)
        json.dump(known, file, indent=1, ensure_ascii=False)
