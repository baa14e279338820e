import pytest


@pytest.fixture(autouse=True)
def _restarts_cheaply(quick_opening):
    """A simulated crash ends the bot and not the machine, so fsync makes no difference to it."""
