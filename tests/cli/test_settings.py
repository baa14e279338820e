import logging
import re
import shutil
from pathlib import Path

import pytest
import structlog

from bot.core.errors import HostError
from bot.core.logs import configure_logs
from bot.settings import Settings, lacks_token, load_settings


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
    configure_logs(secrets=["a.b-c", ""])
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


def test_the_reveal_is_on_unless_the_host_makes_off_the_default(upcard, monkeypatch):
    assert load_settings().guild_settings().reveal is True
    monkeypatch.setenv("UPCARD_REVEAL", "false")
    assert load_settings().guild_settings().reveal is False
    monkeypatch.setenv("UPCARD_REVEAL", "sometimes")
    with pytest.raises(HostError, match="UPCARD_REVEAL"):
        load_settings()


EVERY_SETTING = {
    "UPCARD_UNBELIEVABOAT_TOKEN": "d.e-f",
    "UPCARD_UNBELIEVABOAT_URL": "http://127.0.0.1:1/api/v1",
    "UPCARD_DOUBLE_TAP_MS": "450",
    "UPCARD_LANGUAGE": "en",
    "DISCORD_TOKEN": "a.b-c",
    "UPCARD_DATABASE": "postgresql://me:a#b@127.0.0.1/x",
    "UPCARD_DATA_DIR": "/data",
    "DATABASE_URL": "postgres://127.0.0.1/y",
    "UPCARD_PRESET": "vegas",
    "UPCARD_LOOK": "text",
    "UPCARD_REVEAL": "false",
    "UPCARD_CLICK_LIMIT": "2.5",
    "UPCARD_BACKUPS": "3",
    "UPCARD_KEEP_DAYS": "30",
    "UPCARD_METRICS": "0.0.0.0:9100",
    "UPCARD_LOG_FORMAT": "json",
    "UPCARD_PRIVACY_URL": "https://example.com/privacy#upcard",
    "UPCARD_SUPPORT_URL": "https://example.com/issues",
    "UPCARD_API_URL": "http://127.0.0.1/api",
    "UPCARD_GATEWAY_URL": "ws://127.0.0.1/",
}


@pytest.mark.parametrize(
    "written", ['"{}"', "'{}'", "{} # mine", '"{}"  # it\'s "mine"', "{}\t#", "\u201c{}\u201d # a"]
)
def test_values_as_dockers_env_file_passes_them(upcard, monkeypatch, written):
    assert len(EVERY_SETTING) == len(Settings.model_fields)
    for name, value in EVERY_SETTING.items():
        monkeypatch.setenv(name, value)
    clean = load_settings()
    for name, value in EVERY_SETTING.items():
        monkeypatch.setenv(name, written.format(value))
    assert load_settings() == clean
    assert clean.database.password == "a#b"


@pytest.mark.parametrize("written", ['""', "# off", " # off", "'' # off"])
def test_a_value_with_nothing_in_it_is_not_set(upcard, monkeypatch, written):
    monkeypatch.setenv("UPCARD_METRICS", written)
    assert load_settings().metrics is None


@pytest.mark.parametrize("place", ["bot #2/upcard.db", "upcard.db # mine"])
def test_a_database_that_is_there_keeps_what_looks_like_a_comment(
    upcard, tmp_path, monkeypatch, place
):
    monkeypatch.setenv("UPCARD_DATABASE", str(tmp_path / "upcard.db # mine"))
    assert load_settings().database == tmp_path / "upcard.db"
    (tmp_path / "bot #2").mkdir()
    (tmp_path / "upcard.db # mine").touch()
    monkeypatch.setenv("UPCARD_DATABASE", str(tmp_path / place))
    assert load_settings().database == tmp_path / place


@pytest.mark.parametrize(
    "name", ["TOKEN", "BOT_TOKEN", "token", "DISCORD_BOT_TOKEN", "UPCARD_TOKEN", "DISCORD_API_KEY"]
)
def test_a_token_under_another_name_gets_a_hint(upcard, tmp_path, monkeypatch, name):
    hint, heard = f"{name} is not a setting. Did you mean DISCORD_TOKEN?", []
    with monkeypatch.context() as environment:
        environment.setenv(name, "hunter2")
        load_settings(heard.append)
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN=\n{name}=hunter2\n")
    load_settings(heard.append)
    assert heard == [hint, hint]
    assert not lacks_token()  # so scripts/run gives the hint, and not the demo


def test_a_plain_name_gets_a_hint_only_while_ours_is_not_set(upcard, tmp_path, monkeypatch):
    monkeypatch.delenv("UPCARD_DATABASE")
    (tmp_path / ".env").write_text(
        "DISCORD_TOKEN=a\nTOKEN=b\nGITHUB_TOKEN=c\nPRESET=vegas\nDATABASE_URL=d\n"
    )
    load_settings((heard := []).append)
    assert heard == [
        "PRESET is not a setting. Did you mean UPCARD_PRESET?",
        "DATABASE_URL is not a setting. Did you mean UPCARD_DATABASE?",
    ]


OFFERED = "postgres://me:hunter2@127.0.0.1/x"


@pytest.fixture
def in_the_image(upcard, tmp_path, monkeypatch):
    """The Docker image's environment, with this folder as its volume."""
    monkeypatch.delenv("UPCARD_DATABASE")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    dockerfile = (Path(__file__).parents[2] / "Dockerfile").read_text()
    for name, value in re.findall(r"(?m)^ENV (\w+)=(.*)", dockerfile):
        monkeypatch.setenv(name, value.replace("/data", str(tmp_path)))


@pytest.mark.parametrize("in_file", [False, True])
@pytest.mark.parametrize(
    "command", ["doctor", "restore saved.db", "import old.csv --guild 1 --yes"]
)
def test_beside_a_database_url_no_file_is_made_unasked(
    in_the_image, upcard, tmp_path, sample_template, command, in_file
):
    shutil.copy(sample_template, "saved.db")
    Path("old.csv").write_text("user_id,balance\n7,12\n")
    Path(".env").write_text(f"DATABASE_URL={OFFERED}" * in_file)
    refused = upcard(*command.split(), env={} if in_file else {"DATABASE_URL": OFFERED})
    assert (refused.exit_code, list(tmp_path.rglob("upcard.db*"))) == (1, [])
    assert "DATABASE_URL is set and UPCARD_DATABASE is not" in refused.output
    assert "hunter2" not in refused.output


def test_either_answer_about_a_database_url_is_taken_and_so_is_a_file_that_exists(
    in_the_image, tmp_path, monkeypatch, sample_template
):
    monkeypatch.setenv("DATABASE_URL", OFFERED)
    with monkeypatch.context() as patch:
        patch.setenv("UPCARD_DATABASE", str(tmp_path / "upcard.db"))
        assert load_settings().database == tmp_path / "upcard.db"
        patch.setenv("UPCARD_DATABASE", "${DATABASE_URL}")
        assert load_settings().database.password == "hunter2"
        patch.delenv("DATABASE_URL")
        with pytest.raises(HostError, match="UPCARD_DATABASE names a variable that is not set"):
            load_settings()
    shutil.copy(sample_template, "upcard.db")
    assert load_settings().database == tmp_path / "upcard.db"


@pytest.mark.parametrize(("folder", "encoding"), [("José", "cp1252"), ("Иван", "cp1251")])
def test_a_path_in_a_code_page_is_refused_and_not_guessed(upcard, tmp_path, folder, encoding):
    line = f"UPCARD_DATA_DIR={folder}\n"
    (tmp_path / ".env").write_text(line, encoding)
    with pytest.raises(HostError, match=r"UPCARD_DATA_DIR .* save \.env as UTF-8"):
        load_settings()
    (tmp_path / ".env").write_text(line, "utf-8")
    assert load_settings().data_dir.name == folder
