import sys

from amber_sheet.cli import main

if __name__ == "__main__":
    sys.exit(main())
