"""What the app asks of the computer: where its files are, and worker processes."""
