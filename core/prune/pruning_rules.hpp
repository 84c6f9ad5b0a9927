#pragma once

#include <cstdint>

namespace underlay {

/// Whose rules decide which statistics to believe.
enum class PruningRules : uint8_t {
  /// Ours: whatever a writer's known bug may have spoiled is ignored, and NaN may lie outside any bounds.
  Cautious,
  /// As the real engines were seen to prune files with false statistics: see tests/read/engine-models.test.ts.
  Pyarrow,
  DuckDb,
  Polars,
  /// The format's rules on sort orders and deprecated fields, as parquet-java applies them.
  Specification,
  /// The same bounds as that, for fewer predicates.
  DataFusion,
  Hyparquet,
};

}  // namespace underlay
