"""The panels of the d100 tools on the Session screen. The sheet opens the same panels in dialogs."""
