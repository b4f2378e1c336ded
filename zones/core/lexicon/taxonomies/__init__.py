"""The public taxonomies: their files, their downloads, and what each can vouch for. No models."""
