import sys

from ctxlint._cli import main

sys.exit(main())
