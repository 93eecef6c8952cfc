# The official METEOR 1.5 program, which this package carries, for the test of `kgtrain score --meteor`.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.13
  - pycocoevalcap=1.2
  - openjdk
