"""One module per command, each with `add_options(parser)` and `run(args) -> exit status`."""
