add_executable(underlay bindings.cpp)
target_link_libraries(underlay PRIVATE underlay_core embind)
target_compile_options(underlay PRIVATE -Oz)
set_target_properties(underlay PROPERTIES SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")

target_link_options(underlay PRIVATE
  -sMODULARIZE
  -sEXPORT_ES6
  -sENVIRONMENT=web,worker
  -sFILESYSTEM=0
  -sAUTO_NATIVE_LIBRARIES=0
  # No eval, so that the page runs under a strict Content-Security-Policy.
  -sDYNAMIC_EXECUTION=0
  -sEMBIND_AOT
  -sALLOW_MEMORY_GROWTH
  -sMAXIMUM_MEMORY=4GB
  -sSTACK_SIZE=1MB
  --emit-tsd=underlay.d.mts
  # Binaryen is newer than this Emscripten expects: see tools/environments/binaryen.yml.
  -Wno-version-check)

if(NOT UNDERLAY_QUICK)
  # Binaryen inlines any function that has one caller, which made the codecs' loops up to twice as slow.
  target_link_options(underlay PRIVATE -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=50)
  # tools/split-module.ts goes by the functions' names, and then strips them.
  target_link_options(underlay PRIVATE --profiling-funcs)
endif()

set(dictionary "${CMAKE_BINARY_DIR}/brotli-dictionary.bin")
set(dictionary_inputs "${PROJECT_SOURCE_DIR}/tools/third-party/brotli_dictionary.py" "${duckdb}/brotli/common/dictionary.cpp")
add_custom_command(OUTPUT "${dictionary}" COMMAND python ${dictionary_inputs} "${dictionary}" DEPENDS ${dictionary_inputs})
target_sources(underlay PRIVATE "${dictionary}")

include(../tools/third-party/licenses.cmake)

# A module with its own memory and no JavaScript, which wasm/compressors.ts loads when a trial first compresses.
add_executable(compressors $<TARGET_OBJECTS:underlay_compressors>)
target_link_libraries(compressors PRIVATE underlay_zstd underlay_zlib)
set_target_properties(compressors PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")
target_link_options(compressors PRIVATE
  --no-entry -sSTANDALONE_WASM -sEXPORTED_FUNCTIONS=_compressPage,_malloc,_free -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
  -sFILESYSTEM=0 -Wno-version-check -O1 -Wl,--strip-all)
set_target_properties(compressors PROPERTIES LINKER_LANGUAGE CXX)
add_dependencies(underlay compressors)

if(UNDERLAY_QUICK)
  # Below -O2 the link skips wasm-opt. The C library with assertions comes built, where the other would be compiled.
  foreach(target underlay compressors)
    target_link_options(${target} PRIVATE -O1 -nolibc)
    target_link_libraries(${target} PRIVATE c-debug dlmalloc-debug noexit)
  endforeach()
endif()
