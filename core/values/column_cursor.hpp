#pragma once

#include "values/chunk_reader.hpp"

namespace underlay {

/// How many of the slots `from` to `to` hold a value.
uint32_t valuesBetween(const DecodedPage& page, uint8_t maxDefinition, uint32_t from, uint32_t to);

/// The entries of one column that make up one row. It is cheap to move forward, and can go anywhere.
class ColumnCursor {
 public:
  /// The row's entries within one page. A row of version 1 pages may run on through several.
  struct Segment {
    std::shared_ptr<const LoadedPage> page;
    uint32_t firstSlot = 0;
    uint32_t endSlot = 0;
    /// Among the page's non-null values.
    uint32_t firstValue = 0;
  };

  explicit ColumnCursor(std::shared_ptr<ChunkReader> reader) : reader_(std::move(reader)) {}

  /// Goes to a row of the row group and rewinds to its first entry. Throws Missing, never a Fault.
  void load(Work& work, uint64_t row);
  /// The later rows before this one lie wholly in the same page as the loaded row, and have nothing to report.
  uint64_t endOfRun() const;
  /// A quicker `load` for one of those.
  void moveWithinRun(uint64_t row);
  /// Why the row cannot be read.
  const Fault* fault() const [[clang::lifetimebound]] { return fault_; }
  /// Tells the job, once each, of an index that is ignored and of row counts that disagree.
  void reportFindings(Work& work);
  const std::vector<Segment>& segments() const [[clang::lifetimebound]] { return segments_; }
  ChunkReader& reader() const [[clang::lifetimebound]] { return *reader_; }

  void rewind() {
    if (segment_ != 0) enterSegment(0);
    slot_ = firstSlot_;
    value_ = firstValue_;
  }
  bool atEnd() const { return slot_ == endSlot_; }
  // These need an entry.
  uint8_t definition() const { return levelOf(decoded_->definition); }
  uint8_t repetition() const { return levelOf(decoded_->repetition); }
  /// Of an entry that is not null.
  Bytes value() const [[clang::lifetimebound]] { return decoded_->values[value_]; }
  void next() {
    value_ += definition() == maxDefinition_ ? 1 : 0;
    if (++slot_ == endSlot_ && segment_ + 1 < segments_.size()) [[unlikely]]
      enterSegment(segment_ + 1);
  }

 private:
  uint8_t levelOf(const Levels& levels) const { return levels.data != nullptr ? levels.data[slot_] : 0; }
  void enterSegment(size_t index);
  bool isUsable(Work& work, const LoadedPage& loaded) const;
  void enterPageOf(Work& work, uint64_t row);
  void lookPastLastRow(Work& work);
  void moveTo(uint64_t row);
  void followIntoLaterPages(Work& work);
  void failRows(Span rows, Code code, const std::string& problem);

  std::shared_ptr<ChunkReader> reader_;
  std::shared_ptr<const LoadedPage> page_;
  /// The rows that begin in `page_`, and where in it the row `placedRow_` starts.
  Span rows_;
  /// Set when none of `rows_` can be read.
  std::shared_ptr<const Fault> rowsFault_;
  uint64_t placedRow_ = 0;
  uint32_t placedSlot_ = 0;
  uint32_t placedValue_ = 0;

  std::optional<uint64_t> loadedRow_;
  std::vector<Segment> segments_;
  const Fault* fault_ = nullptr;
  std::shared_ptr<Fault> runOnFault_;
  bool hasSurplusRows_ = false;
  bool reportedIndex_ = false;
  bool reportedCount_ = false;
  uint8_t maxDefinition_ = 0;

  /// The current segment, copied so that reading an entry follows few pointers.
  size_t segment_ = 0;
  const DecodedPage* decoded_ = nullptr;
  uint32_t firstSlot_ = 0;
  uint32_t endSlot_ = 0;
  uint32_t firstValue_ = 0;
  uint32_t slot_ = 0;
  uint32_t value_ = 0;
};

}  // namespace underlay
