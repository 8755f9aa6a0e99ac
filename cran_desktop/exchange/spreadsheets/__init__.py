"""A campaign's lists to and from spreadsheets.

Reading goes through these steps, and guesses at none of them: what is in doubt becomes one of the `questions`.

1. `sources` makes `grids` of a file or of pasted text.
2. `layouts` straightens the table, and `headings` finds which column is which field.
3. `cell_reader`, with `numbers`, `prices` and `phrases`, gives each cell its meaning.
4. `importing` works out what would change.

`exporting` writes a workbook. What is particular to a rule system comes in as its `list_format.Dialect`, and the
files themselves are opened in `exchange.files.spreadsheet`.
"""
