"""Questions about the rules: exact odds, tactics, simulation and what-ifs."""
