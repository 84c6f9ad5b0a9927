#pragma once

#include <functional>

#include "format/bloom_filter.hpp"
#include "prune/page_pruning.hpp"
#include "prune/pruning.hpp"
#include "prune/requested_range.hpp"
#include "prune/row_ranges.hpp"
#include "prune/verdict.hpp"

namespace underlay {

struct Query {
  /// The leaves to read, ascending, those of the condition among them.
  std::vector<uint32_t> columns = {};
  std::optional<Condition> condition = {};
  PruningRules rules = PruningRules::Cautious;
  /// About how the names of `columns` were read.
  std::vector<std::string> warnings = {};
  /// Set where a table's condition fails on a column that is constant in the file, or absent. Nothing is then read.
  std::optional<std::string> whyNoRowMatches = {};
};

/// Blank `columns` mean all, and a blank `where` no condition. Throws a misuse.
Query parseQuery(const Schema& schema, std::string_view columns, std::string_view where);

/// What a file's metadata says about one query, whatever the strategy. Each part is read once, when first needed.
/// The `load` methods throw Missing or Pause, and carry on where they stopped.
class PruningState {
 public:
  /// What one row group's metadata says of one predicate.
  struct Evidence {
    bool statisticsAllow = true;
    /// Set once the header is read, if the filter can be used.
    std::optional<BloomFilter> filter;
    bool filterAllows = true;
    /// Set once the page index is read, if it can be used.
    std::optional<RowRanges> pagesAllow;
  };
  struct Group {
    /// One a column of the query.
    std::vector<Span> chunks;
    /// One a predicate.
    std::vector<Evidence> evidence;
    /// One a column of the query, once the page index is read.
    std::vector<PageIndex> indexes;
    uint8_t loaded = 0;
  };
  enum Part : uint8_t { kFilterHeaders = 1, kFilterBlocks = 2, kPageIndex = 4 };

  PruningState(const File& file, Query query);

  const File& file() const { return file_; }
  const Query& query() const [[clang::lifetimebound]] { return query_; }
  const std::vector<Group>& groups() const [[clang::lifetimebound]] { return groups_; }
  /// Of one predicate.
  const std::vector<BloomKey>& keys(size_t predicate) const [[clang::lifetimebound]] { return keys_[predicate]; }
  /// Chunks that cannot be planned for, and row counts that disagree; only the first few.
  const std::vector<Fault>& faults() const [[clang::lifetimebound]] { return faults_; }
  /// Indexes and filters that are ignored.
  const std::vector<std::string>& warnings() const [[clang::lifetimebound]] { return warnings_; }
  /// Adds to `warnings`, unless it is there already.
  void warn(std::string warning);

  /// Comes first. It reads only the footer.
  void loadFooter(Work& work);
  /// For the row groups among `rowGroups` that statistics do not rule out, which is all of them unless `statistics` is
  /// set.
  void load(Work& work, Part part, bool statistics, Span rowGroups = {0, UINT64_MAX});
  /// All that these mechanisms need.
  void load(Work& work, Pruning prune, Span rowGroups = {0, UINT64_MAX});

  /// The rows that may match, by those of these mechanisms that have been loaded.
  RowRanges candidates(uint32_t rowGroup, Pruning prune) const;
  bool isInQuestion(uint32_t rowGroup, bool statistics) const {
    return !candidates(rowGroup, {statistics, false, false}).empty();
  }
  /// The chunk whose filter a predicate would probe, if there is one.
  std::optional<Chunk> filteredChunk(uint32_t rowGroup, size_t predicate) const;
  /// The byte ranges of a row group's page index; none if they could rule nothing out.
  void requestPageIndex(uint32_t rowGroup, bool conditionFirst, std::vector<RequestedRange>& out) const;
  /// The pages of one of the query's columns that hold selected rows, with its dictionary; or else its whole chunk.
  void requestData(uint32_t rowGroup, size_t slot, bool byPage, const std::function<bool(Span)>& hasSelectedRows,
                   std::vector<RequestedRange>& out) const;
  /// The same for each column that the query reads and its condition does not use.
  void requestOtherColumns(uint32_t rowGroup, bool byPage, const std::function<bool(Span)>& hasSelectedRows,
                           std::vector<RequestedRange>& out) const;
  /// Null unless it has been loaded and has an OffsetIndex that can be used.
  const PageIndex* pageIndexOf(ChunkId id) const [[clang::lifetimebound]];
  /// For when a page has contradicted its index. The same writer made the others, so none is used from now on.
  void ignorePageIndex(std::string why);
  /// Empty unless `ignorePageIndex` was called.
  const std::string& whyPageIndexIsIgnored() const [[clang::lifetimebound]] { return whyPageIndexIsIgnored_; }

 private:
  void judgeStatistics(uint32_t rowGroup);
  void gather(Part part, uint32_t rowGroup, std::vector<RequestedRange>& out) const;
  void readFilter(Work& work, Part part, uint32_t rowGroup, size_t predicate);
  void readPageIndex(Work& work, uint32_t rowGroup);
  void warnIgnored(std::string message);
  void noteFault(const std::optional<Fault>& fault);
  std::span<const Predicate> predicates() const [[clang::lifetimebound]];

  const File& file_;
  Query query_;
  std::vector<std::vector<BloomKey>> keys_;
  std::vector<Group> groups_;
  std::vector<Fault> faults_;
  std::vector<std::string> warnings_;
  std::string whyPageIndexIsIgnored_;
};

/// The 32 bytes that a hash falls in, for a filter that is not encrypted.
RequestedRange blockRange(ChunkId chunk, Span bitset, uint64_t hash);

}  // namespace underlay
