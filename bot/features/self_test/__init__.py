"""The self-test in /casino check: a scratch table, sent to Discord as a real one is."""
