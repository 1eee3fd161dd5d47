# All that Kindred needs to be built and run, for where you are not root:
#   micromamba create -f environment.yml    (or: conda env create -f environment.yml)
#   micromamba activate kindred
#   make -j
name: kindred
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - bash
  - coreutils
  - make
  - pkg-config
  - fftw
  - gnuplot
  - libsndfile
  - libutf8proc
  - openblas
  - openssl
  - pcre2
  - simdjson
  - soxr
  - zlib
