"""Money is an integer count of cents: hundredths of a chip."""

CHIP = 100
MAX_BET_CHIPS = 10**12


def json_chips(cents: int) -> int | float:
    """Chips as a JSON number.

    The float is only for printing. Under MAX_BET_CHIPS a net has at most 15 digits, so it prints
    exactly.
    """
    return cents // CHIP if cents % CHIP == 0 else cents / CHIP
