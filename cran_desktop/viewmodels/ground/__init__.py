"""What a ground shows and what the pointer does on it, with no widget. views/shared/ground/ says how to use it."""
