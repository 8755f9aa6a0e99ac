"""The view-models of the d100 tools on the Session screen. The sheet opens the same tools in dialogs."""
