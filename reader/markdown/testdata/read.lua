-- Reads a JSON list of [text, format], and writes one JSON document a line.
for _, case in ipairs(pandoc.json.decode(io.read('a'), false)) do
  local json = pandoc.write(pandoc.read(case[1], case[2]), 'json')
  print((json:gsub('\n$', '')))
end
