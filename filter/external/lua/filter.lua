-- Loads one of the user's filters. The table `run`, which is defined in front of this
-- text, has its path, and the format and the names that pandoc could not be given.

PANDOC_SCRIPT_FILE, FORMAT = run.script, run.format or FORMAT
package.path = package.path .. ';' .. run.folder .. '/?.lua;' .. run.folder .. '/?/init.lua'

-- The object itself must stay, since pandoc 2 reads it back.
if run.state then
  local metatable = debug.getmetatable(PANDOC_STATE)
  local real = metatable.__index
  function metatable.__index(state, key)
    if key == 'input_files' then return pandoc.List(run.state.input_files) end
    if key == 'output_file' then return run.state.output_file end
    return real(state, key)
  end
end

-- Pandoc names a filter that raises an error, but not one that exits.
local exit = os.exit
function os.exit(...)
  io.stderr:write(run.signal, 'exited ', run.index, '\n')
  return exit(...)
end

return assert(loadfile(run.file))()
