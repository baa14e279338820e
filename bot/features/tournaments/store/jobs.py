"""The names of a tournament's timers, which are a stored format. A key is its number."""

ANNOUNCE = "tournament_announce"
LAST_CALL = "tournament_last_call"
END = "tournament_end"
RESULT = "tournament_result"
SERIES = "tournament_series"  # which has no key
FEES_TAKEN = "tournament_fees_taken"  # its key also has the cents, after a colon
