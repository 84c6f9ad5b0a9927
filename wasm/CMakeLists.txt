add_executable(underlay bindings.cpp)
target_link_libraries(underlay PRIVATE underlay_core embind)
target_compile_options(underlay PRIVATE -Oz)
set_target_properties(underlay PROPERTIES SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")

target_link_options(underlay PRIVATE
  # Below -O2 the link skips wasm-opt, which takes most of its time.
  $<$<BOOL:${UNDERLAY_FAST_LINK}>:-O1>
  # Binaryen inlines any function that has one caller, which made the codecs' loops up to twice as slow.
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=50
  -sMODULARIZE
  -sEXPORT_ES6
  -sENVIRONMENT=web,worker
  -sFILESYSTEM=0
  # No eval, so that the page runs under a strict Content-Security-Policy.
  -sDYNAMIC_EXECUTION=0
  -sEMBIND_AOT
  -sALLOW_MEMORY_GROWTH
  -sMAXIMUM_MEMORY=4GB
  -sSTACK_SIZE=1MB
  --emit-tsd=underlay.d.mts
  # Binaryen is newer than this Emscripten expects: see .ci/environments/binaryen.yml.
  -Wno-version-check)

include(licenses.cmake)
