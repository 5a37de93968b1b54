"""What every layer above shares: `Model`, the model in use, `Run` and the workspace."""
