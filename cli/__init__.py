"""The `houki` command. Each subcommand's module is imported only when it runs, to keep start-up short."""
