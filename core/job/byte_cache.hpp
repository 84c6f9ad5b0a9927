#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "bytes/buffer.hpp"
#include "bytes/cursor.hpp"
#include "bytes/span_set.hpp"
#include "job/budgets.hpp"
#include "job/source.hpp"

namespace underlay {

/// Bytes that stay alive as long as this does.
struct CachedBytes {
  std::shared_ptr<const void> owner;
  Bytes bytes;
  uint64_t start = 0;

  /// Decrypted bytes: an address space of their own, from 0.
  static CachedBytes owning(std::vector<uint8_t> bytes) {
    auto owner = std::make_shared<const std::vector<uint8_t>>(std::move(bytes));
    return {owner, *owner, 0};
  }
  Span span() const { return {start, start + bytes.size()}; }
  Cursor cursor() const [[clang::lifetimebound]] { return Cursor(bytes, start); }
  Cursor cursor(Span part) const [[clang::lifetimebound]] { return Cursor(at(part), part.start); }
  Bytes at(Span part) const [[clang::lifetimebound]] { return bytes.subspan(part.start - start, part.size()); }
  CachedBytes slice(Span part) const { return {owner, at(part), part.start}; }
};

/// What is listed here is not evicted.
using Pins = std::vector<std::shared_ptr<const void>>;

/// The bytes of an engine's files that are in memory, within one budget. Absent bytes are absent, never zeros.
/// Jobs reach it through their Work.
class ByteCache {
 public:
  explicit ByteCache(const Budgets& budgets) : budgets_(budgets) {}

  /// The other methods take only a file that has been added and not removed.
  void add(const Source& source) { files_[source.id].source = source; }
  void remove(FileId file) { files_.erase(file); }

  /// The span as one piece of memory, if all of it is cached. Whatever is cached of it is pinned.
  std::optional<CachedBytes> find(FileId file, Span span, Pins& pins);
  /// As many bytes from the span's start as lie in one piece of memory; perhaps none.
  CachedBytes peek(FileId file, Span span, Pins& pins);
  std::vector<Span> missingFrom(FileId file, Span span) const;
  const SpanSet& everRead(FileId file) const [[clang::lifetimebound]] { return files_.at(file).everRead; }

  /// For bytes that the host reads and passes straight to a worker.
  void noteRead(FileId file, Span span) { files_.at(file).everRead.add(span); }

  /// Memory for the host to fill, and then to commit as the bytes from `start`.
  std::span<uint8_t> reserve(size_t length) [[clang::lifetimebound]];
  /// Returns how many of the bytes were new.
  uint64_t commit(FileId file, uint64_t start, Pins& pins);
  /// Replaces the overlay of edited bytes. What was parsed from the old bytes must be dropped too.
  void setEdits(FileId file, std::map<uint64_t, uint8_t> edits);
  /// Evicts the oldest bytes beyond the budget, once enough have come in for that to be worth a pass over all.
  void trim();

 private:
  struct Block {
    Buffer buffer;
    /// Unused bytes at the start of the buffer. There is as much room again after the block's bytes.
    size_t room = 0;
    Span span;
    uint64_t lastUse = 0;

    /// Where the byte at an offset of the file belongs, which may be in the room on either side.
    uint8_t* at(uint64_t offset) const [[clang::lifetimebound]] {
      return buffer.data() + static_cast<size_t>(offset + room - span.start);
    }
  };
  using Blocks = std::map<uint64_t, std::shared_ptr<Block>>;
  struct CachedFile {
    Source source;
    /// Keyed by their ends; they do not overlap.
    Blocks blocks;
    std::map<uint64_t, uint8_t> edits;
    SpanSet everRead;
  };

  static std::shared_ptr<Block> allocate(size_t length);
  static CachedBytes stitch(Span span, Blocks::iterator first, Blocks::iterator end);
  CachedBytes use(const std::shared_ptr<Block>& block, Pins& pins);

  Budgets budgets_;
  std::map<FileId, CachedFile> files_;
  std::shared_ptr<Block> reserved_;
  uint64_t clock_ = 0;
  uint64_t addedSinceEviction_ = 0;
};

}  // namespace underlay
