"""The Upcard application. Nothing in this package is a public API."""
