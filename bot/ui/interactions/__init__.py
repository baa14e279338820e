"""Button ids, routing, layout pieces, and answering each interaction once and in time."""
