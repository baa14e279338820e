"""What the recap and its command say."""
