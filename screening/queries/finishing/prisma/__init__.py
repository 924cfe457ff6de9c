"""The records behind each number of the PRISMA diagram. A number is the length of its list."""
