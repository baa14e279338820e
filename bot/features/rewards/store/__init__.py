"""The SQL of challenges and badges."""
