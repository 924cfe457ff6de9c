#!/usr/bin/env python3
from screening.cli import main

if __name__ == "__main__":
    main()
