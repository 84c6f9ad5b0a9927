#pragma once

#include <vector>

#include "bytes/fault.hpp"
#include "bytes/leniency.hpp"
#include "bytes/limits.hpp"
#include "bytes/span.hpp"

namespace underlay {

/// How a part's bytes are laid out. Items are numbered from 0 within one call of a decoder.
enum class Shape : uint8_t {
  Group,      ///< holds the parts that follow it at a greater depth
  Number,     ///< one field, whose value is `number`
  Real,       ///< one floating-point field; `number` holds the bits of its value as a double
  Text,       ///< one field of UTF-8
  Run,        ///< `lead` bytes of header, then one value, `number`, that stands for `count` items
  Packed,     ///< `lead` bytes of header, then `count` items of `bits` each, least significant bit first
  PackedMsb,  ///< the same, most significant bit first
  Fixed,      ///< `count` items of `number` bytes each
  Item,       ///< item `first` alone, after `lead` bytes of length
  Stream,     ///< byte `number` of each of `count` items
  Literal,    ///< `lead` bytes of tag, then the bytes that become output `first` to `first + count`
  Copy,       ///< makes output `first` to `first + count` from `number` bytes back
  Folded,     ///< `count` literals and copies that were not kept one by one, of which `first` are literals
  Opaque,     ///< padding, or bytes with no finer structure
};

/// What a part's items are.
enum class Holds : uint8_t { Nothing, Level, Value, Index, Delta, Length, PrefixLength, Suffix };

/// One range of bytes that a decoder read. Parts come in byte order, and a group before its members.
struct Part {
  /// A static snake_case word: the node's kind and path segment.
  const char* name = "";
  Shape shape = Shape::Opaque;
  Holds holds = Holds::Nothing;
  uint8_t depth = 0;
  uint8_t bits = 0;
  uint32_t lead = 0;
  /// In the cursor's positions.
  Span span = {};
  uint32_t first = 0;
  uint32_t count = 0;
  int64_t number = 0;
  /// A static sentence on what the part is for.
  const char* meaning = "";

  bool isCodecStep() const { return shape == Shape::Literal || shape == Shape::Copy; }
};

/// The observer of the fast path: every call that describes the bytes compiles to nothing.
struct NullObserver {
  static constexpr bool kRecords = false;
  void note(const Part& /*part*/) {}
  void open(const char* /*name*/, uint64_t /*start*/, const char* /*meaning*/) {}
  void close(uint64_t /*end*/) {}
  /// For what is rare, and so costs the usual page nothing.
  void tolerate(Leniency leniency, Span span) const;

  /// Where that goes, if anywhere.
  ToleratedList* tolerated = nullptr;
  bool isDecompressed = false;
};

/// The observer that explains: it keeps every part, also those read before a fault. The exception is a codec's literals
/// and copies, of which a large page has many millions. It keeps a window of those, and folds the others together.
class Recorder {
 public:
  static constexpr bool kRecords = true;

  /// The window begins with the first literal or copy at or after this position.
  uint64_t windowStart = 0;
  /// One more is the fault "over-limit".
  uint32_t maxParts = limits::kExplainedParts;

  void note(const Part& part);
  void open(const char* name, uint64_t start, const char* meaning);
  void close(uint64_t end);
  void tolerate(Leniency /*leniency*/, Span /*span*/) const {}
  const std::vector<Part>& parts() const [[clang::lifetimebound]] { return parts_; }

 private:
  void add(const Part& part);
  void fold(const Part& step);

  uint32_t stepsKept_ = 0;
  std::vector<Part> parts_;
  std::vector<size_t> open_;
};

}  // namespace underlay
