# What all four outputs share. ${.} is the folder of this file.
input-files:
  - ${.}/index.dj
  - ${.}/dough/dough.dj
  - ${.}/baking/baking.dj
  - ${.}/appendix/faults.dj
crossref: true
number-sections: true
citeproc: true
bibliography: ${.}/references.bib
