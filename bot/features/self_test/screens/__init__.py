"""What the self-test shows: its scratch table, and its report."""
