#pragma once

#include "prune/pruning_state.hpp"
#include "table/stated.hpp"

// Which of a table's files a condition rules out, and why.
namespace underlay::table {

/// Judges files by their partitions and their log entries, before any is read.
class EntryJudge {
 public:
  /// Throws a misuse for a mistake in the condition, unless the table `isPartial`: a predicate that does not plainly
  /// name one of its columns may then match anything.
  EntryJudge(const TableSchema& table, std::string_view where, bool isPartial, std::vector<std::string>& warnings);

  /// `column`, if not null, is the leaf whose range is wanted.
  protocol::JudgedEntry judge(const protocol::TableEntry& entry, bool usesStatistics, const SchemaNode* column) const;
  /// Each predicate's column is the table's, or null if it is not known.
  const Condition& condition() const [[clang::lifetimebound]] { return condition_; }
  /// The values of a column that the predicates on it accept. Nothing if there are none.
  std::optional<std::vector<protocol::ValueRange>> accepted(const SchemaNode& column) const;

 private:
  const TableSchema& table_;
  Condition condition_;
};

/// Why the statistics in a footer rule out all of its rows; nothing if they do not. Its footer has been loaded.
std::optional<std::string> whyFooterRulesOut(const PruningState& pruning);
/// "`id > 5`: its maximum is too low; `x IS NULL`: it holds no null"
std::string describeReasons(const std::vector<DecidingPredicate>& reasons);
/// Of a file's column by its footer, on the scale of the table's column.
protocol::ValueRange rangeInFooter(const File& file, const SchemaNode& stored, const SchemaNode& column);

}  // namespace underlay::table
