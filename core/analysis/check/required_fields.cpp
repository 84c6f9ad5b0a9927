// Compiled for speed: it runs for every field of the footer.
#include "analysis/check/required_fields.hpp"

#include "text/format.hpp"

namespace underlay::check {
namespace {

using thrift::FieldSpec;
using thrift::StructSpec;
using thrift::Wire;

/// A list of a million empty structs is one fault.
constexpr size_t kMaxLacks = 16;

struct Search {
  Span passOver;
  std::vector<Lack> lacks;

  void inStruct(Cursor& cursor, const StructSpec& spec) {
    uint64_t seen = 0;
    thrift::readStruct(cursor, [&](thrift::Field field) {
      const FieldSpec* known = spec.find(field);
      if (known == nullptr) return false;
      seen |= 1ULL << known->id;
      if (known->type.members == nullptr) return false;
      const size_t before = lacks.size();
      if (known->type.isList) {
        inList(cursor, *known->type.members);
      } else {
        inStruct(cursor, *known->type.members);
      }
      if (lacks.size() > before) prefix(before, known->name);
      return true;
    });
    for (const FieldSpec& field : spec.fields) {
      if (field.required && (seen >> field.id & 1) == 0 && lacks.size() < kMaxLacks) lacks.push_back({&spec, &field});
    }
  }

  void inList(Cursor& cursor, const StructSpec& spec) {
    const uint32_t count = thrift::openList(cursor, Wire::Struct);
    if (!passOver.empty() && cursor.position() == passOver.start) {
      cursor.take(passOver.size());
      return;
    }
    for (uint32_t ordinal = 0; ordinal < count; ++ordinal) {
      const size_t before = lacks.size();
      inStruct(cursor, spec);
      if (lacks.size() > before) prefix(before, std::to_string(ordinal));
    }
  }

  void prefix(size_t from, std::string_view segment) {
    for (Lack& lack : std::span(lacks).subspan(from)) lack.trail = format("/{}{}", segment, lack.trail);
  }
};

}  // namespace

std::vector<Lack> lackingFields(Cursor& cursor, const StructSpec& spec, Span passOver) {
  Search search{passOver};
  search.inStruct(cursor, spec);
  return std::move(search.lacks);
}

void reportLacks(Findings& findings, const std::vector<Lack>& lacks, const std::string& where,
                 const std::string& path) {
  for (const auto& [owner, field, trail] : lacks) {
    findings.report(field->name == "path_in_schema" ? Code("missing-path") : "missing-field",
                    compared("field", field->name, std::nullopt, "{}: its {} has no {expected}", where, owner->name),
                    path + trail);
  }
}

}  // namespace underlay::check
