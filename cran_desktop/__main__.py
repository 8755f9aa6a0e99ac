"""`python -m cran_desktop` opens the window."""

from cran_desktop.app.main import main

if __name__ == "__main__":
    raise SystemExit(main())
