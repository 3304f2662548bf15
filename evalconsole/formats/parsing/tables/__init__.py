"""Delimited text and workbooks as rows."""
