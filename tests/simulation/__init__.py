"""Tables, clocks and the real store together, under faults, reproducibly from a seed."""

import pytest

pytest.register_assert_rewrite(
    *(f"{__name__}.{name}" for name in ("fairness", "inspection", "process", "witness", "world"))
)
