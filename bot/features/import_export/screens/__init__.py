"""What imports and exports say."""
