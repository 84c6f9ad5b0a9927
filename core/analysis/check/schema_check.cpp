#include "analysis/check/schema_check.hpp"

#include <cmath>
#include <set>

#include "bytes/utf8.hpp"
#include "text/format.hpp"
#include "thrift/compact.hpp"

namespace underlay::check {
namespace {

void report(Findings& findings, const SchemaNode& node, Code code, Problem problem, std::string_view field = "") {
  const std::string name = node.parent == nullptr ? "the schema's root" : "field " + shortened(node.dottedName(), 100);
  findings.report(code, prefixed(name + " ", std::move(problem)), paths::schemaElement(node.index).append(field));
}

bool isKnown(Logical kind) { return kind >= Logical::MapKeyValue && kind <= Logical::File; }

/// The digits that always fit in the column's signed integers.
double maxDigits(const SchemaNode& leaf) {
  return leaf.valueWidth() == 0 ? INFINITY : std::floor((8.0 * leaf.valueWidth() - 1) * std::log10(2.0));
}

void checkLeaf(const SchemaNode& leaf, Findings& findings) {
  const LogicalType& type = leaf.logical;
  const PhysicalType physical = leaf.physical();
  if (physical < PhysicalType::Boolean || physical > PhysicalType::FixedLenByteArray) {
    report(findings, leaf, "bad-schema", "has the physical type " + nameOf(physical), "/type");
  } else if (physical == PhysicalType::FixedLenByteArray && leaf.typeLength == 0) {
    report(findings, leaf, "bad-schema", "is a FIXED_LEN_BYTE_ARRAY without a length");
  } else if (!canAnnotate(type, physical, leaf.typeLength)) {
    const std::string length = physical == PhysicalType::FixedLenByteArray ? format("({})", leaf.typeLength) : "";
    report(findings, leaf, "bad-annotation",
           compared("type", nameOf(type), nameOf(physical) + length, "is {actual}, which {expected} cannot annotate"));
  } else if (type.kind == Logical::Decimal && (type.precision < 1 || type.precision > maxDigits(leaf) ||
                                               type.scale < 0 || type.scale > type.precision)) {
    report(findings, leaf, "bad-annotation",
           compared("type", nameOf(type), nameOf(physical), "cannot be {expected} in {actual}"));
  }
}

void checkGroup(const SchemaNode& group, Findings& findings) {
  const Logical kind = group.logical.kind;
  const bool repeatsOne = group.children.size() == 1 && group.children[0]->isRepeated();
  if (group.children.empty()) {
    report(findings, group, "irregular-nesting", "has neither a type nor fields");
  } else if (kind == Logical::List || kind == Logical::Map) {
    const std::vector<const SchemaNode*>& entry = group.children[0]->children;
    if (!repeatsOne) {
      report(findings, group, "bad-annotation",
             format("is a {}, but does not hold one repeated field", nameOf(group.logical)));
    } else if (kind == Logical::Map && (entry.empty() || entry.size() > 2)) {
      report(findings, group, "bad-annotation", "is a MAP whose entries have " + plural(entry.size(), "field"));
    } else if (kind == Logical::Map && entry[0]->repetition != Repetition::Required) {
      report(findings, *entry[0], "irregular-nesting", "is a map's key, but is not required", "/repetition_type");
    }
  } else if (kind > Logical::None && kind != Logical::Variant && kind < Logical::File) {
    report(findings, group, "bad-annotation",
           compared("type", nameOf(group.logical), "group", "is a {actual}, which {expected} cannot annotate"));
  }
}

bool annotationsAgree(const SchemaNode& node) {
  LogicalType converted = node.converted;
  if (converted.kind == Logical::None || converted.kind == Logical::MapKeyValue) return true;
  // Writers give local times the converted type too, for the sake of old readers.
  converted.utc = node.logical.utc;
  return converted == node.logical;
}

}  // namespace

void checkSchemaNode(const SchemaNode& node, Findings& findings) {
  findings.subject = {.column = node.isLeaf() ? std::optional(node.firstColumn) : std::nullopt};
  std::set<std::string_view> names;
  for (const SchemaNode* child : node.children) {
    if (!names.insert(child->name).second)
      report(findings, *child, "bad-name", "has the name of an earlier one", "/name");
  }
  if (node.parent == nullptr) return;
  if (validUtf8Prefix(asBytes(node.name)) < node.name.size()) {
    report(findings, node, "bad-name", "has a name that is not UTF-8", "/name");
  }
  if (!node.repetition)
    report(findings, node, "missing-field", compared("field", "repetition_type", std::nullopt, "has no {expected}"));
  if (!isKnown(node.logical.kind)) {
    report(findings, node, "unknown-annotation", "has the logical type " + nameOf(node.logical), "/logicalType");
  } else if (!annotationsAgree(node)) {
    report(findings, node, "annotations-disagree",
           compared("type", nameOf(node.logical), nameOf(node.converted),
                    "is {expected} by its logical type, but {actual} by its converted type"),
           "/converted_type");
  }
  if (node.isLeaf()) {
    checkLeaf(node, findings);
  } else {
    checkGroup(node, findings);
  }
}

void checkRepetitionType(const SchemaNode& node, Cursor element, const Writer& writer, Findings& findings) {
  thrift::readStruct(element, [&](thrift::Field field) {
    if (field.key() != thrift::keyOf(3, thrift::Wire::True)) return false;
    // Other readers skip the field and take the column for required, which is right only if it says false.
    findings.report(writer.bug(WriterBug::BooleanRepetition),
                    field.truth() ? Code("missing-field") : "boolean-repetition",
                    format("field {} has a boolean where its repetition_type should be, and is read here as {}",
                           shortened(node.dottedName(), 100), field.truth() ? "optional" : "required"),
                    paths::schemaElement(node.index));
    return true;
  });
}

}  // namespace underlay::check
