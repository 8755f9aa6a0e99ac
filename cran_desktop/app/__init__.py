"""Starting the window: the command line, one window for each library, errors and garbage collection."""
