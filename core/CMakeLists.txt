file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)

if(EMSCRIPTEN)
  # The page's first load must stay small, so the folders that mostly describe and format are compiled for size,
  # except for the files listed here (by their path in core/), which hold an inner loop.
  set(hot_sources
    analysis/check/level_scan.cpp
    analysis/check/required_fields.cpp
    analysis/check/sort_scan.cpp
    analysis/check/value_scans.cpp
    read/checksum.cpp
    read/condition.cpp
    read/plan.cpp
    read/row_matcher.cpp
    read/scanner.cpp
  )
  set(small_sources ${sources})
  list(FILTER small_sources INCLUDE REGEX "^(api|structure|read|analysis)/")
  list(APPEND small_sources
    bytes/fault.cpp bytes/format_arguments.cpp bytes/hex_digits.cpp bytes/quantity.cpp bytes/source.cpp
    bytes/span_set.cpp codec/aes.cpp codec/library_codecs.cpp codec/output.cpp encoding/faults.cpp
    format/bloom_filter.cpp format/column_names.cpp format/encryption.cpp format/enums.cpp format/file.cpp
    format/footer.cpp format/foreign.cpp format/geospatial.cpp format/logical_type.cpp format/page_directory.cpp
    format/page_header.cpp format/page_index.cpp format/paths.cpp format/schema.cpp format/trailer.cpp format/writer.cpp
    thrift/struct_writer.cpp values/bounds.cpp values/chunk_reader.cpp values/file_reference.cpp
    values/inner_format.cpp values/row_shape.cpp values/shredding.cpp values/variant_binary.cpp
    values/variant_scalar.cpp values/wkb.cpp)
  list(REMOVE_ITEM small_sources ${hot_sources})
  set_source_files_properties(${small_sources} PROPERTIES COMPILE_OPTIONS -Oz)

  # The linker keeps the first copy that it meets of an inline function, so the fast objects go first.
  list(REMOVE_ITEM sources ${small_sources})
  add_library(underlay_core OBJECT ${sources} ${small_sources})
  target_compile_options(underlay_core PRIVATE -fno-rtti $<$<NOT:$<BOOL:${UNDERLAY_FAST_LINK}>>:-flto>)
else()
  add_library(underlay_core STATIC ${sources})
endif()

# Only these folders are exposed: the rest of their prefix holds the host's headers, which em++ must not see.
find_path(NLOHMANN_JSON_PREFIX nlohmann/json.hpp REQUIRED NO_CMAKE_FIND_ROOT_PATH)
find_path(FMT_PREFIX fmt/base.h REQUIRED NO_CMAKE_FIND_ROOT_PATH)
file(COPY "${NLOHMANN_JSON_PREFIX}/nlohmann" "${FMT_PREFIX}/fmt" DESTINATION "${CMAKE_BINARY_DIR}/include")
target_compile_definitions(underlay_core PUBLIC FMT_USE_LOCALE=0)

target_include_directories(underlay_core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(underlay_core SYSTEM PUBLIC "${CMAKE_BINARY_DIR}/include")
target_link_libraries(underlay_core PUBLIC underlay_zstd underlay_zlib underlay_brotli underlay_mbedtls)
