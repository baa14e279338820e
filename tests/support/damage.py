"""What crashes and bad disks do to a SQLite file."""

import sqlite3
from contextlib import closing
from pathlib import Path


def bytes_of(path):
    both = (path, Path(f"{path}-wal"))
    return {file: file.read_bytes() for file in both if file.exists()}


def crash_after(path, script):
    """Leave the change in the write-ahead log, as a kill does."""
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
        left = bytes_of(path)
    for file, content in left.items():
        file.write_bytes(content)


def overwrite(path, name):
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as connection:
        query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        (page,) = connection.execute(query, [name]).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xa5" * 4096)


HARMS = {
    "emptied": lambda path: path.write_bytes(b""),
    "halved": lambda path: path.write_bytes(path.read_bytes()[: 20 * 4096]),
    "beheaded": lambda path: path.write_bytes(bytes(100) + path.read_bytes()[100:]),
    "table overwritten": lambda path: overwrite(path, "wallets"),
    "index overwritten": lambda path: overwrite(path, "ledger_by_member"),
}
