"""Tables written by real engines. Each `write_*` module takes a folder, and prints that engine's answers as JSON."""
