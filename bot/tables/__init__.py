"""A channel's table: seats, bets, clocks and recovery.

``state`` is frozen data. ``betting`` and ``dealing`` decide, with no I/O, by filling in a
``Draft``. ``live`` commits a draft and only then adopts it.
"""
