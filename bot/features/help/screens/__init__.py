"""What /help, its practice hand and /rules say."""
