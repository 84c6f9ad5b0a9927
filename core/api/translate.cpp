#include "api/translate.hpp"

#include <charconv>

#include "bytes/utf8.hpp"
#include "format/column_names.hpp"
#include "format/paths.hpp"
#include "text/format.hpp"
#include "values/value_text.hpp"

namespace underlay {

protocol::Discrepancy translate(const Discrepancy& discrepancy) {
  const auto side = [](const ComparedValue& value) -> std::optional<protocol::ComparedValue> {
    if (!value.text) return std::nullopt;
    if (!value.isNumber) return *value.text;
    int64_t number = 0;
    std::from_chars(value.text->data(), value.text->data() + value.text->size(), number);
    return number;
  };
  return {unlessEmpty(discrepancy.measure), side(discrepancy.expected), side(discrepancy.actual)};
}

protocol::Fault translate(const Fault& fault) {
  return {.kind = fault.kind,
          .code = std::string(fault.code.name()),
          .message = fault.message,
          .path = unlessEmpty(fault.path),
          .space = spaceName(fault.space),
          .start = fault.span ? std::optional(fault.span->start) : std::nullopt,
          .end = fault.span ? std::optional(fault.span->end) : std::nullopt,
          .discrepancy = translate(fault.discrepancy)};
}

std::optional<protocol::Fault> translate(const std::optional<Fault>& fault) {
  return fault ? std::optional(translate(*fault)) : std::nullopt;
}

protocol::Column translate(const SchemaNode& column) {
  return {.index = column.firstColumn,
          .path = column.path(),
          .name = column.dottedName(),
          .physical_type = nameOf(column.physical()),
          .logical_type = unlessEmpty(column.logical.kind == Logical::None ? "" : nameOf(column.logical)),
          .repetition = nameOf(column.repetition.value_or(Repetition::Required)),
          .max_definition_level = column.maxDefinition,
          .max_repetition_level = column.maxRepetition,
          .field = column.field,
          .node = paths::schemaElement(column.index)};
}

std::optional<std::string> displayedBound(const SchemaNode& column, const std::optional<Bytes>& bound) {
  return bound ? std::optional(displayValue(column, *bound)) : std::nullopt;
}

std::optional<std::string> unlessEmpty(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional<std::string>(text);
}

std::string textOf(const protocol::Amount& amount) {
  const auto* typed = std::get_if<std::string>(&amount);
  return typed != nullptr ? *typed : std::to_string(*std::get_if<uint64_t>(&amount));
}

std::string joinedNames(const std::optional<protocol::ColumnNames>& names) {
  if (!names) return "";
  if (const auto* typed = std::get_if<std::string>(&*names)) return *typed;
  std::string joined;
  for (const std::string& name : *std::get_if<std::vector<std::string>>(&*names)) {
    if (!isOnePath(name)) {
      throwMisuse("bad-request", format("each item of columns is one name: put double quotes around {}, or split it "
                                        "at its commas",
                                        shortened(name, 100)));
    }
    joined.append(joined.empty() ? "" : ",").append(name);
  }
  // Blank text means every column, which is the opposite of what an empty array says.
  if (joined.empty()) throwMisuse("bad-request", "columns must name at least one column");
  return joined;
}

uint64_t requireBelow(std::string_view name, uint64_t index, uint64_t limit) {
  if (index < limit) return index;
  throwMisuse("bad-request", format("there is no {} {}: there {} {}, counted from 0", name, index,
                                    limit == 1 ? "is" : "are", grouped(limit)));
}

Span itemsIn(protocol::Window window, uint64_t total) {
  const uint64_t from = std::min(window.from, total);
  return {from, from + std::min(window.count, total - from)};
}

}  // namespace underlay
