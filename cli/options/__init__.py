"""A module for each command, with its SUMMARY and `add_options`. They import little: all load at each start."""
