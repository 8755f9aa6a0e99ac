"""The app's own files: characters, packs, encounters and starters."""
