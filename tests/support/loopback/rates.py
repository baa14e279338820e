"""Rate limits. Discord publishes only the global one: the others are the commonly reported."""

from collections import deque
from time import monotonic, time

from tests.support.loopback.wire import Refused

GLOBAL_A_SECOND = 50
# Requests and seconds, for each channel or token.
_BUCKETS = {
    "channel_send": (5, 5),
    "channel_edit": (5, 5),
    "channel_delete": (5, 1),
    "token_edit": (5, 2),
    "follow_up": (5, 2),
}


def too_fast(seconds, scope="user", headers=None, error=429):
    said = {"Retry-After": str(int(seconds) + 1), "X-RateLimit-Scope": scope}
    if scope == "global":
        said["X-RateLimit-Global"] = "true"
    body = {"retry_after": round(seconds, 3) + 0.001, "global": scope == "global"}
    return Refused(error, said | (headers or {}), **body)


class Rates:
    def __init__(self, global_limit):
        self._global_limit = global_limit
        self._recent = deque(maxlen=GLOBAL_A_SECOND)
        self._windows = {}

    def admit(self, kind, place, *, counts_globally):
        """Give the headers for a request that may pass, or raise its 429."""
        now = monotonic()
        if counts_globally and self._global_limit:
            if len(self._recent) == GLOBAL_A_SECOND and now - self._recent[0] < 1:
                raise too_fast(self._recent[0] + 1 - now, "global")
            self._recent.append(now)
        if kind not in _BUCKETS:
            return None
        limit, seconds = _BUCKETS[kind]
        used, ends = self._windows.pop((kind, place), (0, 0))
        if now >= ends:
            used, ends = 0, now + seconds
        self._windows[kind, place] = used + 1, ends
        while self._windows[oldest := next(iter(self._windows))][1] < now:
            del self._windows[oldest]
        headers = {
            "X-RateLimit-Bucket": kind,
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(max(0, limit - used - 1)),
            "X-RateLimit-Reset": f"{time() + ends - now:.3f}",
            "X-RateLimit-Reset-After": f"{ends - now + 0.001:.3f}",
        }
        if used >= limit:
            raise too_fast(ends - now, headers=headers)
        return headers
