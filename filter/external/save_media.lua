-- Saves the media bag after a Lua filter has run. The table `run` is defined
-- in front of this text.

local saved = {}

local function save(name, mime, contents)
  if contents and not saved[name] then
    saved[name] = true
    local file = assert(io.open(run.media, 'ab'))
    assert(file:write(string.pack('<s4s4s4', name, mime, contents)))
    assert(file:close())
  end
end

assert(io.open(run.media, 'wb')):close()
for name, mime, contents in pandoc.mediabag.items() do
  save(name, mime, contents)
end
if not next(saved) then
  return {}
end

-- The bag lists an item under another name if its own is a URL or is not a
-- plain relative path.
return { {
  Image = function(image)
    save(image.src, pandoc.mediabag.lookup(image.src))
  end,
} }
