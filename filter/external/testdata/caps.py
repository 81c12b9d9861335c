"""A pandocfilters filter: capitals, and a word for the format."""
from pandocfilters import Str, toJSONFilter


def caps(kind, value, target, meta):
    if kind == "Str":
        return Str(target if value == "FORMAT" else value.upper())


toJSONFilter(caps)
