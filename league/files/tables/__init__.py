"""Reading a table from CSV, a workbook or pasted cells, and the columns that imports and exports share."""
