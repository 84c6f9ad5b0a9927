#include "support/recovery.hpp"
#include "whole_file.hpp"

using namespace underlay;

// After the choice of a sibling comes a number of rows for each row group (0 for none), then the damaged file.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const auto all =
      testing::specimens({"samples/tiny", "cases/legacy-row-across-pages", "cases/legacy-maps", "cases/false-null-page",
                          "cases/nested-lists-v2", "cases/legacy-inline-metadata", "cases/negative-zero-bloom"});
  if (size < 2) return 0;
  testing::Host host({data + 2, data + size});
  const bool hasFooter = host.call("open")["readable"];
  const testing::Outcome outcome = host.run("recover", {{"like", testing::modelOf(all[data[0] % all.size()].bytes)},
                                                        {"row_group_rows", data[1] > 0 ? Json(data[1]) : Json()}});
  if (!outcome.result.contains("pieces")) return 0;

  testing::Host recovered(testing::recoveredFile(host, outcome));
  const Json overview = recovered.call("open");
  testing::require(overview["fault"].is_null() && overview["num_rows"] == outcome.result["rows_recovered"],
                   "the new file opens");
  testing::require(hasFooter || recovered.run("check").bulk.find("count-mismatch") == std::string::npos,
                   "the new footer counts right");
  testing::readEveryWay(recovered.bytes());
  return 0;
}
