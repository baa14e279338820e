from contextvars import ContextVar

import pytest

from bot.core.scope import Scope

first, second = ContextVar("first", default=0), ContextVar("second", default=0)


def test_joined_scopes_set_every_value_and_restore_them_after_an_error():
    with Scope({first: 1}):
        with pytest.raises(KeyError), Scope({first: 2, second: 2}) | Scope({second: 3}):
            raise KeyError(inside := (first.get(), second.get()))
        assert (first.get(), second.get()) == (1, 0)
    assert inside == (2, 3)
    assert first.get() == 0
