"""What happens outside a d100 fight: checks and experience."""
