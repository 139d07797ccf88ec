import sys

from amber_sheet.cli.arguments import main

if __name__ == "__main__":
    sys.exit(main())
