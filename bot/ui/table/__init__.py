"""The table's words, buttons and looks."""
