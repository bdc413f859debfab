from golfbench.cli import main

main()
