"""/casino setup: the few choices that matter, in one form."""
