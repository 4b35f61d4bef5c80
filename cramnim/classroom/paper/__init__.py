"""Questions on A4 paper, for a black-and-white photocopier."""
