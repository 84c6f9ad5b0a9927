#include "simulate/presets.hpp"

#include <bit>

#include "bytes/utf8.hpp"
#include "format/column_names.hpp"
#include "text/format.hpp"

namespace underlay {

std::vector<Preset> presets(uint64_t fileSize) {
  using enum Preset::Family;
  using enum SizeDiscovery;
  constexpr uint64_t kKiB = 1024;
  constexpr uint64_t kMiB = 1024 * kKiB;
  constexpr Pruning kNothing{false, false, false};
  constexpr Pruning kStatistics{true, false, false};
  const auto engine = [](uint64_t tail, uint64_t gap, uint64_t longest, uint32_t connections, Pruning prune) {
    return Strategy{.tail = tail,
                    .gap = gap,
                    .connections = connections,
                    .prune = prune,
                    .longestMerge = longest,
                    .mergesRowGroups = false};
  };
  const auto with = [](Strategy strategy, bool Strategy::* habit) {
    strategy.*habit = true;
    return strategy;
  };
  return {
      {Layout,
       "in-turn",
       "One request at a time",
       "HEAD for the size, then one range at a time, each waiting for the one before.",
       {}},
      {Layout, "suffix", "A suffix range", "Asks for the last 8 bytes without knowing the size.", {Suffix}},
      {Layout,
       "long-tail",
       "A 64 KiB tail",
       "The first request guesses that the footer is under 64 KiB.",
       {Suffix, 64 * kKiB}},
      {Layout,
       "four-connections",
       "Four connections",
       "An 8-byte tail, and up to four requests at once.",
       {Suffix, 8, {}, 4}},
      {Layout,
       "sixteen-connections",
       "Sixteen connections",
       "An 8-byte tail, and up to sixteen requests at once.",
       {Suffix, 8, {}, 16}},
      {Layout,
       "merged",
       "Touching ranges merged",
       "One connection, with range coalescing for ranges that touch.",
       {Suffix, 8, 0}},
      {Layout,
       "whole-file",
       "The whole file at once",
       "Asks for every byte, whether it is needed or not.",
       {Suffix, std::max<uint64_t>(fileSize, 8)}},

      {Query,
       "no-pruning",
       "No pruning",
       "No predicate pushdown: rows are filtered after they are read.",
       {.prune = kNothing}},
      {Query,
       "statistics",
       "Row group statistics",
       "Checks the condition against the footer's statistics, where there are any.",
       {.prune = kStatistics}},
      {Query,
       "page-index",
       "The page index",
       "Also checks it against the page index, where there is one.",
       {.prune = {true, false, true}}},
      {Query,
       "tail",
       "An 8 KiB tail",
       "Starts with a suffix range of 8 KiB, and also probes any Bloom filters.",
       {Suffix, 8 * kKiB}},
      {Query,
       "gap",
       "8 KiB tail, gaps bridged",
       "Range coalescing for ranges within 4 KiB.",
       {Suffix, 8 * kKiB, 4 * kKiB}},
      {Query,
       "parallel",
       "8 KiB tail, 4 connections",
       "No range coalescing, but up to four requests at once.",
       {Suffix, 8 * kKiB, {}, 4}},
      {Query, "big-tail", "A 64 KiB tail", "One connection, and a suffix range of 64 KiB.", {Suffix, 64 * kKiB}},

      {Engine,
       "pyarrow",
       "pyarrow 25 (model)",
       "64 KiB tail; bridges 8 KiB, up to 32 MiB a request; 8 threads; statistics only. Held to recordings of 25.0.",
       {.tail = 64 * kKiB,
        .gap = 8 * kKiB,
        .connections = 8,
        .prune = kStatistics,
        .longestMerge = 32 * kMiB,
        .forgetsTail = true},
       PruningRules::Pyarrow},
      {Engine, "duckdb", "DuckDB 1.5 (model)",
       "Tail of 16 to 256 KiB by the file's size; bridges 16 KiB in a row group; statistics and Bloom filters; other "
       "columns only where a row matches; 8 threads assumed. Held to recordings of 1.5.1.",
       with(engine(std::bit_ceil(std::clamp(fileSize / 1000, 16 * kKiB, 256 * kKiB)), 16 * kKiB, UINT64_MAX, 8,
                   {true, true, false}),
            &Strategy::asDuckDb),
       PruningRules::DuckDb},
      {Engine, "polars", "Polars 1.44 (model)",
       "64 KiB tail; bridges 1 MiB in a row group, up to 8 MiB; 10 connections; statistics only. Held to recordings of "
       "1.44.2.",
       with(engine(64 * kKiB, kMiB, 8 * kMiB, 10, kStatistics), &Strategy::forgetsTail), PruningRules::Polars},
      {Engine, "datafusion", "DataFusion 44 (model)",
       "Trailer, then footer; bridges 1 MiB in a row group; 10 connections; all pruning. Held to recordings of 44.0.",
       engine(8, kMiB, UINT64_MAX, 10, {}), PruningRules::DataFusion},
      {Engine, "parquet-java", "parquet-java 1.19 (model)",
       "Trailer, then footer; joins touching ranges in a row group; one stream assumed; all pruning. In recordings, "
       "Spark 4.1 (parquet-java 1.16) also skips row groups by their dictionaries, so it may read far less.",
       engine(8, 0, UINT64_MAX, 1, {}), PruningRules::Specification},
      {Engine, "trino", "Trino 2026 (model)",
       "48 KiB tail; bridges 1 MiB in a row group, up to 8 MiB; one stream assumed; all pruning. Never held to a "
       "recording.",
       engine(48 * kKiB, kMiB, 8 * kMiB, 1, {}), PruningRules::Specification},
      {Engine, "hyparquet", "hyparquet 1.35 (model)",
       "512 KiB tail; joins touching chunks in a row group, up to 2 MiB; a browser's 6 connections; statistics only. "
       "Held to recordings of 1.35.0.",
       with(engine(512 * kKiB, 0, 2 * kMiB, 6, kStatistics), &Strategy::forgetsTail), PruningRules::Hyparquet},

      {Best, "best", "Best for this network", "The fastest plan that a search of the options finds.", {Suffix}},
  };
}

Preset findPreset(std::string_view name, uint64_t fileSize) {
  std::string known;
  for (const Preset& preset : presets(fileSize)) {
    if (foldedName(preset.name) == foldedName(name)) return preset;
    known += format("{}{}", known.empty() ? "" : ", ", preset.name);
  }
  throwMisuse("unknown-preset",
              format("there is no preset '{}'; there are {}", shortened(utf8(asBytes(name)), 60), known));
}

}  // namespace underlay
