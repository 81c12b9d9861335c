-- Runs a Lua filter as if pandoc were writing the real output format. The
-- table `run` is defined in front of this text.

FORMAT = run.format
PANDOC_SCRIPT_FILE = run.script
package.path = package.path .. ';' .. run.folder .. '/?.lua;' .. run.folder .. '/?/init.lua'

-- Refill the media bag with what earlier filters put there.
local file = assert(io.open(run.media, 'rb'))
local media, position = file:read('a'), 1
file:close()
while position <= #media do
  local name, mime, contents
  name, mime, contents, position = string.unpack('<s4s4s4', media, position)
  pandoc.mediabag.insert(name, mime, contents)
end

-- PANDOC_STATE is read-only, and some versions of pandoc read the global
-- themselves, so only the script sees the stand-in.
local files = { input_files = pandoc.List(run.input_files), output_file = run.output_file }
local state = setmetatable({}, {
  __index = function(_, key)
    if key == 'input_files' or key == 'output_file' then
      return files[key]
    end
    return PANDOC_STATE[key]
  end,
})
local globals = setmetatable({ PANDOC_STATE = state }, { __index = _G, __newindex = _G })

-- Pandoc takes what the script returns, or its global functions if nothing.
return assert(loadfile(run.script, 'bt', globals))()
