"""One folder for each feature: store is its SQL, service what it does, screens what it says."""
