from petit_lite.cli import main

raise SystemExit(main())
