"""Which paths exist, their bytes and their past. Nothing else reads the repository or runs git."""
