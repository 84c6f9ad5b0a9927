#pragma once

#include <functional>

#include "filter/parsed_condition.hpp"

// What a parsed condition means for one file.
namespace underlay {

/// Where one file has a column of its table.
struct ColumnBinding {
  enum class Kind : uint8_t {
    Present,
    /// The same in every row, as a partition's value is.
    Constant,
    /// Null in every row.
    Absent,
  };

  Kind kind = Kind::Absent;
  /// If present: its node in the file's schema, whose name and type may differ from the table's.
  const SchemaNode* node = nullptr;
  /// If constant: PLAIN, in the type of the table's column. Nothing for null.
  std::optional<std::vector<uint8_t>> value = {};
  /// If present: whether its values count as converted to the table's type, so that literals are read in that type.
  bool isConverted = false;
};

/// Is given a leaf of the table's schema. Whether columns are matched by name or by field id is the table's business.
using BindColumn = std::function<ColumnBinding(const SchemaNode& tableColumn)>;

struct BoundCondition {
  /// On present columns only. Nothing when every row matches, or none does.
  std::optional<Condition> condition;
  /// Whether it is false or unknown in every row.
  bool matchesNoRow = false;
  /// Without a `condition`: predicates that together decide it, whatever the others are.
  std::vector<DecidingPredicate> reasons;
  /// The same as those of `condition`, if there is one.
  std::vector<std::string> warnings;
};

/// Looks names up in `table`, which includes any partition columns, and folds predicates on constant and absent columns
/// away. The result points into the file's schema. Throws a misuse, even for a predicate that folding would drop.
BoundCondition bindCondition(const ParsedCondition& parsed, const Schema& table, const BindColumn& bindColumn);

}  // namespace underlay
