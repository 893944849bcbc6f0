"""Pictures with controls. `frame` holds what they share, and each other module is one topic."""
