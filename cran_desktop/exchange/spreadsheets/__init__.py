"""A campaign's lists to and from spreadsheets.

`grids` reads cells, `headings` finds which column is which field, `cells` (with `numbers` and `phrases`) gives each
cell its meaning, `importing` works out what would change, and `exporting` writes a workbook.
"""
