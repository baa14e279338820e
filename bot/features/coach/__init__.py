"""Teaching the game: Hint, Review, /strategy, /train and each player's accuracy."""
