// Compiled for speed: it runs for every page.
#include "format/page_header.hpp"
#include "format/spec/pages.hpp"
#include "thrift/skim.hpp"

namespace underlay {
namespace {

using spec::kDataPageHeader;
using spec::kDataPageHeaderV2;
using spec::kPageHeader;

/// More than all that comes before the statistics can take, so that bounds are checked once.
constexpr size_t kRoom = 80;

/// The byte that announces a field after another, given their keys.
constexpr uint8_t headerOf(int32_t key, int32_t previous) {
  return static_cast<uint8_t>((key / 16 - previous / 16) << 4 | key % 16);
}

/// Reads fields that are expected in a fixed order. After a surprise its values mean nothing, and length() is 0.
class InOrder {
 public:
  explicit InOrder(Bytes bytes) : bytes_(bytes) {}

  bool accept(uint8_t byte) {
    const bool found = bytes_[at_] == byte;
    at_ += found ? 1 : 0;
    return found;
  }
  void expect(uint8_t byte) { surprises_ |= bytes_[at_++] ^ byte; }

  [[gnu::always_inline]] uint32_t zigzagged() {
    uint32_t value = bytes_[at_++];
    if (value < 0x80) [[likely]]
      return value;
    value &= 0x7f;
#pragma clang loop unroll(disable)
    for (int shift = 7; shift < 28; shift += 7) {
      const uint32_t next = bytes_[at_++];
      value |= (next & 0x7f) << shift;
      if (next < 0x80) return value;
    }
    surprises_ |= bytes_[at_] >> 4;
    return value | uint32_t{bytes_[at_++]} << 28;
  }

  /// The next field, an i32 that is not negative.
  template <class T = uint32_t>
  [[gnu::always_inline]] T next() {
    expect(headerOf(thrift::keyOf(1, thrift::Wire::I32), 0));
    const uint32_t value = zigzagged();
    surprises_ |= value & 1;
    return static_cast<T>(value / 2);
  }

  /// Skimming leaves bytes to spare after the struct, so two stops can still be read.
  Bytes skimmed() {
    const Bytes rest = bytes_.subspan(at_);
    const size_t length = thrift::skimStruct(rest);
    surprises_ |= length == 0 ? 1 : 0;
    at_ += length;
    return rest.first(length);
  }

  size_t length() const { return surprises_ == 0 ? at_ : 0; }

 private:
  Bytes bytes_;
  size_t at_ = 0;
  uint32_t surprises_ = 0;
};

}  // namespace

size_t readUsualDataHeader(Bytes bytes, PageHeader& out) {
  if (bytes.size() < kRoom) return 0;
  InOrder fields(bytes);
  out = {};
  out.type = fields.next<PageType>();
  if (!out.isData()) return 0;
  out.uncompressedSize = fields.next();
  out.storedSize = fields.next();
  int32_t previous = kPageHeader["compressed_page_size"];
  if (fields.accept(headerOf(kPageHeader["crc"], previous))) {
    const uint32_t crc = fields.zigzagged();
    out.crc = crc >> 1 ^ (0 - (crc & 1));
    previous = kPageHeader["crc"];
  }
  uint8_t statistics = headerOf(kDataPageHeader["statistics"], kDataPageHeader["repetition_level_encoding"]);
  if (out.type == PageType::Data) {
    fields.expect(headerOf(kPageHeader["data_page_header"], previous));
    out.numValues = fields.next();
    out.encoding = fields.next<Encoding>();
    out.definitionEncoding = fields.next<Encoding>();
    out.repetitionEncoding = fields.next<Encoding>();
  } else {
    fields.expect(headerOf(kPageHeader["data_page_header_v2"], previous));
    out.numValues = fields.next();
    out.numNulls = fields.next();
    out.numRows = fields.next();
    out.encoding = fields.next<Encoding>();
    out.definitionBytes = fields.next();
    out.repetitionBytes = fields.next();
    previous = kDataPageHeaderV2["repetition_levels_byte_length"];
    const uint8_t isTrue = headerOf(kDataPageHeaderV2["is_compressed"], previous);
    out.isCompressed = !fields.accept(isTrue + 1);
    if (!out.isCompressed || fields.accept(isTrue)) previous = kDataPageHeaderV2["is_compressed"];
    statistics = headerOf(kDataPageHeaderV2["statistics"], previous);
  }
  if (fields.accept(statistics)) out.statistics = fields.skimmed();
  fields.expect(0);
  fields.expect(0);
  return fields.length();
}

}  // namespace underlay
