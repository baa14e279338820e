"""Read-only resources that ship in the wheel."""
