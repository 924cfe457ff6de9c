"""Who is in a project, how far they have come, and the paper trail."""
