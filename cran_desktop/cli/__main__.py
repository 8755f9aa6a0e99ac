"""`python -m cran_desktop.cli` is the `cran` command."""

import sys

from cran_desktop.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
