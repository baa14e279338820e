"""What tournaments say: to admins, to entrants, and in their channel."""
