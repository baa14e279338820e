import pytest

from bot.core.caps import Cap
from bot.core.refusals import Refusal, Why


def test_only_whoever_is_at_the_cap_is_refused_and_only_until_their_work_ends():
    cap = Cap(1, Why.EXPORT_RUNNING)
    with cap.hold(1), cap.hold(2), pytest.raises(Refusal, match="EXPORT_RUNNING"), cap.hold(1):
        pass
    with cap.hold(1):
        pass
