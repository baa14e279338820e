"""The SQL behind /verify and /seed."""
