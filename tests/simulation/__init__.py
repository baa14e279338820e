"""Tables, clocks and the real store together, under faults, reproducibly from a seed."""

import pytest

_CHECKING = ("fairness", "inspection", "posts", "process", "referee", "shop", "witness", "world")
pytest.register_assert_rewrite(*(f"{__name__}.{name}" for name in _CHECKING))
