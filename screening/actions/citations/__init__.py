"""Work on citations apart from deciding: tags, notes, edits and bulk changes."""
