"""What /casino says."""
