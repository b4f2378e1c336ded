"""What both edges share, for persons and observers alike. Its models are abstract: `tables.Edge` makes a zone's."""
