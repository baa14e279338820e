"""Everything held about one person. Both parts go in batches, so that no click waits for them."""
