"""The models of the built-in judge, and what runs them and remembers their answers."""
