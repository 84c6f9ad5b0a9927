#pragma once

#include "encoding/decode.hpp"
#include "format/page_walker.hpp"

namespace underlay {

/// One page's levels and values. It keeps alive all that they point into. Reuse one to reuse its buffers.
struct DecodedPage {
  /// Entries, nulls included.
  uint32_t slots = 0;
  /// Null data means that the column has no such levels.
  Levels repetition;
  Levels definition;
  /// The entries that are not null.
  Batch values;

  /// The body once decrypted, and the part of it that the codec was given (empty if none).
  CachedBytes body;
  Span compressed;
  Bytes decompressed;
  /// Uncompressed bytes, length prefixes included.
  uint32_t repetitionBytes = 0;
  uint32_t definitionBytes = 0;
  uint32_t valueBytes = 0;
  ToleratedList tolerated;

  std::shared_ptr<const DecodedPage> dictionary;
  Buffer decompressedStorage;
  Buffer repetitionStorage;
  Buffer definitionStorage;

  uint32_t rowsBegun() const { return repetition.data != nullptr ? repetition.atZero : slots; }
  PageRows rows() const { return {rowsBegun(), slots > 0 && repetition.data != nullptr && repetition.data[0] != 0}; }
  uint64_t memory() const;
};

/// An observer for each address space that a page's body passes through.
template <class Observer>
struct PageObservers {
  /// The body itself: everything when it is not compressed, else only version 2 levels.
  Observer body;
  /// The literals and copies of the compressed part.
  Observer codec;
  Observer decompressed;
};

/// Decodes the pages of one chunk, in any order, and keeps its dictionary.
class PageDecoder {
 public:
  /// The arguments must outlive it. `walker` is used to fetch bodies; its state is left alone.
  PageDecoder(const File& file, const Chunk& chunk, PageWalker& walker) : file_(file), chunk_(chunk), walker_(walker) {}

  /// Decodes a data page, checksum first. Throws Missing, or a Fault that names the page and its rows.
  void decode(Work& work, const Page& page, DecodedPage& out);
  /// Decodes any page that holds values and records its parts. A wrong checksum does not stop it.
  void explain(Work& work, const Page& page, DecodedPage& out, PageObservers<Recorder>& observers);
  /// Null when the chunk has none. Throws as decode does.
  const std::shared_ptr<const DecodedPage>& dictionary(Work& work) [[clang::lifetimebound]];
  /// The fault, if the page has a checksum and its body another. Throws Missing.
  std::optional<Fault> verifyChecksum(Work& work, const Page& page);
  uint64_t memory() const { return dictionary_ ? dictionary_->memory() : 0; }

 private:
  template <class Observer>
  void run(Work& work, const Page& page, DecodedPage& out, PageObservers<Observer>& observers);
  template <class Observer>
  void decodeSections(const Page& page, DecodedPage& out, PageObservers<Observer>& observers);
  void catchUpPrefix(Work& work, const Page& page);
  Fault located(Fault fault, const Page& page, std::string space) const;

  const File& file_;
  const Chunk& chunk_;
  PageWalker& walker_;
  bool dictionaryLoaded_ = false;
  /// After a damaged header it searches, and only a walker that is kept gets further after each pause.
  std::optional<PageWalker> dictionaryWalker_;
  std::shared_ptr<const DecodedPage> dictionary_;
  std::optional<Fault> dictionaryFault_;
  /// For WriterBug::CarriedPrefix: the last value before the page at `prefixState_`.
  std::vector<uint8_t> prefix_;
  std::optional<WalkState> prefixState_;
};

/// The address spaces of a page's body, and of what its compressed part expands to.
std::string bodySpace(const Chunk& chunk, const Page& page);
std::string decompressedSpace(const Chunk& chunk, const Page& page);

}  // namespace underlay
