// A Node filter: emphasis becomes strong, and names the format.
const pandoc = require("pandoc-filter");

pandoc.stdio(({ t: kind, c: content }, format) => {
  if (kind === "Emph") return pandoc.Strong([...content, pandoc.Str(format)]);
});
