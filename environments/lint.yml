channels: [conda-forge, nodefaults]
dependencies:
  - python=3.13
  - clang-tools=22
  - clang=22
  - shellcheck=0.11
  - ruff
  - mypy
