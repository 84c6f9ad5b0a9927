#include "table/entry_check.hpp"

#include "bytes/utf8.hpp"
#include "filter/comparisons.hpp"
#include "filter/conversion.hpp"
#include "table/merge.hpp"
#include "text/format.hpp"

namespace underlay::table {

EntryCheck::EntryCheck(ChunkReaders& readers, const protocol::EntryCheckParams& params)
    : readers_(readers), file_(readers.file()) {
  if (const std::optional<uint64_t> rows = params.entry.rows; rows && *rows != file_.numRows()) {
    findings_.push_back({makeFault("false-log-statistics",
                                   compared("rows", *rows, file_.numRows(),
                                            "the log says that the file has {expected:row}, but it has {actual:,}"))});
  }
  try {
    binding_.emplace(params.table, params.entry.partition, file_.schema());
    if (params.schema) checkSchema();
    if (params.values) claims_ = statedOf(binding_->table(), params.entry);
  } catch (const Fault& fault) {
    if (fault.kind != FaultKind::Damaged) throw;
    findings_.push_back({fault});
  }
  for (const Stated& stated : claims_) addTests(stated);
}

void EntryCheck::checkSchema() {
  for (const Difference& difference : compareSchemas(binding_->table(), binding_->stored(), nullptr).differences) {
    if (difference.described.kind.text() != "conflict") continue;
    const SchemaNode& node = difference.stored != nullptr ? *difference.stored->node : file_.schema().nodes()[0];
    Fault fault = makeFault(difference.isOnlyWider ? Code("wider-than-table") : Code("schema-conflict"),
                            "the file " + difference.described.message, node.span, paths::schemaElement(node.index),
                            file_.footer().space);
    fault.discrepancy = difference.discrepancy;
    findings_.push_back({std::move(fault), difference.described.column});
  }
}

void EntryCheck::addTests(const Stated& stated) {
  const SchemaNode& column = *stated.field->node;
  const SchemaNode* stored = binding_->comparableLeaf(column);
  if (stored == nullptr || stored->maxRepetition > 0) return;
  const auto add = [&](const char* measure, Predicate breach) {
    breach.column = &column;
    breach.order = comparisonOrder(column);
    convertPredicate(breach, *stored);
    tests_.push_back({&stated, measure, std::move(breach)});
  };
  if (stated.isAllNull) {
    Predicate anyValue{.acceptsLowest = true, .acceptsNan = true};
    // Hive and Delta put the empty string in the null partition.
    if (!stated.partition.empty() && !binding_->table().isIceberg() && isText(column))
      anyValue = {.endpoints = {{{}, true}}};
    add("nulls", std::move(anyValue));
    return;
  }
  if (stated.min) add("min", {.endpoints = {{*stated.min, false}}, .acceptsLowest = true});
  if (stated.max) add("max", {.endpoints = {{*stated.max, true}}});
  if (stated.nulls == 0) add("nulls", {.acceptsNull = true});
  if (stated.nans == 0 && isFloating(orderOf(*stored))) add("nans", {.acceptsNan = true});
  if (stated.buckets > 0) add("bucket", {});
  if (stated.nulls > 0) checkNullCount(stated, *stored);
}

/// The file's own check has compared the footer's counts with the values.
void EntryCheck::checkNullCount(const Stated& stated, const SchemaNode& stored) {
  uint64_t nulls = 0;
  for (uint32_t rowGroup = 0; rowGroup < file_.rowGroups().size(); ++rowGroup) {
    const Chunk chunk = file_.chunk({rowGroup, stored.firstColumn});
    if (chunk.fault) return;
    const std::optional<uint64_t> count = trustedBounds(file_, stored, readStatistics(chunk.statistics), &chunk).nulls;
    if (!count) return;
    nulls += *count;
  }
  if (stated.nulls == nulls) return;
  const std::string name = stated.field->node->dottedName();
  findings_.push_back(
      {makeFault("false-log-statistics", compared("nulls", stated.nulls.value_or(0), nulls,
                                                  "the log says that {} has {expected:null}, but it has "
                                                  "{actual:,}",
                                                  shortened(name, 100))),
       name});
}

std::optional<uint64_t> EntryCheck::findRowOutsideBucket(Work& work, const Test& test) {
  while (row_ < file_.numRows()) {
    reader_->load(work, row_);
    const ColumnCursor& cursor = reader_->cursors()[0];
    if (cursor.fault() != nullptr) throw *cursor.fault();
    if (cursor.definition() == test.breach.column->maxDefinition &&
        !test.stated->isInBucket(*test.breach.column, cursor.value()))
      return row_;
    work.spend(kEffortOfChunk);
    work.checkpoint("Comparing values with their bucket", ++row_, file_.numRows());
  }
  return std::nullopt;
}

void EntryCheck::report(const Test& test, uint64_t row) {
  const Stated& stated = *test.stated;
  const SchemaNode& column = *stated.field->node;
  const std::string actual = reader_->cell(reader_->shapeOf(*test.breach.column)).text.value_or("null");
  const std::string name = shortened(column.dottedName(), 100);
  const std::string_view measure = test.measure;
  const auto problem = [&] {
    if (!stated.partition.empty()) {
      return compared("partition", stated.partition, actual,
                      "the file is in the partition {expected}, but {} is {actual} in row {}", name, grouped(row));
    }
    if (measure == "min" || measure == "max") {
      return compared(test.measure, displayValue(column, measure == "min" ? *stated.min : *stated.max), actual,
                      "by the log, {} is {} {expected}, but it is {actual} in row {}", name,
                      measure == "min" ? "at least" : "at most", grouped(row));
    }
    return compared(test.measure, measure == "nulls" ? stated.nulls.value_or(0) : 0, actual,
                    "by the log, {} is {}, but it is {actual} in row {}", name,
                    stated.isAllNull     ? "always null"
                    : measure == "nulls" ? "never null"
                                         : "never NaN",
                    grouped(row));
  };
  const Chunk& chunk = reader_->cursors()[0].reader().chunk();
  const Code code = stated.partition.empty() ? Code("false-log-statistics") : Code("false-partition-value");
  findings_.push_back({makeFault(code, problem(), chunk.span, chunk.path()), column.dottedName(), row});
}

const std::vector<EntryCheck::Finding>& EntryCheck::run(Work& work) {
  while (next_ < tests_.size()) {
    const Test& test = tests_[next_];
    const SchemaNode* stored = test.breach.column;
    if (!reader_) {
      reader_.emplace(readers_, std::vector{stored}, ReadAhead{.bodies = true});
      matching_.emplace(file_, Condition{.predicates = {test.breach}, .columns = {stored->firstColumn}}, Pruning{},
                        Span{0, file_.numRows()});
    }
    const std::optional<uint64_t> row =
        std::string_view(test.measure) == "bucket" ? findRowOutsideBucket(work, test) : matching_->from(work, 0);
    if (row) {
      reader_->load(work, *row);
      report(test, *row);
    }
    reader_.reset();
    row_ = 0;
    // One row is enough to disprove a partition.
    do {
      ++next_;
    } while (row && next_ < tests_.size() && tests_[next_].stated == test.stated && !test.stated->partition.empty());
    work.checkpoint("Comparing the file with its table", next_, tests_.size());
  }
  return findings_;
}

}  // namespace underlay::table
