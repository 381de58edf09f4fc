"""What the pages say and show about a variant. All of it follows from the declaration, except `notes.toml`."""
