"""A rate for each user, so that one script cannot crowd out everybody else."""


class ClickLimit:
    """Each user's rate of clicks.

    Allows a second's worth at once, and then the rate. A refused click costs nothing.
    """

    def __init__(self, per_second: float) -> None:
        self._interval = 1 / per_second if per_second else 0
        self._burst = max(1, self._interval)
        self._rested_at: dict[int, float] = {}
        self._swept_at = 0.0

    def allows(self, user_id: int, now: float) -> bool:
        if not self._interval:
            return True
        if now - self._swept_at > self._burst:
            self._rested_at = {user: at for user, at in self._rested_at.items() if at > now}
            self._swept_at = now
        rested_at = max(now, self._rested_at.get(user_id, now)) + self._interval
        if rested_at - now > self._burst + self._interval / 1000:  # which allows for rounding
            return False
        self._rested_at[user_id] = rested_at
        return True
