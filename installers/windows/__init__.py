"""The setup .exe and the portable .zip, built on Windows or under Wine."""
