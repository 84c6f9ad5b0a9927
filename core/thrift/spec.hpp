#pragma once

#include "thrift/compact.hpp"

/// A Thrift definition as tables: the one place that gives fields their ids, names and meanings.
namespace underlay::thrift {

struct StructSpec;

/// Indexed by value; a gap is an empty name.
using EnumNames = std::span<const std::string_view>;

struct TypeSpec {
  /// Of the value or, for a list, of its elements.
  Wire wire = Wire::Stop;
  bool isList = false;
  const StructSpec* members = nullptr;
  EnumNames names = {};
  /// How to present the value; its meaning belongs to the definition.
  uint8_t hint = 0;

  constexpr Wire fieldWire() const { return isList ? Wire::List : wire; }
};

struct FieldSpec {
  int32_t id;
  std::string_view name;
  TypeSpec type;
  bool required;
  std::string_view meaning;
};

struct StructSpec {
  std::string_view name;
  std::string_view meaning;
  std::span<const FieldSpec> fields = {};
  bool isUnion = false;

  /// For `case` labels. A name that the struct lacks does not compile.
  consteval int32_t operator[](std::string_view field) const {
    const auto found = std::ranges::find(fields, field, &FieldSpec::name);
    return keyOf(found->id, found->type.fieldWire());
  }
  const FieldSpec* find(Field field) const {
    for (const FieldSpec& spec : fields) {
      if (keyOf(spec.id, spec.type.fieldWire()) == field.key()) return &spec;
    }
    return nullptr;
  }
};

constexpr TypeSpec structOf(const StructSpec& spec) { return {.wire = Wire::Struct, .members = &spec}; }
constexpr TypeSpec enumOf(EnumNames names) { return {.wire = Wire::I32, .names = names}; }
constexpr TypeSpec listOf(TypeSpec element) {
  element.isList = true;
  return element;
}

/// Empty for a value without a name.
constexpr std::string_view enumName(EnumNames names, int64_t value) {
  return value >= 0 && static_cast<uint64_t>(value) < names.size() ? names[static_cast<size_t>(value)] : "";
}

}  // namespace underlay::thrift
