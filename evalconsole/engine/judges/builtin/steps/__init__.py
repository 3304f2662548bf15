"""Whether a step of a simulation is complete."""
