cmake_minimum_required(VERSION 3.25)

# Paths are hashed relative to the checkout, so that every clone shares one compiler cache.
find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_C_COMPILER_LAUNCHER "${CCACHE}" "base_dir=${CMAKE_SOURCE_DIR}" hash_dir=false depend_mode=true)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_C_COMPILER_LAUNCHER})
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

project(underlay LANGUAGES C CXX)

option(UNDERLAY_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(UNDERLAY_FUZZ "Link the fuzz targets with libFuzzer" OFF)
option(UNDERLAY_FAST_LINK "Link the WebAssembly module without optimising it" OFF)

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

include(core/codec/libraries.cmake)

# ALP's arithmetic is specified step by step, so a multiplication must not fuse with what follows it.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wno-missing-field-initializers)

add_subdirectory(core)
if(EMSCRIPTEN)
  add_subdirectory(wasm)
else()
  enable_testing()
  add_subdirectory(tests)
endif()
