#include "format/schema.hpp"

#include "bytes/limits.hpp"
#include "bytes/utf8.hpp"
#include "format/paths.hpp"
#include "format/spec/schema.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

[[noreturn]] void throwBadSchema(const SchemaNode& node, Problem problem) {
  const std::string element = format("schema element {} ('{}') ", node.index, shortened(utf8(asBytes(node.name)), 60));
  throw makeFault("bad-schema", prefixed(element, std::move(problem)), node.span, paths::schemaElement(node.index));
}

std::string quotedIfNeeded(std::string name) {
  bool isPlain = !name.empty() && (name[0] < '0' || name[0] > '9');
  for (const char letter : name) {
    const auto byte = static_cast<uint8_t>(letter);
    isPlain &=
        byte >= 0x80 || (byte >= '0' && byte <= '9') || ((byte | 32) >= 'a' && (byte | 32) <= 'z') || byte == '_';
  }
  if (isPlain) return name;
  std::string quoted = "\"";
  for (const char letter : name) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

}  // namespace

SchemaElement readSchemaElement(Cursor& cursor) {
  using spec::kSchemaElement;
  using thrift::readAs;
  SchemaElement out;
  const uint64_t start = cursor.position();
  int32_t converted = -1;
  int32_t precision = 0;
  int32_t scale = 0;
  thrift::readStruct(cursor, [&](thrift::Field field) {
    switch (field.key()) {
      case kSchemaElement["type"]: out.type = readAs<PhysicalType>(cursor); break;
      case kSchemaElement["type_length"]: out.typeLength = readAs<int32_t>(cursor); break;
      case kSchemaElement["repetition_type"]: out.repetition = readAs<Repetition>(cursor); break;
      // repetition_type as a boolean: see WriterBug::BooleanRepetition.
      case thrift::keyOf(3, thrift::Wire::True):
        out.repetition = field.truth() ? Repetition::Optional : Repetition::Required;
        break;
      case kSchemaElement["name"]: out.name = thrift::readString(cursor); break;
      case kSchemaElement["num_children"]: out.numChildren = readAs<int32_t>(cursor); break;
      case kSchemaElement["converted_type"]: converted = readAs<int32_t>(cursor); break;
      case kSchemaElement["scale"]: scale = readAs<int32_t>(cursor); break;
      case kSchemaElement["precision"]: precision = readAs<int32_t>(cursor); break;
      case kSchemaElement["field_id"]: out.fieldId = readAs<int32_t>(cursor); break;
      case kSchemaElement["logicalType"]: out.logical = readLogicalType(cursor); break;
      default: return false;
    }
    return true;
  });
  out.converted = fromConvertedType(converted, precision, scale);
  // INTERVAL has no logical type of its own, and parquet-java pairs it with UNKNOWN.
  if (out.logical.kind == Logical::None || out.converted.kind == Logical::Interval) out.logical = out.converted;
  out.span = cursor.since(start);
  return out;
}

bool SchemaNode::isWrapper() const {
  if (parent == nullptr) return false;
  const Logical outer = parent->logical.kind;
  if (isRepeated() && (outer == Logical::List || outer == Logical::Map || outer == Logical::MapKeyValue)) return true;
  return parent->isRepeated() && parent->children.size() == 1 && parent->parent != nullptr &&
         parent->parent->logical.kind == Logical::List;
}

uint32_t SchemaNode::valueWidth() const {
  switch (physical()) {
    case PhysicalType::Boolean: return 1;
    case PhysicalType::Int32:
    case PhysicalType::Float: return 4;
    case PhysicalType::Int64:
    case PhysicalType::Double: return 8;
    case PhysicalType::Int96: return 12;
    case PhysicalType::FixedLenByteArray: return static_cast<uint32_t>(typeLength);
    default: return 0;
  }
}

std::vector<std::string> SchemaNode::path() const {
  std::vector<std::string> names;
  for (const SchemaNode* node = this; node->parent != nullptr; node = node->parent) {
    names.insert(names.begin(), utf8(asBytes(node->name)));
  }
  return names;
}

std::string SchemaNode::dottedName() const {
  if (parent == nullptr) return "";
  std::string own = quotedIfNeeded(utf8(asBytes(name)));
  if (parent->parent == nullptr) return own;
  return parent->dottedName() + '.' + own;
}

Schema::Schema(const std::vector<SchemaElement>& elements) {
  if (elements.empty()) throwDamaged("bad-schema", "the footer has no schema");
  nodes_.reserve(elements.size());
  for (const SchemaElement& element : elements) nodes_.push_back({element, static_cast<uint32_t>(nodes_.size())});
  size_t next = 1;
  adoptChildren(nodes_[0], next, 0);
  if (next < nodes_.size()) throwBadSchema(nodes_[next], "belongs to no group: num_children before it is too small");
}

void Schema::adoptChildren(SchemaNode& group, size_t& next, int depth) {
  if (group.numChildren < 0) throwBadSchema(group, format("has {} children", group.numChildren));
  for (int32_t ordinal = 0; ordinal < group.numChildren; ++ordinal) {
    checkLimit("levels of nesting in the schema", depth + 1, limits::kSchemaDepth, group.span);
    if (next == nodes_.size()) {
      throwBadSchema(group, compared("children", group.numChildren, ordinal,
                                     "claims {expected} children, but the schema ends after {actual}"));
    }
    SchemaNode& child = nodes_[next++];
    const Repetition repetition = child.repetition.value_or(Repetition::Required);
    if (repetition < Repetition::Required || repetition > Repetition::Repeated) {
      throwBadSchema(child, "has the repetition " + nameOf(repetition));
    }
    if (child.type == PhysicalType::FixedLenByteArray && child.typeLength < 0) {
      throwBadSchema(child, format("has the length {}", child.typeLength));
    }
    child.parent = &group;
    child.field = depth == 0 ? ordinal : group.field;
    child.maxDefinition = group.maxDefinition + (repetition == Repetition::Required ? 0 : 1);
    child.maxRepetition = group.maxRepetition + (child.isRepeated() ? 1 : 0);
    child.firstColumn = static_cast<uint32_t>(columns_.size());
    group.children.push_back(&child);
    if (child.isLeaf()) columns_.push_back(&child);
    adoptChildren(child, next, depth + 1);
  }
  group.columnCount = static_cast<uint32_t>(columns_.size()) - group.firstColumn;
}

std::span<const SchemaNode* const> Schema::fields() const {
  if (nodes_.empty()) return {};
  return nodes_[0].children;
}

}  // namespace underlay
