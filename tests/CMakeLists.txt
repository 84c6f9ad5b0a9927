find_package(Catch2 3 REQUIRED)
include(Catch)
# The reader has its own Snappy and LZ4 decoders, which the tests compare with the real libraries.
find_library(SNAPPY_LIBRARY snappy REQUIRED)
find_library(LZ4_LIBRARY lz4 REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" core/support/*.cpp fuzz/*_fuzz.cpp)
add_library(test_support OBJECT ${support_sources})
compile_by_folder(test_support <nlohmann/json.hpp>)
target_include_directories(test_support PUBLIC core)
target_compile_definitions(test_support PUBLIC
  "UNDERLAY_FIXTURES=\"${PROJECT_SOURCE_DIR}/fixtures\""
  "UNDERLAY_FUZZ_REGRESSIONS=\"${CMAKE_CURRENT_SOURCE_DIR}/fuzz/regressions\"")
target_link_libraries(test_support PUBLIC underlay_core underlay_compressors Catch2::Catch2 ${SNAPPY_LIBRARY} ${LZ4_LIBRARY})

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" core/*_test.cpp fuzz/*_test.cpp)
add_executable(underlay_tests ${test_sources})
compile_by_folder(underlay_tests <nlohmann/json.hpp> <catch2/catch_test_macros.hpp>)
target_link_libraries(underlay_tests PRIVATE test_support Catch2::Catch2WithMain)
# A process for each case, so that ctest can keep every core busy.
catch_discover_tests(underlay_tests DISCOVERY_MODE PRE_TEST)

add_library(dangling_view OBJECT EXCLUDE_FROM_ALL core/dangling_view.cpp)
target_include_directories(dangling_view PRIVATE "${PROJECT_SOURCE_DIR}/core" "${CMAKE_BINARY_DIR}/include")
set_target_properties(dangling_view PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
add_test(NAME "keeping a view of a temporary does not compile"
         COMMAND "${CMAKE_COMMAND}" --build "${CMAKE_BINARY_DIR}" --target dangling_view)
set_tests_properties("keeping a view of a temporary does not compile" PROPERTIES PASS_REGULAR_EXPRESSION "Werror,-Wdangling")

add_executable(underlay_fuzz EXCLUDE_FROM_ALL fuzz/libfuzzer.cpp)
target_link_libraries(underlay_fuzz PRIVATE test_support)
target_link_options(underlay_fuzz PRIVATE -fsanitize=fuzzer)

add_executable(underlay_native EXCLUDE_FROM_ALL bench/native.cpp)
target_link_libraries(underlay_native PRIVATE underlay_core)

add_executable(underlay_example "${PROJECT_SOURCE_DIR}/examples/rows.cpp")
target_link_libraries(underlay_example PRIVATE underlay_core)
add_test(NAME "the C++ example prints a sample's rows"
         COMMAND underlay_example "${PROJECT_SOURCE_DIR}/fixtures/samples/tiny.parquet")
# The rows of tiny.json, and nothing else: the pattern is matched against standard error too.
set_tests_properties("the C++ example prints a sample's rows" PROPERTIES PASS_REGULAR_EXPRESSION [[
^{"order_id":1,"country":"NZ","amount_cents":1250}
{"order_id":2,"country":"JP","amount_cents":399}
{"order_id":3,"country":"NZ","amount_cents":8600}
{"order_id":4,"country":"BR","amount_cents":2075}
$]])
