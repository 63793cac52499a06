"""One module a command, each with `add_arguments(parser)` and `main(args) -> exit code`."""

COMMANDS = {
    "play": "open the handheld in a window (the default)",
    "web": "open the handheld in a browser, or write its page for a web host",
    "run": "drive the handheld from a script, with no window",
    "replay": "make moves in a game and print the table",
    "autoplay": "let the coach play a range of deals",
    "deploy": "copy the program to a CircuitPython board",
    "backup": "copy saves from a board or the simulator to a file",
    "restore": "copy saves from a file to a board or the simulator",
    "forget": "delete some games' saves, to make room for others",
    "benchmark": "measure the speed and memory budgets",
}
