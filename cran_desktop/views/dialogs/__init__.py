"""Windows that open over any screen."""
