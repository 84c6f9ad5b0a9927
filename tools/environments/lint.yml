# clang-format and clang-tidy, beside test.yml. From version 22, clang-tidy does not search the system headers, which
# was most of its time. It can read only headers that were precompiled by its own version of the compiler.
channels:
  - conda-forge
dependencies:
  - clang-tools=22.1.0
  - clangxx=22.1.0
