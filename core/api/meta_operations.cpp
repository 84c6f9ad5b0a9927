#include "analysis/column_summary.hpp"
#include "api/operation.hpp"
#include "api/translate.hpp"
#include "format/column_names.hpp"
#include "protocol/meta.hpp"
#include "values/value_text.hpp"

namespace underlay {
namespace {

class RowGroupFactsJob {
 public:
  RowGroupFactsJob(Call& call, const protocol::Nothing& /*params*/) : file_(call.file.readable().file) {}

  protocol::RowGroupList operator()(Call& call) {
    while (facts_.groups.size() < file_.rowGroups().size()) {
      facts_.groups.push_back(factsOf(call.work, static_cast<uint32_t>(facts_.groups.size())));
      call.work.checkpoint("Adding up row groups", facts_.groups.size(), file_.rowGroups().size());
    }
    return std::move(facts_);
  }

 private:
  protocol::RowGroupFacts factsOf(Work& work, uint32_t rowGroup) const {
    const RowGroup& group = file_.rowGroups()[rowGroup];
    protocol::RowGroupFacts facts{.num_rows = group.numRows};
    for (uint32_t column = 0; column < group.chunkCount; ++column) {
      const Chunk chunk = file_.chunk({rowGroup, column});
      facts.stored_bytes += static_cast<uint64_t>(std::max<int64_t>(chunk.storedSize, 0));
      facts.uncompressed_bytes += static_cast<uint64_t>(std::max<int64_t>(chunk.uncompressedSize, 0));
      work.spend(kEffortOfChunk);
    }
    for (const auto& [column, descending, nullsFirst] : group.sortingColumns) {
      facts.sorted_by.push_back({.descending = descending, .nulls_first = nullsFirst});
      if (static_cast<size_t>(column) < file_.schema().columns().size())
        facts.sorted_by.back().column = file_.schema().column(static_cast<size_t>(column)).dottedName();
    }
    return facts;
  }

  const File& file_;
  protocol::RowGroupList facts_{};
};

class ChunkLinesJob {
 public:
  ChunkLinesJob(Call& call, const protocol::ChunkLinesParams& params)
      : file_(call.file.readable().file),
        columns_(columnsOf(params.column ? std::vector{&findNode(file_.schema(), *params.column, &call.work.warnings)}
                                         : findNodes(file_.schema(), ""))),
        end_(file_.rowGroups().size() * uint64_t{columns_.size()}) {
    if (!params.row_group) return;
    next_ = requireBelow("row_group", *params.row_group, file_.rowGroups().size()) * columns_.size();
    end_ = next_ + columns_.size();
  }

  protocol::Nothing operator()(Call& call, Lines<protocol::ChunkLine> lines) {
    while (next_ < end_) {
      const Chunk chunk = file_.chunk(nextId());
      if (chunk.fault && (chunk.fault->kind == FaultKind::Damaged || !chunk.hasMetadata))
        call.work.faults.push_back(*chunk.fault);
      lines.add(lineOf(chunk));
      call.work.checkpoint("Listing chunks", ++next_, end_);
    }
    return {};
  }

  protocol::Nothing operator()(Call& call, Lines<protocol::DictionaryLine> lines) {
    while (next_ < end_) {
      try {
        listEntries(call, lines);
      } catch (Fault& fault) {
        call.work.faults.push_back(std::move(fault));
      }
      dictionary_.reset();
      walker_.reset();
      reader_.reset();
      entry_ = 0;
      call.work.checkpoint("Listing dictionaries", ++next_, end_);
    }
    return {};
  }

 private:
  ChunkId nextId() const {
    return {static_cast<uint32_t>(next_ / columns_.size()), columns_[static_cast<size_t>(next_ % columns_.size())]};
  }

  static json::Raw boundOf(const SchemaNode& column, const std::optional<Bytes>& bound) try {
    if (!bound || !hasRightSize(column, *bound)) return {"null"};
    json::Raw value;
    appendJsonValue(value.text, column, *bound);
    return value;
  } catch (const Fault&) {
    return {"null"};
  }

  protocol::ChunkLine lineOf(const Chunk& chunk) const {
    const SchemaNode& column = *chunk.column;
    ColumnSummary summary(file_, column);
    summary.add(chunk);
    protocol::ChunkLine line{.row_group = chunk.id.rowGroup,
                             .column = chunk.id.column,
                             .name = column.dottedName(),
                             .null_count = summary.nulls,
                             .min = boundOf(column, summary.bounds().min),
                             .max = boundOf(column, summary.bounds().max),
                             .why_bounds_unreliable = unlessEmpty(summary.whyBoundsUnreliable),
                             .why_nulls_unreliable = unlessEmpty(summary.whyNullsUnreliable())};
    if (!chunk.hasMetadata) return line;
    line.codec = nameOf(chunk.codec);
    line.num_values = summary.values;
    line.stored_bytes = summary.storedBytes;
    line.uncompressed_bytes = summary.uncompressedBytes;
    for (int encoding = 0; encoding < 32; ++encoding) {
      if ((chunk.encodings >> encoding & 1) != 0) line.encodings.push_back(nameOf(static_cast<Encoding>(encoding)));
    }
    return line;
  }

  void listEntries(Call& call, Lines<protocol::DictionaryLine> lines) {
    const ChunkId id = nextId();
    if (!dictionary_) {
      if (!reader_) reader_ = call.file.opened().readers.get(call.work, id);
      if (reader_->chunk().fault) throw Fault(*reader_->chunk().fault);
      // After a damaged header the walker searches, and only one that is kept gets further after each pause.
      if (!walker_) walker_.emplace(file_, reader_->chunk());
      Page first;
      if (!walker_->peek(call.work, first) || first.role != Page::Role::Dictionary) return;
      if (first.fault) throw Fault(*first.fault);
      dictionary_ = reader_->decoder().dictionary(call.work);
    }
    while (dictionary_ && entry_ < dictionary_->values.count) {
      protocol::DictionaryLine line{.row_group = id.rowGroup, .column = id.column, .index = entry_};
      appendJsonValue(line.value.text, file_.schema().column(id.column), dictionary_->values[entry_++]);
      lines.add(line);
      call.work.checkpoint("Listing dictionaries", next_, end_);
    }
  }

  const File& file_;
  std::vector<uint32_t> columns_;
  /// These count the chosen chunks, a row group at a time.
  uint64_t next_ = 0;
  uint64_t end_;
  std::shared_ptr<ChunkReader> reader_;
  std::optional<PageWalker> walker_;
  std::shared_ptr<const DecodedPage> dictionary_;
  uint32_t entry_ = 0;
};

}  // namespace

BeginJob findMetaOperation(std::string_view name) {
  static constexpr protocol::MetaOperations kTable{
      .row_group_facts = Resumable<RowGroupFactsJob>(),
      .chunk_lines = Resumable<ChunkLinesJob>(),
      .dictionary = Resumable<ChunkLinesJob>(),
  };
  return findIn(kTable, name);
}

}  // namespace underlay
