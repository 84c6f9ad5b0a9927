#pragma once

#include <array>
#include <cstdint>
#include <string>

// The one table of writers' known bugs. Decoding, pruning, `check` and the views all ask it, so they agree.
namespace underlay {

enum class WriterBug : uint8_t {
  // Pages and schema
  UnderstatedChunk,
  CarriedPrefix,
  MislabelledCompression,
  Version2Counts,
  OffsetPastChunk,
  BooleanRepetition,
  NullsInRequiredColumn,
  DurationAsTime,
  PaddedValues,
  // Bounds
  CorruptBinaryBounds,
  SignedBounds,
  SignedDecimalBytes,
  FirstBatchBounds,
  CategoryOrderBounds,
  UnsignedMerge,
  DecimalMerge,
  PrefixMerge,
  Int128Bounds,
  NanPageLeftOut,
  NanInPageBounds,
  NanPageCalledNull,
  ListPageCalledNull,
  // Counts
  CategoricalNullCount,
  RepeatedNullCount,
  NestedNullCount,
  LevelHistogram,
  SuffixOnlySize,
};

using WriterVersion = std::array<uint16_t, 3>;

struct KnownBug {
  WriterBug id;
  /// As Writer::name gives it.
  std::string_view writer;
  /// The versions that have it are those from `since` up to, but not including, `fixedIn`.
  WriterVersion since;
  WriterVersion fixedIn;
  /// A clause that names the writer and says what it gets wrong.
  std::string_view effect;
  /// A ticket, or how the bug was shown where no ticket is known.
  std::string_view evidence;
};

/// The program that wrote a file, from created_by: "parquet-mr version 1.8.0 (build ...)".
class Writer {
 public:
  Writer() = default;
  explicit Writer(std::string_view createdBy);

  /// In lower case; empty when the file does not say.
  const std::string& name() const [[clang::lifetimebound]] { return name_; }
  /// Null unless this version of the writer has the bug. A writer that states no version counts as the oldest.
  const KnownBug* bug(WriterBug id) const [[clang::lifetimebound]];
  bool has(WriterBug id) const { return (bugs_ >> static_cast<int>(id) & 1) != 0; }

 private:
  bool matches(const KnownBug& bug) const;

  std::string name_;
  WriterVersion version_{};
  bool isReleaseCandidate_ = false;
  uint32_t bugs_ = 0;
};

}  // namespace underlay
