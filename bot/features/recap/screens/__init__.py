"""What the recap feature says."""
