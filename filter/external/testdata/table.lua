-- A filter that is one table.
return { Emph = function(emph) return pandoc.SmallCaps(emph.content) end }
