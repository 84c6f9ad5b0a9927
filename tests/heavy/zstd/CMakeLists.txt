# Two WebAssembly builds of the Zstandard decoder alone, for zstd.test.ts: the patched sources that ship, under ASan and
# UBSan, and the sources as published. Both take their files and defines from the library that ships.

get_target_property(patched underlay_zstd SOURCES)
string(REPLACE "${CMAKE_BINARY_DIR}/zstd/" "${zstd}/lib/" published "${patched}")

# With no C++ exceptions, and with the C library that comes built, Emscripten compiles little but the sanitizers' own
# libraries. Those check the ranges of memcpy, memmove and memset, which is all that the decoder calls.
set_directory_properties(PROPERTIES COMPILE_OPTIONS "-w;-O1;-msimd128" LINK_OPTIONS "-O1;-nolibc")

function(add_zstd_decoder name sources)
  add_executable(${name} ${sources})
  target_compile_definitions(${name} PRIVATE $<TARGET_PROPERTY:underlay_zstd,COMPILE_DEFINITIONS>)
  target_compile_options(${name} PRIVATE ${ARGN})
  target_link_libraries(${name} PRIVATE c-debug dlmalloc-debug noexit)
  target_link_options(${name} PRIVATE ${ARGN} --no-entry --profiling-funcs -Wno-version-check
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=node -sEXIT_RUNTIME=0 -sAUTO_NATIVE_LIBRARIES=0 -sALLOW_MEMORY_GROWTH
    -sSTACK_SIZE=1MB -sEXPORTED_RUNTIME_METHODS=HEAPU8
    -sEXPORTED_FUNCTIONS=_malloc,_free,_ZSTD_createDCtx,_ZSTD_decompressDCtx,_ZSTD_isError)
  set_target_properties(${name} PROPERTIES SUFFIX .mjs)
endfunction()

add_zstd_decoder(zstd_patched "${patched}" -fsanitize=address,undefined -fno-sanitize-recover=all)
add_zstd_decoder(zstd_published "${published}")
add_custom_target(zstd_decoders DEPENDS zstd_patched zstd_published)
