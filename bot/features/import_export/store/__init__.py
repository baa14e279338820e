"""The SQL behind imports and exports."""
