"""Charts and the PRISMA diagram. Each is laid out once, as shapes, which become SVG or PNG."""
