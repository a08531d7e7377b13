import sys

from paraphrase.cli.main import main

sys.exit(main())
