# filter-runner -d site.yaml
defaults: ${.}/book.yaml
output-dir: site
standalone: true
copy-assets: true
