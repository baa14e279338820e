"""What a bet, a break or a deletion must check or write about a tournament."""
