#include "values/variant_binary.hpp"

#include <numeric>

#include "bytes/field.hpp"
#include "bytes/utf8.hpp"
#include "json/string.hpp"
#include "text/format.hpp"
#include "values/variant_scalar.hpp"

namespace underlay {
namespace {

constexpr uint8_t kObject = 2;
constexpr uint8_t kArray = 3;

uint8_t basicType(Cursor value) { return value.byte() & 3; }

[[noreturn]] void throwBadVariant(Problem problem, Span span) { throwDamaged("bad-variant", std::move(problem), span); }

/// The value is all here, so more bytes would not cure a read past its end.
template <class Read>
auto whole(Span span, Read read) {
  try {
    return read();
  } catch (Fault& fault) {
    if (fault.code != kTruncated) throw;
    throwBadVariant(prefixed("the Variant is cut short: ", problemOf(fault)), span);
  }
}

template <class Observer>
uint32_t readNumber(Cursor& cursor, size_t width, Observer& observer, const char* name, const char* meaning) {
  const uint64_t start = cursor.position();
  const auto number = static_cast<uint32_t>(loadUnsigned(cursor.take(width)));
  noteNumber(observer, name, cursor.since(start), number, meaning);
  return number;
}

struct ListWords {
  const char* group;
  const char* member;
  const char* meaning;
};

template <class Observer>
std::vector<uint32_t> readNumbers(Cursor& cursor, uint64_t count, size_t width, Observer& observer, ListWords words) {
  cursor.expect(count * width);
  std::vector<uint32_t> numbers(count);
  if (count == 0) return numbers;
  observer.open(words.group, cursor.position(), words.meaning);
  for (uint32_t& number : numbers) number = readNumber(cursor, width, observer, words.member, words.meaning);
  observer.close(cursor.position());
  return numbers;
}

template <class Observer>
void readUnused(Cursor& cursor, uint64_t count, Observer& observer) {
  readOpaque(cursor, count, observer, "unused", "Bytes that no value claims.");
}

/// An object or an array.
struct Container {
  bool isObject = false;
  std::vector<uint32_t> ids;
  /// Within `values`, each member's bytes up to where the next begins. So members can be one and the same, but can
  /// never overlap, and no byte is read twice.
  std::vector<Span> members;
  /// The members in byte order.
  std::vector<uint32_t> order;
  Cursor values{{}};
};

void placeMembers(Container& container, const std::vector<uint32_t>& offsets, Span offsetsSpan) {
  container.members.resize(offsets.size() - 1);
  container.order.resize(offsets.size() - 1);
  std::iota(container.order.begin(), container.order.end(), 0U);
  std::ranges::sort(container.order, {}, [&](uint32_t member) { return std::pair(offsets[member], member); });
  Span next{offsets.back(), offsets.back()};
  for (size_t i = container.order.size(); i-- > 0;) {
    const uint32_t start = offsets[container.order[i]];
    if (start >= offsets.back()) {
      throwBadVariant(compared("offset", start, offsets.back(),
                               "a Variant member starts at {expected}, but the values end at {actual}"),
                      offsetsSpan);
    }
    if (start < next.start) next = {start, next.start};
    container.members[container.order[i]] = next;
  }
}

void checkKeys(const std::vector<uint32_t>& ids, const VariantMetadata& metadata, Span span) {
  std::vector<std::string_view> keys;
  keys.reserve(ids.size());
  uint64_t bytes = 0;
  for (const uint32_t id : ids) {
    if (id >= metadata.keys.size()) {
      throwBadVariant(compared("index", std::ssize(metadata.keys) - 1, id,
                               "a Variant field has id {actual}, but the metadata has {:key}", metadata.keys.size()),
                      span);
    }
    bytes += keys.emplace_back(metadata.keys[id]).size();
  }
  checkLimit("bytes of keys in one Variant object", bytes, limits::kPageBytes, span);
  // Keys should come sorted, but Java's order of strings is not that of their bytes.
  if (!std::ranges::is_sorted(keys)) std::ranges::sort(keys);
  if (const auto twice = std::ranges::adjacent_find(keys); twice != keys.end()) {
    throwBadVariant(format("a Variant object has the key \"{}\" twice", shortened(utf8(asBytes(*twice)), 60)), span);
  }
}

template <class Observer>
Container readContainer(Cursor& cursor, const VariantMetadata* metadata, Observer& observer) {
  Container container{.isObject = basicType(cursor) == kObject};
  const auto header = readField<uint8_t>(
      cursor, observer, "header",
      container.isObject ? "Low bits 10 mark an object; the others give the sizes of its offsets, ids and count."
                         : "Low bits 11 mark an array; the others give the sizes of its offsets and count.");
  const bool isLarge = (header & (container.isObject ? 0x40 : 0x10)) != 0;
  const uint64_t count = readNumber(cursor, isLarge ? 4 : 1, observer, "count", "How many members there are.");
  uint64_t start = cursor.position();
  if (container.isObject) {
    container.ids = readNumbers(cursor, count, (header >> 4 & 3) + 1, observer,
                                {"field_ids", "field_id", "A field's id is its key's place in the metadata."});
    if (metadata != nullptr) checkKeys(container.ids, *metadata, cursor.since(start));
    start = cursor.position();
  }
  const auto offsets =
      readNumbers(cursor, count + 1, (header >> 2 & 3) + 1, observer,
                  {"offsets", "offset", "Offsets count from the first value; the last is where the values end."});
  placeMembers(container, offsets, cursor.since(start));
  container.values = cursor.section(offsets.back());
  return container;
}

template <class Observer>
class JsonWriter {
 public:
  JsonWriter(const VariantMetadata* metadata, Span span, Observer& observer)
      : metadata_(metadata), span_(span), observer_(observer) {}

  void value(Cursor cursor, std::string& out, int depth) {
    if (const uint8_t type = basicType(cursor); type == kObject || type == kArray) {
      checkLimit("levels of nested Variant values", depth, limits::kNesting, cursor.restSpan());
      members(readContainer(cursor, metadata_, observer_), out, depth);
    } else {
      writeVariantScalar(cursor, out, observer_);
    }
    readUnused(cursor, cursor.remaining(), observer_);
  }

 private:
  /// Parts must come in byte order and JSON in the listed order, so the members are written apart and then joined.
  void members(Container container, std::string& out, int depth) {
    Cursor& values = container.values;
    const uint64_t base = values.position();
    std::string json;
    std::vector<Span> written(container.members.size());
    Span last;
    for (const uint32_t index : container.order) {
      const Span member = container.members[index];
      if (base + member.start < values.position()) {
        spend(last.size());
      } else {
        readUnused(values, base + member.start - values.position(), observer_);
        observer_.open(container.isObject ? "field" : "element", values.position(), "One member's value.");
        last.start = json.size();
        value(values.section(member.size()), json, depth + 1);
        last.end = json.size();
        observer_.close(values.position());
      }
      written[index] = last;
    }
    readUnused(values, values.remaining(), observer_);

    out += container.isObject ? '{' : '[';
    for (size_t i = 0; i < written.size(); ++i) {
      if (i > 0) out += ',';
      if (container.isObject) key(container.ids[i], out);
      out.append(json, written[i].start, written[i].size());
    }
    out += container.isObject ? '}' : ']';
  }

  void key(uint32_t id, std::string& out) {
    const size_t before = out.size();
    if (metadata_ == nullptr) {
      out += format("\"{}\"", id);
    } else {
      appendJsonString(out, asBytes(metadata_->keys[id]));
    }
    out += ':';
    spend(out.size() - before);
  }

  /// Keys and shared members are the text that a few bytes can ask for again and again.
  void spend(uint64_t bytes) {
    repeated_ += bytes;
    const uint64_t allowed = limits::kVariantRepeatBytes + limits::kVariantRepeatRatio * span_.size();
    checkLimit("bytes of repeated text in one Variant", repeated_, std::min(allowed, limits::kPageBytes), span_);
  }

  const VariantMetadata* metadata_;
  Span span_;
  Observer& observer_;
  uint64_t repeated_ = 0;
};

template <class Observer>
VariantMetadata readKeys(Cursor cursor, Observer& observer) {
  const uint64_t start = cursor.position();
  const auto header = readField<uint8_t>(
      cursor, observer, "header",
      "The low four bits are the version, bit 4 says that the keys are sorted, and the top two size the offsets.");
  if ((header & 15) != 1) {
    throwUnsupported("unsupported-variant", format("the Variant metadata has version {}, not 1", header & 15),
                     cursor.since(start));
  }
  const size_t width = (header >> 6) + 1;
  const uint64_t count = readNumber(cursor, width, observer, "dictionary_size", "How many keys there are.");
  VariantMetadata metadata;
  if (count == 0 && cursor.remaining() == 0) return metadata;
  const uint64_t offsetsStart = cursor.position();
  const auto offsets =
      readNumbers(cursor, count + 1, width, observer,
                  {"offsets", "offset", "Offsets count from the first key; the last is where they end."});
  if (!std::ranges::is_sorted(offsets)) {
    throwBadVariant("the offsets of the Variant's keys go backwards", cursor.since(offsetsStart));
  }
  readUnused(cursor, offsets[0], observer);
  metadata.keys.reserve(count);
  for (size_t i = 0; i < count; ++i) {
    const uint64_t at = cursor.position();
    metadata.keys.push_back(asText(cursor.take(offsets[i + 1] - offsets[i])));
    observer.note({.name = "key",
                   .shape = Shape::Text,
                   .span = cursor.since(at),
                   .meaning = "A field name in UTF-8; objects refer to it by its place here."});
  }
  readUnused(cursor, cursor.remaining(), observer);
  return metadata;
}

}  // namespace

template <class Observer>
VariantMetadata readVariantMetadata(Cursor bytes, Observer& observer) {
  return whole(bytes.restSpan(), [&] { return readKeys(bytes, observer); });
}

template <class Observer>
void writeVariantJson(Cursor value, const VariantMetadata* metadata, std::string& out, Observer& observer) {
  whole(value.restSpan(), [&] { JsonWriter(metadata, value.restSpan(), observer).value(value, out, 1); });
}

std::optional<std::vector<std::pair<std::string_view, Bytes>>> variantFields(Cursor value,
                                                                             const VariantMetadata& metadata) {
  if (whole(value.restSpan(), [&] { return basicType(value); }) != kObject) return std::nullopt;
  NullObserver quiet;
  const Container object = whole(value.restSpan(), [&] { return readContainer(value, &metadata, quiet); });
  std::vector<std::pair<std::string_view, Bytes>> fields;
  fields.reserve(object.ids.size());
  for (size_t i = 0; i < object.ids.size(); ++i) {
    const Span member = object.members[i];
    fields.emplace_back(metadata.keys[object.ids[i]], object.values.rest().subspan(member.start, member.size()));
  }
  return fields;
}

template VariantMetadata readVariantMetadata(Cursor, NullObserver&);
template VariantMetadata readVariantMetadata(Cursor, Recorder&);
template void writeVariantJson(Cursor, const VariantMetadata*, std::string&, NullObserver&);
template void writeVariantJson(Cursor, const VariantMetadata*, std::string&, Recorder&);

}  // namespace underlay
