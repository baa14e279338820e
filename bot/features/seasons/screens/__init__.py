"""What is said about seasons that end by themselves."""
