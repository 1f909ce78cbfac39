"""The implementation of `read_table`.

`files` detects the format. `delimited` or `workbook` parses the file into a `RawTable` of strings,
with the delimiter and the header that `layout` detects. `conversion` builds the DataFrame, and
infers each column's type with `fast_path` or, failing that, with `columns`.
"""
