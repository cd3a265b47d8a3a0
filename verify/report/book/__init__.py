"""The proof book, and looking up its results and errata."""

from verify.report.book.lookup import Page, pages, show

__all__ = ["Page", "pages", "show"]
