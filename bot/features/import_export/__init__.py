"""Balances in and out: /casino import, undo and export."""
