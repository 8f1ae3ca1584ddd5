from descent_lab.cli import main

main()
