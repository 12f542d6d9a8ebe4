# All that it takes to build whycheck, and to run lit suites, on a system that has no packages for them. `./dev` uses it by itself.
name: whycheck
channels: [conda-forge]
dependencies:
  - cxx-compiler
  - meson >=1.0
  - ninja
  - pkg-config
  - python >=3.9
  - libz3 >=4.8.12
  - libboost-headers >=1.81
  - fmt >=9
  - nlohmann_json >=3.11
  - cli11 >=2.1
  - tomlplusplus >=3.3
  - zstd >=1.4
  - doctest
  # lit and FileCheck, with the tools that the examples run. The tests take version 22 for their referee.
  - lit 22.*
  - llvmdev 22.*
  - psutil
  - git
  - patch
