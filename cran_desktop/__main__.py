"""`python -m cran_desktop` opens the window."""

from cran_desktop.views.app import main

if __name__ == "__main__":
    raise SystemExit(main())
