"""The teacher's office: class lists, and the report on a class's work."""
