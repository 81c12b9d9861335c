-- Two filters, of which the second sees the work of the first.
return {
  { Emph = function(emph) return pandoc.Strong(emph.content) end },
  { Strong = function(strong) return pandoc.Span(strong.content, { class = FORMAT }) end },
}
