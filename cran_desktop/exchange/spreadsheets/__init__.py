"""A campaign's lists to and from spreadsheets.

`grids` reads cells, `layouts` straightens the table, `headings` finds which column is which field, `cells` (with
`numbers` and `phrases`) gives each cell its meaning, `importing` works out what would change, and `exporting` writes a
workbook. `vocabulary` holds the other words that people use.
"""
