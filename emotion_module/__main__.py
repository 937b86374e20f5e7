import sys

from emotion_module.cli.main import main

sys.exit(main())
