#include "api/field_list.hpp"
#include "api/operation.hpp"
#include "api/scan_params.hpp"
#include "api/translate.hpp"
#include "bytes/code_table.hpp"
#include "format/column_names.hpp"
#include "protocol/table.hpp"
#include "table/entry_check.hpp"
#include "table/judge.hpp"
#include "table/merge.hpp"

namespace underlay::table {
namespace {

protocol::StoredFields storedFields(Call& call, const protocol::Nothing& /*params*/) {
  return {flatten(fieldsOf(call.file.readable().file.schema()))};
}

protocol::MergedSchema merge(Call& /*call*/, const protocol::MergeParams& params) {
  const bool isFolder = params.table.format.text() == "folder";
  protocol::MergedSchema merged{isFolder ? mergeSchemas(params.table, params.schemas) : params.table};
  const TableSchema table(merged.table);
  const Field usual = unflatten(params.schemas.empty() ? params.table.fields : params.schemas[0].fields);
  std::vector<uint64_t> files(table.schema().columns().size());
  for (const protocol::SchemaUse& use : params.schemas) {
    const TableSchema stored({.fields = use.fields});
    Comparison comparison = compareSchemas(table, stored.root(), isFolder ? &usual : nullptr);
    protocol::ComparedSchema& compared = merged.schemas.emplace_back();
    for (Difference& difference : comparison.differences) compared.differences.push_back(difference.described);
    comparison.columns.resize(stored.schema().columns().size());
    for (const SchemaNode* column : comparison.columns) {
      compared.column_names.push_back(column != nullptr ? std::optional(column->dottedName()) : std::nullopt);
      if (column != nullptr) files[column->firstColumn] += use.files;
    }
  }
  for (const SchemaNode* column : searchColumns(table.schema(), params.filter.search.value_or("")))
    merged.columns.push_back({translate(*column), files[column->firstColumn], table.fieldOf(*column).facts.partition});
  return merged;
}

const SchemaNode* rangedColumn(const TableSchema& table, const std::optional<std::string>& typed) {
  if (!typed) return nullptr;
  try {
    const SchemaNode& column = findNode(table.schema(), *typed);
    requireOneValuePerRow(column, {Token::Kind::Bare, *typed, {0, typed->size()}});
    return &column;
  } catch (Fault& fault) {
    fault.space = "columns";
    throw;
  }
}

protocol::TableQuery query(Call& call, const protocol::TableQueryParams& params) {
  const TableSchema table(params.table);
  const EntryJudge judge(table, params.where.value_or(""), false, call.work.warnings);
  const auto nodes = findNodes(table.schema(), joinedNames(params.columns), &call.work.warnings);
  protocol::TableQuery checked{fieldListOf(projectionOf(table.schema(), nodes).fields)};
  for (const Predicate& predicate : judge.condition().predicates)
    checked.judged_fields.push_back(table.fieldOf(*predicate.column).index);
  if (const SchemaNode* column = rangedColumn(table, params.column)) {
    checked.judged_fields.push_back(table.fieldOf(*column).index);
    checked.accepted = judge.accepted(*column);
  }
  return checked;
}

protocol::JudgedEntries judgeEntries(Call& /*call*/, const protocol::JudgeParams& params) {
  const TableSchema table(params.table);
  std::vector<std::string> warnings;
  const EntryJudge judge(table, params.where.value_or(""), params.partial, warnings);
  const SchemaNode* column = rangedColumn(table, params.column);
  const bool usesStatistics = !params.prune || parsePruning(*params.prune).statistics;
  protocol::JudgedEntries judged;
  for (const protocol::TableEntry& entry : params.entries)
    judged.entries.push_back(judge.judge(entry, usesStatistics, column));
  return judged;
}

protocol::FileFunnel funnel(Call& call, const protocol::FileFunnelParams& params) {
  const File& file = call.file.readable().file;
  const std::shared_ptr<Planner> planner = plannerFor(call.file.opened(), params.scan);
  call.work.hold(planner);
  PruningState& pruning = planner->pruning();
  pruning.loadFooter(call.work);
  const Pruning prune = choicesOf(params.scan).prune.value_or(Pruning{});
  protocol::FileFunnel left{};
  if (prune.statistics || pruning.query().whyNoRowMatches) left.why = whyFooterRulesOut(pruning);
  for (uint32_t rowGroup = 0; rowGroup < file.rowGroups().size(); ++rowGroup) {
    const auto count = [&](protocol::RowsLeft& stage, Pruning by) {
      RowRanges rows = pruning.candidates(rowGroup, by);
      stage.row_groups += rows.empty() ? 0 : 1;
      stage.rows += rows.count();
      return rows;
    };
    count(left.statistics, {.statistics = prune.statistics, .bloom = false, .pageIndex = false});
    const bool isRead = !count(left.bloom, {prune.statistics, prune.bloom, false}).empty();
    const RowRanges rows = count(left.page_index, prune);
    for (const uint32_t column : pruning.query().columns) {
      const PageIndex* index = isRead && prune.pageIndex ? pruning.pageIndexOf({rowGroup, column}) : nullptr;
      if (index == nullptr) continue;
      const Chunk chunk = file.chunk({rowGroup, column});
      left.pages_listed += index->offsets->pages.size();
      for (size_t page = 0; page < index->offsets->pages.size(); ++page)
        left.pages_kept += rows.overlaps(index->offsets->rowsOf(page, chunk)) ? 1 : 0;
    }
  }
  if (const auto& inTable = params.scan.query.in_table; inTable && params.column) {
    const FileBinding binding(inTable->table, inTable->partition, file.schema());
    const SchemaNode& column = *rangedColumn(binding.table(), params.column);
    const SchemaNode* stored = binding.comparableLeaf(column);
    if (const protocol::ValueRange range =
            stored != nullptr ? rangeInFooter(file, *stored, column) : protocol::ValueRange{};
        range.min)
      left.range = range;
  }
  return left;
}

protocol::PlanSummary strategy(Call& /*call*/, const protocol::ScanParams& params) {
  const ScanOptions options = scanOptions(params, kLongestMetadataRead);
  return {.strategy = translate(options.strategy),
          .latency_us = options.network.latencyUs,
          .bandwidth = options.network.bandwidth};
}

protocol::Finding findingOf(const check::Rule& rule, const std::string& source, const std::string& message) {
  return {.source = source,
          .severity = rule.severity,
          .code = std::string(rule.code),
          .message = message,
          .rule = std::string(rule.text)};
}

class EntryCheckJob {
 public:
  EntryCheckJob(Call& call, const protocol::EntryCheckParams& params)
      : source_(params.source), check_(call.file.readable().readers, params) {}

  protocol::FindingList operator()(Call& call) {
    const File& file = call.file.opened().file;
    protocol::FindingList list;
    for (const auto& [fault, column, row] : check_.run(call.work)) {
      protocol::Finding& line =
          list.findings.emplace_back(findingOf(check::ruleOf(fault.code), source_, fault.message));
      const bool isPlaced = fault.span && (row || file.footer().space.empty());
      line.path = isPlaced ? fault.path : file.footer().space.empty() ? "footer" : "";
      line.span = isPlaced ? *fault.span : file.trailer().footer;
      line.column = column;
      line.discrepancy = translate(fault.discrepancy);
      if (!row) continue;
      line.row_group = file.rowGroupOf(*row);
      line.rows = Span{*row, *row + 1};
    }
    return list;
  }

 private:
  const std::string& source_;
  EntryCheck check_;
};

protocol::FindingList completeFindings(Call& /*call*/, const protocol::PlainFindings& params) {
  protocol::FindingList list;
  for (const protocol::PlainFinding& plain : params.findings) {
    const auto rule = std::ranges::find(check::codeTable(), plain.code, &check::Rule::code);
    if (rule == check::codeTable().end()) throwMisuse("bad-request", "a finding has a code that is not in the table");
    list.findings.push_back(findingOf(*rule, plain.source, plain.message));
    if (plain.discrepancy) list.findings.back().discrepancy = *plain.discrepancy;
  }
  return list;
}

}  // namespace
}  // namespace underlay::table

underlay::BeginJob underlay::findTableOperation(std::string_view name) {
  static constexpr protocol::TableOperations kTable{
      .stored_fields = Stateless<table::storedFields>(),
      .file_funnel = Stateless<table::funnel>(),
      .check_entry = Resumable<table::EntryCheckJob>(),
      .merge_schemas = Stateless<table::merge>(),
      .table_query = Stateless<table::query>(),
      .judge_entries = Stateless<table::judgeEntries>(),
      .table_strategy = Stateless<table::strategy>(),
      .complete_findings = Stateless<table::completeFindings>(),
  };
  return findIn(kTable, name);
}
