"""The SQL of the cashier."""
