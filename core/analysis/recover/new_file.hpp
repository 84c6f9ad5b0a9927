#pragma once

#include "format/chunk_extent.hpp"
#include "format/file.hpp"

namespace underlay::recover {

struct KeptChunk {
  ChunkExtent extent = {};
  Codec codec = Codec::Uncompressed;
  /// Its old ColumnMetaData, if that is true and its statistics are to be kept.
  Bytes described = {};
  uint32_t pages = 0;
  uint32_t checksummedPages = 0;

  void addPage(bool isChecksummed) {
    ++pages;
    checksummedPages += isChecksummed ? 1 : 0;
  }
};

/// A range of the source that the new file does without.
struct Dropped {
  Span span = {};
  std::string reason;
  /// No damage was proved, and `force` would keep rows of it.
  bool isSuspect = false;
  /// Known when a footer lists them, and counted within that footer.
  std::optional<uint32_t> rowGroup = {};
  std::optional<Span> rows = {};
};

/// The recovered file as a recipe: the magic, then `copies` of the source, then `tail`. It also collects the report.
struct NewFile {
  /// Counts over what was kept.
  struct Totals {
    uint64_t pages = 0;
    uint64_t checksummedPages = 0;
    uint32_t undecodedChunks = 0;
    /// Row groups that no footer lists.
    uint32_t rebuiltGroups = 0;
    uint32_t shiftedGroups = 0;
    uint32_t groupsWithoutStatistics = 0;
    uint32_t groupsWithFalseStatistics = 0;
    uint32_t suspicionsOverridden = 0;
    bool hadIndexes = false;
  };

  /// `model` gives the schema and the writer's name, and must outlive this.
  explicit NewFile(const File& model) : model_(model) {}

  const File& model() const { return model_; }
  /// Whether the statistics in that file's footer would mean the same in the new one.
  bool canHoldStatisticsOf(const File& file) const;
  /// `described` is the old RowGroup, if it is sorted as that says.
  void addRowGroup(uint64_t groupRows, const std::vector<KeptChunk>& chunks, Bytes described = {});
  /// Notes a reason to drop rows that the user has overridden.
  void keptByForce(const std::string& suspicion);
  /// The footer and the trailer.
  std::string tail(const std::vector<KeyValue>& keyValues, bool keepsRangeIndex) const;

  std::vector<Span> copies;
  uint64_t rows = 0;
  uint32_t rowGroups = 0;
  Totals totals;
  std::vector<Dropped> dropped;
  /// Sentences: what was checked about the rows that were kept, what could not be, and anything else.
  std::vector<std::string> verified;
  std::vector<std::string> unverified;
  std::vector<std::string> notes;

 private:
  void addChunk(const SchemaNode& column, const KeptChunk& chunk);

  const File& model_;
  uint64_t offset_ = kMagicBytes;
  std::string encodedGroups_;
};

/// A column's path_in_schema, encoded.
std::string encodedPath(const SchemaNode& column);

}  // namespace underlay::recover
