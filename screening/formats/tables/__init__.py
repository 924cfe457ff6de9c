"""What text tables and workbooks share: headers, columns and cells."""
