-- Replaces code with a picture that is only in the media bag, under the name
-- that the code gives.
function CodeBlock(code)
  pandoc.mediabag.insert(code.text, 'image/svg+xml', '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
  return pandoc.Para { pandoc.Image({}, code.text) }
end
