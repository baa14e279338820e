import logging

import pytest
import structlog

from bot.core.errors import HostError
from bot.core.logs import configure_logs
from bot.settings import load_settings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    "line",
    [
        "DISCORD_TOKEN=a.b-c",
        '  DISCORD_TOKEN = "a.b-c"  ',
        "export DISCORD_TOKEN='Bot a.b-c' # mine",
        "discord_token=Bot a.b-c",
        "DISCORD_TOKEN=\u201ca.b-c\u201d",
    ],
)
def test_dot_env_as_people_save_it(upcard, tmp_path, capsys, line, encoding):
    (tmp_path / ".env").write_bytes(f"{line}\r\n# café\r\nUPCARD_LOOK= Text\r\n".encode(encoding))
    settings = load_settings()
    assert (settings.token.get_secret_value(), settings.look) == ("a.b-c", "text")
    assert capsys.readouterr().err == ""


def test_a_misspelt_setting_is_named_without_its_value(upcard, tmp_path, capsys):
    (tmp_path / ".env").write_text("UPCARD_LOKO=text\nDISCORD_TOKN=hunter2\nEDITOR=ed\n")
    load_settings()
    assert capsys.readouterr().err.splitlines() == [
        "Warning: UPCARD_LOKO is not a setting. Did you mean UPCARD_LOOK?",
        "Warning: DISCORD_TOKN is not a setting. Did you mean DISCORD_TOKEN?",
    ]


def test_a_windows_path_that_double_quotes_would_mangle_is_refused(upcard, tmp_path, monkeypatch):
    monkeypatch.delenv("UPCARD_DATABASE")
    (tmp_path / ".env").write_text('UPCARD_DATABASE="C:\\bots\\table.db"')
    with pytest.raises(HostError, match="single quotes"):
        load_settings()


def test_the_token_never_reaches_a_log(capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    configure_logs(secret="a.b-c")
    try:
        logging.getLogger("discord").error("refused", exc_info=ValueError("Bot a.b-c"))
    finally:
        structlog.reset_defaults()
    assert "ValueError: Bot [token]" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("CLICK_LIMIT", "-1", "must be greater than or equal to 0."),
        ("CLICK_LIMIT", "fast", "must be a valid number."),
        ("CLICK_LIMIT", "nan", "must be a finite number."),
        ("KEEP_DAYS", "1.5", "must be a valid integer."),
        ("METRICS", "yes", "must be a port"),
        ("METRICS", "70000", "must be a port"),
        ("DATABASE", "postgresql://me:hun@ter2@127.0.0.1/x", "must have %40"),
        ("LOG_FORMAT", "xml", "must be one of text, json."),
        ("DATABASE", "postgresql://me:hunter2@host:port/x", "must look like postgresql://"),
    ],
)
def test_a_bad_value_is_named(upcard, monkeypatch, name, value, cause):
    monkeypatch.setenv(f"UPCARD_{name}", value)
    with pytest.raises(HostError) as raised:
        load_settings()
    assert str(raised.value).startswith(f"UPCARD_{name} {cause}")


@pytest.mark.parametrize(
    ("value", "address"),
    [("9100", ("127.0.0.1", 9100)), ("0.0.0.0:80", ("0.0.0.0", 80)), ("[::1]:80", ("::1", 80))],
)
def test_metrics_stay_on_loopback_unless_told(upcard, monkeypatch, value, address):
    monkeypatch.setenv("UPCARD_METRICS", value)
    assert load_settings().metrics == address


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'UPCARD_DATABASE="hunter2.db', "Line 3 of .env"),
        (b"UPCARD_DATABASE: hunter2.db", "Line 3 of .env"),
        (b"UPCARD_DATABASE:postgres://u:hunter2@127.0.0.1/x", "Line 3 of .env"),
        (b"UPCARD_DATABASE=postgresql:/u:hunter2@127.0.0.1/x", "must be a file's path"),
        (b"UPCARD_DATABASE=host=127.0.0.1 password=hunter2", "must be a file's path"),
        ("UPCARD_DATABASE=hunter2.db\r\n".encode("utf-16-le"), ".env"),
    ],
)
def test_a_mistyped_database_never_becomes_another(upcard, tmp_path, monkeypatch, line, cause):
    monkeypatch.delenv("UPCARD_DATABASE")
    (tmp_path / ".env").write_bytes(b"DISCORD_TOKEN=" + b"a" * 70 + b"\n\n" + line)
    with pytest.raises(HostError, match=cause) as raised:
        load_settings()
    assert "hunter2" not in str(raised.value)


def test_a_path_may_have_curly_quotes_and_variables(upcard, tmp_path, monkeypatch):
    monkeypatch.setenv("PLACE", str(tmp_path))
    monkeypatch.setenv("UPCARD_DATABASE", "\u201c$PLACE/x.db\u201d")
    assert load_settings().database == tmp_path / "x.db"
