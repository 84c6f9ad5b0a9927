#include "support/recovery.hpp"
#include "whole_file.hpp"

using namespace underlay;

// After the choice of a sibling comes a number of rows for each row group (0 for none), then the damaged file.
FUZZ_TARGET(recovery) {
  static const auto all =
      testing::specimens({"samples/tiny", "cases/legacy-row-across-pages", "cases/legacy-maps", "cases/false-null-page",
                          "cases/nested-lists-v2", "cases/legacy-inline-metadata", "cases/negative-zero-bloom"});
  if (input.size() < 2) return;
  testing::Host host({input.begin() + 2, input.end()});
  const bool hasFooter = host.call("open")["readable"];
  const testing::Outcome outcome = host.run("recover", {{"other", host.openOther(all[input[0] % all.size()].bytes)},
                                                        {"row_group_rows", input[1] > 0 ? Json(input[1]) : Json()}});
  if (!outcome.result.contains("pieces")) return;

  testing::Host recovered(testing::recoveredFile(host, outcome));
  const Json overview = recovered.call("open");
  testing::require(overview["fault"].is_null() && overview["num_rows"] == outcome.result["rows_recovered"],
                   "the new file opens");
  testing::require(hasFooter || recovered.run("check").bulk.find("count-mismatch") == std::string::npos,
                   "the new footer counts right");
  testing::readEveryWay(recovered.bytes());
}
