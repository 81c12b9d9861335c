"""A panflute filter: lower headings, and what it knows in the metadata."""
import panflute


def demote(element, doc):
    if isinstance(element, panflute.Header):
        element.level += 1


def finish(doc):
    doc.metadata["format"] = doc.format
    doc.metadata["version"] = str(doc.pandoc_version)
    doc.metadata["columns"] = str(doc.pandoc_reader_options["columns"])


panflute.run_filter(demote, finalize=finish)
