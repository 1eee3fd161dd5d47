# The peers of `make bench`, and the linters of this folder:
#   micromamba create -f tests/bench/environment.yml
#   micromamba run -n kindred-bench make bench
# Two more peers come from Debian: r-cran-glmnet and abcmidi.
name: kindred-bench
channels:
  - conda-forge
dependencies:
  - python=3.12
  - gensim
  - librosa
  - music21
  - mypy
  - numpy
  - pandas
  - polars
  - pyarrow
  - python-duckdb
  - python-igraph
  - ruff
  - scikit-learn
  - scipy
  - umap-learn
