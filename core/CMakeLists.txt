file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)

# The page's first load must stay small, so only the decoders, and files whose first line says so, are compiled for speed.
foreach(source IN LISTS sources)
  file(STRINGS ${source} first_line LIMIT_COUNT 1)
  if(source MATCHES "^(codec|encoding|thrift)/" OR first_line MATCHES "^// Compiled for speed")
    list(APPEND hot_sources ${source})
  endif()
endforeach()
list(REMOVE_ITEM sources ${hot_sources})

# Only these folders are exposed: the rest of their prefix holds the host's headers, which em++ must not see.
find_path(NLOHMANN_JSON_PREFIX nlohmann/json.hpp REQUIRED NO_CMAKE_FIND_ROOT_PATH)
find_path(FMT_PREFIX fmt/base.h REQUIRED NO_CMAKE_FIND_ROOT_PATH)
file(COPY "${NLOHMANN_JSON_PREFIX}/nlohmann" "${FMT_PREFIX}/fmt" DESTINATION "${CMAKE_BINARY_DIR}/include")

# The compiler checks each code against the table's first two columns. This file is rewritten only when those change.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS bytes/code_table.cpp)
file(READ bytes/code_table.cpp table)
string(REGEX MATCHALL "{\"[a-z0-9-]+\", [A-Z][a-z]+" codes "${table}")
list(TRANSFORM codes REPLACE ", (.+)" ", FaultKind::\\1},\n")
list(JOIN codes "" codes)
file(CONFIGURE OUTPUT "${CMAKE_BINARY_DIR}/include/code_names.inc" CONTENT "${codes}")

add_library(underlay_core INTERFACE)
target_compile_definitions(underlay_core INTERFACE FMT_USE_LOCALE=0)
target_include_directories(underlay_core INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(underlay_core SYSTEM INTERFACE "${CMAKE_BINARY_DIR}/include")
target_link_libraries(underlay_core INTERFACE underlay_zstd underlay_zlib underlay_brotli underlay_mbedtls)

function(add_core_objects name sources)
  add_library(${name} OBJECT ${sources})
  compile_by_folder(${name})
  foreach(property COMPILE_DEFINITIONS INCLUDE_DIRECTORIES)
    set_property(TARGET ${name} APPEND PROPERTY ${property} $<TARGET_PROPERTY:underlay_core,INTERFACE_${property}>)
  endforeach()
  target_include_directories(${name} SYSTEM PRIVATE "${CMAKE_BINARY_DIR}/include")
  if(EMSCRIPTEN)
    target_compile_options(${name} PRIVATE -fno-rtti $<$<NOT:$<BOOL:${UNDERLAY_QUICK}>>:-flto>)
  endif()
  target_link_libraries(underlay_core INTERFACE "$<FILTER:$<TARGET_OBJECTS:${name}>,EXCLUDE,[.]pch$>")
  add_dependencies(underlay_core ${name})
endfunction()

# The linker keeps the first copy that it meets of an inline function, so the fast objects go first.
add_core_objects(core_hot "${hot_sources}")
add_core_objects(core_cold "${sources}")
if(UNDERLAY_QUICK)
  target_compile_options(core_cold PRIVATE -O1)
elseif(EMSCRIPTEN)
  target_compile_options(core_cold PRIVATE -Oz)
endif()

# These need fmt configured otherwise than the files that include it.
set_source_files_properties(text/format_arguments.cpp text/shortest_decimal.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
