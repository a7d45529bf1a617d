"""What the self-contained `wordahead` runs."""

import sys

from wordahead.cli import main

sys.exit(main())
