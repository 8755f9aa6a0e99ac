"""Files that leave the library, and files that come into it."""
