#include "values/inner_format.hpp"

#include "values/variant_binary.hpp"
#include "values/wkb.hpp"

namespace underlay {

InnerFormat innerFormatOf(const SchemaNode& column) {
  using enum InnerFormat;
  if (column.meaning() == Logical::Geometry || column.meaning() == Logical::Geography) return Geometry;
  if (column.physical() != PhysicalType::ByteArray || column.meaning() != Logical::None) return None;
  if (column.name == "metadata" && column.parent->logical.kind == Logical::Variant) return VariantMetadata;
  for (const SchemaNode* group = column.parent; column.name == "value" && group != nullptr; group = group->parent) {
    if (group->logical.kind == Logical::Variant) return VariantValue;
  }
  return None;
}

void recordInside(InnerFormat inner, Cursor value, Recorder& recorder) {
  std::string unused;
  if (inner == InnerFormat::Geometry) wkbToWkt(value, recorder);
  if (inner == InnerFormat::VariantMetadata) readVariantMetadata(value, recorder);
  if (inner == InnerFormat::VariantValue) writeVariantJson(value, nullptr, unused, recorder);
}

}  // namespace underlay
