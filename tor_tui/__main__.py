from tor_tui.cli import main

raise SystemExit(main())
