"""A PostgreSQL server of the tests' own, on loopback, in a scratch folder."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import NullPool, create_engine

from bot.store.db import migrations
from bot.store.db.postgres import address

# PostgreSQL will not run as root.
_USER = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


def programs():
    on_path = shutil.which("pg_ctl")
    debian = max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None)
    return Path(on_path or debian).resolve().parent if on_path or debian else None


def why_not():
    if not find_spec("psycopg"):
        return "the `postgres` extra is not installed"
    return None if programs() else "PostgreSQL's pg_ctl is not installed"


class Cluster:
    def __init__(self, folder, durable):
        self._folder, self._names, self._durable = folder, itertools.count(), durable
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._run("initdb", "--auth=trust", "--username=upcard", "--no-sync", "--encoding=UTF8")

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync={self._durable}"
        if not self._durable:  # it would visit each of the tests' many databases
            options += " -c autovacuum=off"
        self._run("pg_ctl", "start", "--wait", "--log=log", f"--options={options}")

    def stop(self, mode="immediate"):
        """By default with no checkpoint and no goodbye, as in a crash."""
        if (self._folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", f"--mode={mode}")

    def new_url(self, migrated=False):
        """That of a new database: an empty one, or one with the tables and no rows."""
        name = f"upcard_{next(self._names)}"
        template = self._migrated_template if migrated else "template1"
        with self.connect("postgres") as connection:
            quickly = "STRATEGY FILE_COPY" if connection.info.server_version >= 150_000 else ""
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template} {quickly}")
        return self._url(name)

    def new_location(self, migrated=False):
        return address(self.new_url(migrated))

    def connect(self, name):
        import psycopg

        return psycopg.connect(self._url(name), autocommit=True)

    def sql(self, statement):
        with self.connect("postgres") as connection:
            connection.execute(statement)

    @cached_property
    def _migrated_template(self):
        location = self.new_location()
        engine = create_engine(location.set(drivername="postgresql+psycopg"), poolclass=NullPool)
        with engine.begin() as connection:
            migrations.upgrade(connection)
        return location.database

    def _url(self, name):
        return f"postgresql://upcard@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments):
        command = [programs() / program, "--pgdata=data", *arguments]
        options = {"user": _USER} if _USER else {}
        subprocess.run(command, cwd=self._folder, check=True, stdout=subprocess.DEVNULL, **options)


@contextmanager
def running_cluster(durable=False):
    with tempfile.TemporaryDirectory(prefix="upcard-postgres-") as scratch:
        if _USER:
            shutil.chown(scratch, _USER)
        cluster = Cluster(Path(scratch), durable)
        try:
            cluster.start()
            yield cluster
        finally:
            cluster.stop()
