"""/casino: settings, rules, balances, bars, seasons and the admin log."""
