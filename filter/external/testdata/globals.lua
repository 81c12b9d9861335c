-- A filter of global functions that prints, and reads pandoc's globals.
function Str(word)
  if word.text == 'FORMAT' then
    print('printed')
    return pandoc.Str(FORMAT .. ':' .. PANDOC_SCRIPT_FILE .. ':' .. PANDOC_STATE.input_files[1] .. ':' .. PANDOC_STATE.verbosity)
  end
end
