"""Reading what people type and save, and small pieces of English."""
