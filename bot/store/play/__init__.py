"""What play stores: open tables, round records and tallies, in one group commit."""
