"""Proving each shuffle: Verify, /verify and /seed."""
