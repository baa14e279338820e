import pytest

pytest.register_assert_rewrite("tests.support.room", "tests.support.bare_table")
