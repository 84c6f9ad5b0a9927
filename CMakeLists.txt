cmake_minimum_required(VERSION 4.0)

# Paths are hashed relative to the checkout, so that every clone shares the compiled C libraries. C++ is cached for
# each checkout apart, since a precompiled header names files of the one that made it, which may be gone.
find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_C_COMPILER_LAUNCHER "${CCACHE}" "base_dir=${CMAKE_SOURCE_DIR}" hash_dir=false depend_mode=true
                                sloppiness=pch_defines,time_macros)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_C_COMPILER_LAUNCHER} "namespace=${CMAKE_SOURCE_DIR}")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

project(underlay LANGUAGES C CXX)

option(UNDERLAY_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(UNDERLAY_FUZZ "Link the fuzz targets with libFuzzer" OFF)
option(UNDERLAY_QUICK "Build the WebAssembly module quickly, at the price of its size" OFF)
option(UNDERLAY_UNITY "Compile the files of each folder together" ON)

if(EMSCRIPTEN)
  add_compile_options(-fwasm-exceptions -msimd128)
  add_link_options(-fwasm-exceptions -msimd128)
endif()
if(UNDERLAY_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
if(UNDERLAY_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(tools/third-party/libraries.cmake)

# ALP's arithmetic is specified step by step, so a multiplication must not fuse with what follows it.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wno-missing-field-initializers)
# A member that returns a view of its object's memory is marked [[clang::lifetimebound]]. These make it an error to keep
# such a view of a temporary, or to return one of a local.
add_compile_options(-Werror=dangling -Werror=return-stack-address)

# A source file takes less time to compile than the library headers that it includes. So those are precompiled (the
# standard ones, and any that follow `target`), and each folder is one translation unit. Names in anonymous namespaces
# must therefore differ within a folder.
function(compile_by_folder target)
  target_precompile_headers(${target} PRIVATE
    <algorithm> <array> <bit> <charconv> <cmath> <functional> <map> <memory> <optional> <set> <span> <string> <vector>
    ${ARGN})
  target_compile_options(${target} PRIVATE "SHELL:-Xclang -fno-pch-timestamp")
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${UNDERLAY_UNITY} UNITY_BUILD_MODE GROUP
                                             UNITY_BUILD_RELOCATABLE ON)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "${folder}" group)
    if(UNDERLAY_QUICK)
      # Smaller batches, so that changing one file does not mean waiting for all of a large folder.
      list(APPEND files_in_${group} ${source})
      list(LENGTH files_in_${group} count)
      math(EXPR batch "(${count} - 1) / 9")
      string(APPEND group _${batch})
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

add_subdirectory(core)
if(EMSCRIPTEN)
  add_subdirectory(wasm)
  add_subdirectory(tests/heavy/zstd EXCLUDE_FROM_ALL)
else()
  enable_testing()
  add_subdirectory(tests)
endif()
