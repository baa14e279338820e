import asyncio
import os

import pytest

from tests.support.host import COMMAND, Host
from tests.support.loopback import TOKEN, Loopback

termios = pytest.importorskip("termios")


async def test_a_terminal_never_shows_the_token_and_gets_another_try(tmp_path):
    ours, theirs = os.openpty()
    shown = b""

    async def read_until(words, times=1):
        nonlocal shown
        while shown.count(words) < times:
            shown += await asyncio.to_thread(os.read, ours, 4096)

    async with Loopback() as discord:
        process = await asyncio.create_subprocess_exec(
            *COMMAND,
            "setup",
            cwd=tmp_path,
            env=Host(tmp_path, discord.environment).environment | {"DISCORD_TOKEN": ""},
            start_new_session=True,  # or it would ask on the terminal that runs the tests
            **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
        )
        os.close(theirs)
        try:
            async with asyncio.timeout(60):
                for times, token in enumerate(("mistyped", TOKEN), 1):
                    await read_until(b"will not show", times)
                    while termios.tcgetattr(ours)[3] & termios.ECHO:  # noqa: ASYNC110
                        await asyncio.sleep(0.05)
                    os.write(ours, f"{token}\n".encode())
                await read_until(b"upcard run")
                assert await process.wait() == 0
        finally:
            if process.returncode is None:
                process.kill()
            os.close(ours)
    assert b"Discord refused" in shown
    assert TOKEN.encode() not in shown
    assert b"mistyped" not in shown
    assert (tmp_path / ".env").read_text() == f"DISCORD_TOKEN={TOKEN}\n"
