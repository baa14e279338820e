import click
import pytest

from bot.cli.shards import shards_from


@pytest.mark.parametrize(
    ("listed", "ids"),
    [("0-3", {0, 1, 2, 3}), ("7", {7}), (" 0, 4 - 5,5", {0, 4, 5}), (None, {*range(8)})],
)
def test_shards_as_people_list_them(listed, ids):
    assert shards_from(listed, 8).ids == ids


@pytest.mark.parametrize(
    ("listed", "count", "cause"),
    [
        ("0-3", None, "needs --shard-count"),
        ("8", 8, "from 0 to 7"),
        *(
            (listed, 8, "numbers and ranges")
            for listed in ("", "3-0", "-1", "a", "1,,2", "9" * 5000)
        ),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_list_is_explained(listed, count, cause):
    with pytest.raises(click.UsageError, match=cause):
        shards_from(listed, count)
