"""What the cashier says."""
