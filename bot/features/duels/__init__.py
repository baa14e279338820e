"""/duel: two members play each other at a table of their own, with equal stacks."""
