channels: [conda-forge, nodefaults]
dependencies:
  - gxx=15
  - libtorch=2.14.1=cpu_*
