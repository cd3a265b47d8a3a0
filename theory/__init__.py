"""What is claimed, and why it holds."""
