#pragma once

#include "structure/node.hpp"
#include "values/chunk_reader.hpp"

namespace underlay {

/// What a section's items are counted in.
enum class Section : uint8_t { None, RepetitionLevels, DefinitionLevels, Values, Entries };

Section sectionNamed(std::string_view name);

/// A page decoded with recorders: its parts, and what each of their items means.
class ExplainedPage {
 public:
  /// Throws Missing or Pause. A Fault is kept, with the parts read before it.
  ExplainedPage(Work& work, std::shared_ptr<ChunkReader> reader, const Page& page);

  const Chunk& chunk() const [[clang::lifetimebound]] { return reader_->chunk(); }
  const Page& page() const [[clang::lifetimebound]] { return page_; }
  const DecodedPage& decoded() const [[clang::lifetimebound]] { return decoded_; }
  const PageObservers<Recorder>& observers() const [[clang::lifetimebound]] { return observers_; }
  const std::optional<Fault>& fault() const [[clang::lifetimebound]] { return fault_; }
  CachedBytes decompressed() const { return {nullptr, decoded_.decompressed, 0}; }

  /// The row of the file that an item belongs to.
  std::optional<uint64_t> rowOf(Section section, uint32_t item) const;
  /// A value of the page, or an entry of a dictionary page; nothing when decoding failed.
  std::optional<Bytes> value(uint32_t item) const;
  /// The literals and copies that a Folded part stands for. They are valid until the next call.
  std::span<const Part> unfold(const Part& folded) const [[clang::lifetimebound]];
  /// "index 3 → 'SE'", for an item whose stored bits are `stored`.
  std::string describe(Section section, const Part& part, uint32_t item, uint64_t stored) const;
  /// "run of 14 × definition level 1"
  std::string describeRun(Section section, const Part& run) const;

 private:
  std::shared_ptr<ChunkReader> reader_;
  Page page_;
  /// Mutable because unfold() decompresses again, which rewrites the same bytes in place.
  mutable DecodedPage decoded_;
  /// The window of literals and copies that unfold() recorded last.
  mutable Recorder window_;
  PageObservers<Recorder> observers_;
  std::optional<Fault> fault_;
  /// Empty where they are the identity.
  std::vector<uint32_t> slotOfValue_;
  std::vector<uint32_t> slotOfRow_;
};

/// Where one item of a part lies.
struct ItemPlace {
  Span bytes;
  /// From the first bit of `bytes`, when it does not fill them.
  std::optional<Span> bits;
  /// What is stored there, if it is a number.
  uint64_t stored = 0;
};

/// `cached` is the space that the part lies in.
ItemPlace placeOf(const Part& part, uint32_t item, const CachedBytes& cached);
/// The items of a part that have bits in some of its bytes.
Span itemsIn(const Part& part, Span bytes);

}  // namespace underlay
