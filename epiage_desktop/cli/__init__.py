"""The command line: a module per command, each with `add_arguments(parser)` and `run(args)`. `commands` lists them."""
