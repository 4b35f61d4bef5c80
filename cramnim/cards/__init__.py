"""Everything that can be clicked. Only this package knows about Jupyter's widgets."""
