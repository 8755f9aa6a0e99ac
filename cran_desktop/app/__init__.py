"""Starting the window: the command line, the user's folders, one window for each library, errors and garbage."""
