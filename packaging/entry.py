"""Where the bundled program starts."""

import os
import sys
from pathlib import Path

from amber_sheet.cli.arguments import main
from amber_sheet.printing.worker import FOLDER_VARIABLE, work

if folder := os.environ.get(FOLDER_VARIABLE):
    work(Path(folder))
else:
    sys.exit(main())
