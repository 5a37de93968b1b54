"""The simulated models, and the choice between them and the real ones."""
