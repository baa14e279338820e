"""What the tournaments feature says."""
