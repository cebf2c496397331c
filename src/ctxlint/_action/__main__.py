import sys

from ctxlint._action.main import main

sys.exit(main())
