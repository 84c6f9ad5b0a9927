#include "format/page_header.hpp"

#include "format/spec/pages.hpp"
#include "format/statistics.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

using thrift::Field;
using thrift::readAs;

[[noreturn]] void throwBadHeader(std::string problem, Span span) {
  throwDamaged("bad-page-header", std::move(problem), span);
}

uint32_t readCount(Cursor& cursor) {
  const uint64_t start = cursor.position();
  const int64_t count = cursor.zigzag();
  if (count < 0 || count > INT32_MAX) [[unlikely]] {
    throwBadHeader(format("the size or count at offset {} is {}", start, count), cursor.since(start));
  }
  return static_cast<uint32_t>(count);
}

constexpr uint32_t requiredFieldsOf(const thrift::StructSpec& spec) {
  uint32_t ids = 0;
  for (const thrift::FieldSpec& field : spec.fields) ids |= field.required ? 1U << field.id : 0;
  return ids;
}

[[noreturn]] void throwLacksField(const thrift::StructSpec& spec, uint32_t lacking, Span span) {
  const auto field = std::ranges::find(spec.fields, std::countr_zero(lacking), &thrift::FieldSpec::id);
  throwBadHeader(format("its {} has no {}", spec.name, field->name), span);
}

/// thrift::readStruct, for a struct whose required fields must all be there. Returns the ids read, as bits.
template <const thrift::StructSpec& kSpec, class OnField>
uint32_t readWhole(Cursor& cursor, OnField&& onField) {
  constexpr uint32_t kRequired = requiredFieldsOf(kSpec);
  const uint64_t start = cursor.position();
  uint32_t seen = 0;
  thrift::readStruct(cursor, [&](Field field) {
    if (!onField(field)) return false;
    seen |= 1U << field.id;
    return true;
  });
  if ((kRequired & ~seen) != 0) [[unlikely]]
    throwLacksField(kSpec, kRequired & ~seen, cursor.since(start));
  return seen;
}

void readDataHeader(Cursor& cursor, PageHeader& out) {
  using spec::kDataPageHeader;
  readWhole<kDataPageHeader>(cursor, [&](Field field) {
    switch (field.key()) {
      case kDataPageHeader["num_values"]: out.numValues = readCount(cursor); break;
      case kDataPageHeader["encoding"]: out.encoding = readAs<Encoding>(cursor); break;
      case kDataPageHeader["definition_level_encoding"]: out.definitionEncoding = readAs<Encoding>(cursor); break;
      case kDataPageHeader["repetition_level_encoding"]: out.repetitionEncoding = readAs<Encoding>(cursor); break;
      case kDataPageHeader["statistics"]: out.statistics = takeStruct(cursor); break;
      default: return false;
    }
    return true;
  });
}

void readDictionaryHeader(Cursor& cursor, PageHeader& out) {
  using spec::kDictionaryPageHeader;
  readWhole<kDictionaryPageHeader>(cursor, [&](Field field) {
    switch (field.key()) {
      case kDictionaryPageHeader["num_values"]: out.numValues = readCount(cursor); break;
      case kDictionaryPageHeader["encoding"]: out.encoding = readAs<Encoding>(cursor); break;
      default: return false;
    }
    return true;
  });
}

void readDataHeaderV2(Cursor& cursor, PageHeader& out) {
  using spec::kDataPageHeaderV2;
  readWhole<kDataPageHeaderV2>(cursor, [&](Field field) {
    switch (field.key()) {
      case kDataPageHeaderV2["num_values"]: out.numValues = readCount(cursor); break;
      case kDataPageHeaderV2["num_nulls"]: out.numNulls = readCount(cursor); break;
      case kDataPageHeaderV2["num_rows"]: out.numRows = readCount(cursor); break;
      case kDataPageHeaderV2["encoding"]: out.encoding = readAs<Encoding>(cursor); break;
      case kDataPageHeaderV2["definition_levels_byte_length"]: out.definitionBytes = readCount(cursor); break;
      case kDataPageHeaderV2["repetition_levels_byte_length"]: out.repetitionBytes = readCount(cursor); break;
      case kDataPageHeaderV2["is_compressed"]: out.isCompressed = field.truth(); break;
      case kDataPageHeaderV2["statistics"]: out.statistics = takeStruct(cursor); break;
      default: return false;
    }
    return true;
  });
}

}  // namespace

PageHeader readPageHeader(Cursor& cursor) {
  using spec::kPageHeader;
  const uint64_t start = cursor.position();
  PageHeader out;
  const uint32_t seen = readWhole<kPageHeader>(cursor, [&](Field field) {
    switch (field.key()) {
      case kPageHeader["type"]: out.type = readAs<PageType>(cursor); break;
      case kPageHeader["uncompressed_page_size"]: out.uncompressedSize = readCount(cursor); break;
      case kPageHeader["compressed_page_size"]: out.storedSize = readCount(cursor); break;
      case kPageHeader["crc"]: out.crc = readAs<uint32_t>(cursor); break;
      case kPageHeader["data_page_header"]: readDataHeader(cursor, out); break;
      case kPageHeader["dictionary_page_header"]: readDictionaryHeader(cursor, out); break;
      case kPageHeader["data_page_header_v2"]: readDataHeaderV2(cursor, out); break;
      default: return false;
    }
    return true;
  });
  // The headers of the four page types are fields 5 to 8, in the enum's order.
  constexpr uint32_t kFirstTypedHeader = 5;
  const uint32_t expected = out.holdsValues() ? 1U << static_cast<uint32_t>(out.type) : 0;
  if (seen >> kFirstTypedHeader != expected) [[unlikely]] {
    throwBadHeader(format("its type is {}, but it lacks that type's header or has another's", nameOf(out.type)),
                   cursor.since(start));
  }
  return out;
}

bool mayBeginPageHeader(Bytes bytes) {
  // Every writer begins with fields 1 to 3 in order: the type, then two sizes.
  constexpr uint8_t kNextI32 = 0x15;
  if (bytes.size() < 7 || bytes[0] != kNextI32 || (bytes[1] & ~6U) != 0 || bytes[2] != kNextI32) return false;
  const Bytes rest = bytes.subspan(3, std::min<size_t>(bytes.size() - 3, 6));
  const auto sizeEnd = std::ranges::find_if(rest, [](uint8_t byte) { return byte < 0x80; });
  return rest.end() - sizeEnd > 1 && sizeEnd[1] == kNextI32;
}

}  // namespace underlay
