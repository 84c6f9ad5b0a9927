#pragma once

#include <functional>

#include "format/page_header.hpp"
#include "format/page_index.hpp"

namespace underlay {

/// All that is needed to resume a walk: what lies before one page of a chunk.
struct WalkState {
  uint64_t offset = 0;
  /// Pages of any kind, and data pages alone.
  uint32_t position = 0;
  uint32_t ordinal = 0;
  uint64_t values = 0;
  /// Rows begun, within the row group.
  uint64_t rows = 0;
  /// False after a jump, after damage, or (rows) after a version 1 page of a repeated column that nobody counted.
  bool valuesKnown = true;
  bool rowsKnown = true;
};

struct Page {
  enum class Status : uint8_t {
    Sound,
    /// Encrypted, with no key given: only its spans are known.
    Locked,
    /// No header parses here. It reaches to the next place where one does.
    Damaged,
    /// Bytes after the chunk's last value that are not part of any page.
    Unclaimed,
  };
  /// What its path calls it. A page that cannot be read is given the role that its place suggests.
  enum class Role : uint8_t { Dictionary, Data, Other };

  WalkState at;
  Status status = Status::Sound;
  Role role = Role::Data;
  Span span;
  uint64_t bodyStart = 0;
  /// Set when Sound.
  PageHeader header;
  /// Keeps the header's statistics alive.
  std::shared_ptr<const void> headerOwner;
  /// Set when Damaged or Locked.
  std::shared_ptr<const Fault> fault;

  bool sound() const { return status == Status::Sound; }
  Span body() const { return {bodyStart, span.end}; }
  /// The rows that begin in it, where the header alone tells.
  std::optional<uint64_t> rowsByHeader(const Chunk& chunk) const;
  std::string path(const Chunk& chunk) const;
  /// "page 3", "the dictionary page"
  std::string name() const;
};

/// What a page's header or its repetition levels say of its rows.
struct PageRows {
  /// The rows that begin in it; not set when they cannot be counted.
  std::optional<uint64_t> begun = {};
  /// Whether its first entry belongs to a row that began in an earlier page.
  bool continuesRow = false;
};
/// Counts a data page's rows by decoding it. It may throw Missing.
using RowCounter = std::function<PageRows(Work&, const Page&)>;
/// By the header where that tells, and otherwise by `countRows`, which may be null.
PageRows rowsOfPage(Work& work, const Chunk& chunk, const Page& page, const RowCounter* countRows);

/// What a walker fetches when it lacks a byte. It also reads further by itself through runs of small pages.
struct ReadAhead {
  /// Whether the bodies will be read.
  bool bodies = false;
  uint64_t bytes = 0;
  /// For a job that goes through the whole file.
  bool pastChunk = false;

  static constexpr ReadAhead wholeFile() { return {true, 2 << 20, true}; }
};

/// Goes from header to header through a chunk. After damage it finds its place again, by the OffsetIndex or by
/// searching for the next header. Its methods throw Missing or Pause, never a Fault.
class PageWalker {
 public:
  /// `file` and `chunk` must outlive it.
  PageWalker(const File& file, const Chunk& chunk, ReadAhead readAhead = {});

  /// Describes the page at `state` without moving; false at the chunk's end.
  bool peek(Work& work, Page& page);
  /// Moves past the page that peek gave. `rows` are those that begin in it, if the caller has counted them.
  void advance(Work& work, const Page& page, std::optional<uint64_t> rows = {});
  /// The stored body of a page.
  CachedBytes body(Work& work, const Page& page);
  /// The chunk's OffsetIndex if it fits, loaded on first use. Once loaded, it also sizes the walker's reads.
  OffsetIndex* index(Work& work) [[clang::lifetimebound]];
  /// From now on the chunk is walked as if it had no OffsetIndex.
  void ignoreIndex();
  /// At the end: the fault, if the pages do not hold as many values as the footer says.
  std::optional<Fault> shortfall() const;
  /// Lets the bytes that it has been walking in be evicted.
  void release() { window_ = {}; }

  WalkState state;

 private:
  /// How far the search for a header after a damaged one has come.
  struct Search {
    uint64_t reached = 0;
    bool finished = false;
  };

  CachedBytes fetch(Work& work, Span span, std::string_view part);
  void readPlainHeader(Work& work, Page& page);
  void readEncryptedHeader(Work& work, Page& page);
  void checkExtent(const Page& page) const;
  void describeDamage(Work& work, Page& page, Fault fault);
  uint64_t searchForHeader(Work& work);
  /// The first listed page that starts at or after `offset`, if the index is loaded.
  const PageLocation* listedFrom(uint64_t offset) const [[clang::lifetimebound]];
  bool expectsDictionary() const;

  const File& file_;
  const Chunk& chunk_;
  ReadAhead readAhead_;
  uint64_t limit_;
  uint64_t lastPageSize_ = UINT64_MAX;
  CachedBytes window_;
  bool indexLoaded_ = false;
  std::optional<OffsetIndex> index_;
  std::map<uint64_t, Search> searches_;
};

}  // namespace underlay
