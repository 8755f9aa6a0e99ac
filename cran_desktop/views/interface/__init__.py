"""What a rule system provides to the shared screens. Start at `system.py`."""
