from vttbridge.cli import main

main()
