#pragma once

#include "format/chunk_extent.hpp"
#include "format/file.hpp"

namespace underlay::recover {

struct KeptChunk {
  ChunkExtent extent;
  Codec codec;
  /// Its old ColumnMetaData, if that is true and its statistics are to be kept.
  Bytes described = {};
};

/// A stretch of the source that the new file does without.
struct Dropped {
  Span span;
  std::string reason;
  /// Known when a footer lists them.
  std::optional<uint32_t> rowGroup = {};
  std::optional<Span> rows = {};
};

/// The recovered file as a recipe: the magic, then `copies` of the source, then `tail`.
struct NewFile {
  /// `model` gives the schema and the writer's name, and must outlive this.
  explicit NewFile(const File& model) : model_(model) {}

  /// `described` is the old RowGroup, if it is sorted as that says.
  void addRowGroup(uint64_t groupRows, const std::vector<KeptChunk>& chunks, Bytes described = {});
  /// The footer and the trailer.
  std::string tail(const std::vector<KeyValue>& keyValues) const;

  std::vector<Span> copies;
  uint64_t rows = 0;
  uint32_t rowGroups = 0;
  std::vector<Dropped> dropped;
  std::vector<std::string> notes;

 private:
  void addChunk(const SchemaNode& column, const KeptChunk& chunk);

  const File& model_;
  uint64_t offset_ = kMagicBytes;
  std::string encodedGroups_;
};

/// A column's path_in_schema, encoded.
std::string encodedPath(const SchemaNode& column);

/// A file with no pages that says all that `recover` takes from a sibling: its footer, cut to one row group.
std::string modelOf(const File& sibling);

}  // namespace underlay::recover
