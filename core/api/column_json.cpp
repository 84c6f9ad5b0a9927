#include "api/column_json.hpp"

#include "values/value_text.hpp"

namespace underlay {

Json columnJson(const SchemaNode& column) {
  return object({{"index", column.firstColumn},
                 {"path", column.path()},
                 {"name", column.dottedName()},
                 {"physical_type", nameOf(column.physical())},
                 {"logical_type", column.logical.kind == Logical::None ? Json() : Json(nameOf(column.logical))},
                 {"repetition", nameOf(column.repetition.value_or(Repetition::Required))},
                 {"max_definition_level", column.maxDefinition},
                 {"max_repetition_level", column.maxRepetition},
                 {"field", column.field},
                 {"node", paths::schemaElement(column.index)}});
}

Json boundJson(const SchemaNode& column, const std::optional<Bytes>& bound) {
  return bound ? Json(displayValue(column, *bound)) : Json();
}

}  // namespace underlay
