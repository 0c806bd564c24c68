from nullpoint_tui.cli import main

main()
