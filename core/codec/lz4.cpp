#include "codec/lz4.hpp"

#include <common/xxhash.h>

#include <bit>

#include "bytes/field.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

constexpr uint32_t kFrameMagic = 0x184d2204;
constexpr size_t kShortestMatch = 4;

/// Four bits of the token; at 15 they go on in further bytes, up to the first below 255.
uint64_t readLength(unsigned nibble, Cursor& block) {
  uint64_t length = nibble;
  if (nibble == 15) {
    for (uint8_t more = 255; more == 255; length += more) more = block.byte();
  }
  return length;
}

template <class Observer>
class Expander {
 public:
  Expander(Output output, Observer& observer) : output_(output), observer_(observer) {}

  /// Copies may reach back as far as output byte `window`.
  void block(Cursor block, size_t window) {
    // Locals, because the compiler must assume that a byte store changes any member.
    uint8_t* const out = output_.begin;
    const size_t size = output_.size();
    size_t produced = produced_;
    while (block.remaining() > 0) {
      uint64_t start = block.position();
      const uint8_t token = block.byte();
      const uint64_t literals = readLength(token >> 4, block);
      if (literals > size - produced) throwTooMuchOutput(size, block.since(start));
      const auto lead = static_cast<uint32_t>(block.position() - start);
      const Bytes rest = block.rest();
      copyFront(out + produced, rest, block.take(literals).size());
      if (literals > 0 || block.remaining() == 0) {
        noteLiteral(block.since(start), lead, produced, literals);
        start = block.position();
      }
      produced += literals;
      if (block.remaining() == 0) break;

      const size_t distance = block.fixed<uint16_t>();
      const uint64_t length = readLength(token & 15, block) + kShortestMatch;
      if (distance - 1 >= produced - window) throwBadDistance(distance, produced - window, block.since(start));
      if (length > size - produced) throwTooMuchOutput(size, block.since(start));
      copyMatch(out + produced, distance, length);
      observer_.note({.name = "copy",
                      .shape = Shape::Copy,
                      .span = block.since(start),
                      .first = static_cast<uint32_t>(produced),
                      .count = static_cast<uint32_t>(length),
                      .number = static_cast<int64_t>(distance),
                      .meaning = "Repeats earlier output: two bytes give the distance, and the token's low four bits "
                                 "the length less 4."});
      produced += length;
    }
    produced_ = produced;
  }

  void hadoopBlock(Cursor& stored) {
    const uint64_t start = stored.position();
    const size_t before = produced_;
    observer_.open("block", start, "One block of Hadoop's framing: its sizes, then bare LZ4.");
    const uint32_t size = bigEndian(stored, "uncompressed_size", "How many bytes this block expands to, big-endian.");
    // Hadoop splits a write that is larger than its buffer into several chunks under one uncompressed size.
    while (stored.remaining() > 0) {
      block(stored.section(bigEndian(stored, "compressed_size", "How many bytes of LZ4 follow, big-endian.")),
            produced_);
      if (produced_ - before >= size) break;
      observer_.tolerate(Leniency::Lz4SplitBlock, stored.since(start));
    }
    // Legal, but a reader may take the block before a shorter rest for the last.
    if (stored.remaining() > 0 && stored.remaining() + 8 <= stored.position() - start)
      observer_.tolerate(Leniency::Lz4ShortTail, stored.restSpan());
    observer_.close(stored.position());
    if (produced_ - before != size) throwWrongSize(produced_ - before, size, stored.since(start));
  }

  void frame(Cursor& stored) {
    const uint64_t start = stored.position();
    const size_t before = produced_;
    if (readField<uint32_t>(stored, observer_, "magic", "04 22 4d 18 opens an LZ4 frame.") != kFrameMagic) {
      throwBadStream("what follows a frame is not another frame", stored.since(start));
    }
    const uint8_t flags = descriptor(stored);
    while (const auto header = readField<uint32_t>(
               stored, observer_, "block_size",
               "How many bytes follow; the top bit says that they are not compressed, and 0 ends the frame.")) {
      const Cursor body = stored.section(header & 0x7fffffff);
      observer_.open("block", body.position(), "One block of the frame.");
      if (header >> 31 != 0) {
        storedBlock(body);
      } else {
        block(body, (flags & kIndependentBlocks) != 0 ? produced_ : before);
      }
      observer_.close(stored.position());
      if ((flags & kBlockChecksums) != 0) checksum(stored, body.rest(), "XXH32 of the block as it is stored.");
    }
    if ((flags & kContentChecksum) != 0) {
      checksum(stored, {output_.begin + before, produced_ - before}, "XXH32 of all that the frame expands to.");
    }
  }

  void finish(Span whole) const {
    if (produced_ != output_.size()) throwWrongSize(produced_, output_.size(), whole);
  }

 private:
  static constexpr uint8_t kDictionaryId = 0x01;
  static constexpr uint8_t kContentChecksum = 0x04;
  static constexpr uint8_t kContentSize = 0x08;
  static constexpr uint8_t kBlockChecksums = 0x10;
  static constexpr uint8_t kIndependentBlocks = 0x20;

  uint8_t descriptor(Cursor& stored) {
    const uint64_t start = stored.position();
    const uint8_t* bytes = stored.rest().data();
    const auto flags = readField<uint8_t>(stored, observer_, "flags",
                                          "The frame's version, and which sizes and checksums it carries.");
    if (flags >> 6 != 1) throwBadStream(format("the frame has version {}, not 1", flags >> 6), stored.since(start));
    readField<uint8_t>(stored, observer_, "block_limit", "Bits 4 to 6 name the largest size of a block.");
    if ((flags & kContentSize) != 0) {
      readField<uint64_t>(stored, observer_, "content_size", "How many bytes the frame expands to.");
    }
    if ((flags & kDictionaryId) != 0) {
      readField<uint32_t>(stored, observer_, "dictionary_id", "Names a dictionary, which Parquet cannot supply.");
    }
    const auto expected = static_cast<uint8_t>(XXH32(bytes, stored.position() - start, 0) >> 8);
    if (readField<uint8_t>(stored, observer_, "header_checksum", "One byte of the header's XXH32.") != expected) {
      throwBadStream("the frame's header fails its checksum", stored.since(start));
    }
    return flags;
  }

  void storedBlock(Cursor body) {
    if (body.remaining() > output_.size() - produced_) throwTooMuchOutput(output_.size(), body.restSpan());
    copyFront(output_.begin + produced_, body.rest(), body.remaining());
    noteLiteral(body.restSpan(), 0, produced_, body.remaining());
    produced_ += body.remaining();
  }

  void checksum(Cursor& stored, Bytes covered, const char* meaning) {
    const uint64_t start = stored.position();
    if (readField<uint32_t>(stored, observer_, "checksum", meaning) != XXH32(covered.data(), covered.size(), 0)) {
      throwBadStream("the frame fails its checksum", stored.since(start));
    }
  }

  uint32_t bigEndian(Cursor& stored, const char* name, const char* meaning) {
    const uint64_t start = stored.position();
    const uint32_t value = std::byteswap(stored.fixed<uint32_t>());
    noteNumber(observer_, name, stored.since(start), value, meaning);
    return value;
  }

  void noteLiteral(Span span, uint32_t lead, size_t first, uint64_t count) {
    observer_.note({.name = "literal",
                    .shape = Shape::Literal,
                    .lead = lead,
                    .span = span,
                    .first = static_cast<uint32_t>(first),
                    .count = static_cast<uint32_t>(count),
                    .meaning = lead == 0 ? "Bytes that go to the output as they are."
                                         : "A token whose high four bits begin a length, then that many bytes, which "
                                           "go to the output as they are."});
  }

  Output output_;
  Observer& observer_;
  size_t produced_ = 0;
};

/// A bare block opens with at least one literal, so with a byte of 0x10 or more, where a big-endian size would have
/// to be 256 MiB. Only then do both sizes have to fit; so a damaged page is still explained in its own framing.
bool hasHadoopFraming(Bytes stored, size_t size) {
  if (stored.size() < 4) return false;
  if (stored[0] < 0x10) return true;
  return stored.size() >= 8 && std::byteswap(load<uint32_t>(stored.data())) <= size &&
         std::byteswap(load<uint32_t>(&stored[4])) <= stored.size() - 8;
}

}  // namespace

template <class Observer>
void expandLz4Raw(Cursor stored, Output output, Observer& observer) {
  Expander expander(output, observer);
  expander.block(stored, 0);
  expander.finish(stored.restSpan());
}

template <class Observer>
void expandLz4(Cursor stored, Output output, Observer& observer) {
  const Span whole = stored.restSpan();
  Expander expander(output, observer);
  if (stored.remaining() >= 4 && load<uint32_t>(stored.rest().data()) == kFrameMagic) {
    observer.tolerate(Leniency::Lz4Frame, whole);
    while (stored.remaining() > 0) expander.frame(stored);
  } else if (hasHadoopFraming(stored.rest(), output.size())) {
    while (stored.remaining() > 0) expander.hadoopBlock(stored);
  } else {
    observer.tolerate(Leniency::Lz4BareBlock, whole);
    expander.block(stored, 0);
  }
  expander.finish(whole);
}

template void expandLz4Raw(Cursor, Output, NullObserver&);
template void expandLz4Raw(Cursor, Output, Recorder&);
template void expandLz4(Cursor, Output, NullObserver&);
template void expandLz4(Cursor, Output, Recorder&);

}  // namespace underlay
