"""What challenges, badges and felts say."""
