"""Set-up of a clone, and the packages for each operating system. None of this ships in the app."""
