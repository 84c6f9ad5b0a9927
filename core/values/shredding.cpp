#include "values/shredding.hpp"

#include "bytes/utf8.hpp"
#include "json/string.hpp"
#include "text/format.hpp"
#include "values/value_text.hpp"
#include "values/variant_binary.hpp"

namespace underlay {
namespace {

using Kind = RowShape::Kind;

[[noreturn]] void throwBadVariant(const std::string& problem) {
  throwDamaged("bad-variant", "the Variant is invalid: " + problem);
}

bool isShreddedType(const SchemaNode& column) {
  const LogicalType& type = column.logical;
  if (column.meaning() != type.kind) return false;
  switch (type.kind) {
    case Logical::None:
      return column.physical() != PhysicalType::Int96 && column.physical() != PhysicalType::FixedLenByteArray;
    case Logical::Integer: return type.isSigned;
    case Logical::Time: return type.unit == TimeUnit::Micros;
    case Logical::Timestamp: return type.unit != TimeUnit::Millis && column.physical() == PhysicalType::Int64;
    case Logical::Decimal:
    case Logical::Date:
    case Logical::String:
    case Logical::Uuid: return true;
    default: return false;
  }
}

class Unshredder {
 public:
  explicit Unshredder(Assembler& assembler) : assembler_(assembler) {}

  void writeTop(const RowShape& variant, std::string& out) {
    const std::optional<Bytes> metadata = takeBinary(variant.child("metadata"));
    if (!metadata) throwBadVariant("it has no metadata");
    metadata_ = readVariantMetadata(Cursor(*metadata), none_);
    if (!writePair(variant, out)) out += "null";
  }

 private:
  std::optional<Bytes> takeBinary(const RowShape* leaf) {
    if (leaf == nullptr || assembler_.takeNull(*leaf)) return std::nullopt;
    if (leaf->kind != Kind::Leaf || leaf->node->physical() != PhysicalType::ByteArray) {
      throwBadVariant(leaf->node->dottedName() + " is not a BYTE_ARRAY");
    }
    return assembler_.takeValue(*leaf);
  }

  /// A group of `value` and `typed_value`. False, with nothing written, when both are null.
  bool writePair(const RowShape& pair, std::string& out) {
    if (pair.kind != Kind::Struct && pair.kind != Kind::Variant) {
      throwBadVariant(pair.node->dottedName() + " is not a group of value and typed_value");
    }
    const std::optional<Bytes> value = takeBinary(pair.child("value"));
    const RowShape* typed = pair.child("typed_value");
    if (typed != nullptr && typed->kind == Kind::Leaf && !isShreddedType(*typed->node)) {
      throwBadVariant(format("no Variant type is shredded as {}", typeName(*typed->node)));
    }
    if (typed == nullptr || assembler_.takeNull(*typed)) {
      if (value) writeVariantJson(Cursor(*value), &metadata_, out, none_);
      return value.has_value();
    }
    if (typed->kind == Kind::Struct) {
      writeObject(*typed, value, out);
    } else if (value) {
      throwBadVariant("value and typed_value are both set, and it is not an object");
    } else if (typed->kind == Kind::List) {
      writeArray(*typed, out);
    } else {
      Appender appender(out);
      assembler_.write(*typed, appender);
    }
    return true;
  }

  bool writeMember(const RowShape& member, std::string& out) {
    return !assembler_.takeNull(member) && writePair(member, out);
  }

  void writeArray(const RowShape& typed, std::string& out) {
    out += '[';
    for (bool hasMore = assembler_.enterList(typed); hasMore;) {
      if (!writeMember(typed.children[0], out)) out += "null";
      hasMore = assembler_.continuesList(typed);
      if (hasMore) out += ',';
    }
    out += ']';
  }

  void writeObject(const RowShape& typed, std::optional<Bytes> rest, std::string& out) {
    std::map<std::string_view, std::string> fields;
    for (const RowShape& member : typed.children) {
      if (std::string json; writeMember(member, json)) fields[member.name] = std::move(json);
    }
    if (rest) {
      const auto others = variantFields(Cursor(*rest), metadata_);
      if (!others) throwBadVariant("it has shredded fields, but its value is not an object");
      for (const auto& [name, value] : *others) {
        if (typed.child(name) != nullptr)
          throwBadVariant(format("the field '{}' is both shredded and in its value", utf8(asBytes(name))));
        writeVariantJson(Cursor(value), &metadata_, fields[name] = "", none_);
      }
    }
    out += '{';
    for (const auto& [name, json] : fields) {
      if (out.back() != '{') out += ',';
      appendJsonString(out, asBytes(name));
      out += ':' + json;
    }
    out += '}';
  }

  Assembler& assembler_;
  VariantMetadata metadata_;
  NullObserver none_;
};

}  // namespace

std::string variantJson(Assembler& assembler, const RowShape& variant) {
  std::string json;
  Unshredder(assembler).writeTop(variant, json);
  return json;
}

}  // namespace underlay
