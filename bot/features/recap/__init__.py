"""The weekly recap, and /casino recap."""
