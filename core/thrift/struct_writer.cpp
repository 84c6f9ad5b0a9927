#include "thrift/struct_writer.hpp"

namespace underlay::thrift {
namespace {

void appendVarint(std::string& out, uint64_t value) {
  for (; value >= 0x80; value >>= 7) out += static_cast<char>(value | 0x80);
  out += static_cast<char>(value);
}

}  // namespace

void appendInteger(std::string& out, int64_t value) {
  appendVarint(out, static_cast<uint64_t>(value) << 1 ^ static_cast<uint64_t>(value >> 63));
}

void appendBinary(std::string& out, std::string_view value) {
  appendVarint(out, value.size());
  out += value;
}

void appendListHeader(std::string& out, Wire element, size_t size) {
  out += static_cast<char>(std::min<size_t>(size, 15) << 4 | static_cast<size_t>(element));
  if (size >= 15) appendVarint(out, size);
}

std::optional<Bytes> encodedField(Bytes encodedStruct, int32_t key) try {
  Cursor cursor(encodedStruct);
  for (Field field = readField(cursor, 0); field.wire != Wire::Stop; field = readField(cursor, field.id)) {
    const Bytes value = cursor.rest();
    skip(cursor, field.wire);
    if (field.key() == key) return value.first(value.size() - cursor.remaining());
  }
  return std::nullopt;
} catch (const Fault&) {
  return std::nullopt;
}

std::string& StructWriter::field(int32_t key) {
  const int32_t id = key / 16;
  const int32_t delta = id - previousId_;
  const bool isShort = delta > 0 && delta < 16;
  out_ += static_cast<char>((isShort ? delta << 4 : 0) | key % 16);
  if (!isShort) appendInteger(out_, id);
  previousId_ = id;
  return out_;
}

void StructWriter::copy(int32_t key, Bytes encodedStruct) {
  if (const std::optional<Bytes> value = encodedField(encodedStruct, key)) field(key) += asText(*value);
}

}  // namespace underlay::thrift
