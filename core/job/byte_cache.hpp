#pragma once

#include <map>

#include "bytes/buffer.hpp"
#include "bytes/span_set.hpp"
#include "job/work.hpp"

namespace underlay {

/// The sparse set of a file's bytes that are in memory. Absent bytes are absent, never zeros.
class ByteCache {
 public:
  ByteCache(uint64_t size, bool remote) : size_(size), remote_(remote) {}

  uint64_t size() const { return size_; }
  bool remote() const { return remote_; }
  /// The job that is running.
  Work& work() const { return *work_; }
  /// Null between steps.
  void setWork(Work* work) { work_ = work != nullptr ? work : &idle_; }

  /// The span as one piece of memory, if all of it is cached. A span outside the file is the fault "out-of-bounds".
  std::optional<CachedBytes> find(Span span);
  /// As many bytes from the span's start as lie in one piece of memory; perhaps none.
  CachedBytes peek(Span span);
  /// Throws Missing for the span, and for what follows it up to `readAheadTo`.
  [[noreturn]] void ask(MissingRange range, uint64_t readAheadTo = 0) const;
  CachedBytes require(Span span, Phase phase, std::string_view why);
  /// The parts of a span that are not cached.
  std::vector<Span> missingFrom(Span span) const;
  /// Every byte fetched so far, whether or not it is still cached.
  const SpanSet& everRead() const [[clang::lifetimebound]] { return everRead_; }

  /// Memory for the host to fill, and then to commit as the bytes from `start`.
  std::span<uint8_t> reserve(size_t length) [[clang::lifetimebound]];
  void commit(uint64_t start);
  /// Replaces the overlay of edited bytes. What was parsed from the old bytes must be dropped too.
  void setEdits(std::map<uint64_t, uint8_t> edits);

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

  static std::shared_ptr<Block> allocate(size_t length);
  void admit(Span span) const;
  CachedBytes use(const std::shared_ptr<Block>& block);
  CachedBytes stitch(Span span, Blocks::iterator first);
  void insert(const std::shared_ptr<Block>& block);
  void evict();

  uint64_t size_;
  bool remote_;
  Work idle_;
  Work* work_ = &idle_;
  /// Keyed by their ends; they do not overlap.
  Blocks blocks_;
  std::shared_ptr<Block> reserved_;
  std::map<uint64_t, uint8_t> edits_;
  SpanSet everRead_;
  uint64_t clock_ = 0;
  uint64_t addedSinceEviction_ = 0;
};

}  // namespace underlay
