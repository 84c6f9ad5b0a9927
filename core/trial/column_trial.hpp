#pragma once

#include "trial/column_values.hpp"
#include "trial/compression.hpp"
#include "trial/writer_model.hpp"

namespace underlay::trial {

/// The dictionary page at which pyarrow and parquet-java fall back to PLAIN, by default.
inline constexpr uint64_t kUsualDictionaryLimit = 1 << 20;

/// What the whole column would take in one encoding.
struct Outcome {
  Encoding encoding = Encoding::Plain;
  /// A dictionary that stops at the limit.
  bool fallsBack = false;
  /// Of its pages with their headers, under the compressions that were tried.
  ByCompression bytes = {};
  /// The part of `bytes` that is dictionary pages.
  ByCompression dictionary = {};
  ByCompression decodeMilliseconds = {};
};

/// One column, in one order and with one size of row groups.
struct ColumnTrial {
  /// PLAIN is first. Empty for a column that was not sampled.
  std::vector<Outcome> outcomes;
  /// The largest dictionary that a sampled row group would need.
  double dictionaryEntries = 0;
  double dictionaryBytes = 0;
  /// Whether a dictionary pays within the first page, which is when parquet-java decides to keep one.
  bool paysAtOnce = true;
  /// Whether it has INT32 values so far apart that their differences, less the smallest, can need 33 bits.
  bool hasWideDeltas = false;
  double valuesPerRow = 0;
  double bytesPerValue = 0;
  double rowsPerPage = 1;

  const Outcome* find(Encoding encoding, bool fallsBack = false) const [[clang::lifetimebound]];
  /// That one, or else the same encoding with or without falling back, or else PLAIN.
  const Outcome* nearest(Encoding encoding, bool fallsBack) const [[clang::lifetimebound]];
};

struct TrialOptions {
  WriterModel writer;
  /// The first is tried on every sampled page. The others are tried on every fourth, and scaled by it.
  std::vector<Compression> compressions;
  /// The rows of the whole file.
  uint64_t rows = 0;
  /// About how many PLAIN bytes to encode each way.
  uint64_t effort = 0;
  bool timesDecoding = false;
  /// Leaves out every encoding but this one and PLAIN.
  std::optional<Encoding> only = {};
  /// Where a dictionary that falls back does so.
  uint64_t dictionaryLimit = kUsualDictionaryLimit;
  double headerBytes = 24;
  /// As in Windows.
  std::optional<uint32_t> rowsApart = {};
};

/// Encodes sampled pages again in each way that suits the type, and compresses them. Gives a trial for each size of
/// row groups.
std::vector<ColumnTrial> tryColumn(const ColumnValues& values, const RowOrder& order,
                                   const std::vector<uint64_t>& groupRows, const TrialOptions& options);

}  // namespace underlay::trial
