#pragma once

#include "format/file.hpp"
#include "trial/encoders.hpp"

namespace underlay::trial {

enum class WriterName : uint8_t { Pyarrow, DuckDb, Polars, Spark };

/// How a writer cuts and encodes pages. Tests hold each model to the real writer's files.
struct WriterModel {
  WriterName name = WriterName::Pyarrow;
  Dialect dialect = {};
  /// A page ends at this many rows, or at 1 MiB.
  uint32_t pageRows = 20'000;
  /// Its default.
  int zstdLevel = 3;
  /// Whether indices are as wide as the finished dictionary needs, and not as the dictionary so far.
  bool knowsDictionaryFirst = false;
  /// DuckDB sizes indices for one entry more than there are.
  uint32_t spareEntries = 0;
};

inline WriterModel modelOf(WriterName name) {
  constexpr uint32_t kNoLimit = UINT32_MAX;
  switch (name) {
    case WriterName::Pyarrow: return {.dialect = {.deltaBlock = 256}, .zstdLevel = 1};
    case WriterName::DuckDb:
      return {.name = name,
              .dialect = {.shortestRun = 4,
                          .packedStep = 256,
                          .longestPacked = 256,
                          .deltaBlock = 2048,
                          .narrowDeltaBlock = 2048,
                          .miniblocks = 8},
              .pageRows = kNoLimit,
              .knowsDictionaryFirst = true,
              .spareEntries = 1};
    case WriterName::Polars:
      return {.name = name, .dialect = {.longestPacked = 8192}, .pageRows = kNoLimit, .knowsDictionaryFirst = true};
    default: return {.name = name};
  }
}

/// Any other writer is taken for parquet-java, which most follow.
inline WriterName writerOf(const File& file) {
  const std::string_view name = file.footer().createdBy.value_or("");
  if (name.starts_with("parquet-cpp")) return WriterName::Pyarrow;
  if (name.starts_with("DuckDB")) return WriterName::DuckDb;
  return name.starts_with("Polars") ? WriterName::Polars : WriterName::Spark;
}

}  // namespace underlay::trial
