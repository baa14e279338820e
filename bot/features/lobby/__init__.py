"""/casino lobby: a lasting message from which members do everything by buttons."""
