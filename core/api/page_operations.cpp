#include "api/column_json.hpp"
#include "api/cost.hpp"
#include "api/operations.hpp"
#include "format/column_names.hpp"
#include "text/format.hpp"
#include "values/bounds.hpp"
#include "values/extremes.hpp"

namespace underlay {
namespace {

Json pageLine(const Chunk& chunk, const Page& page, std::optional<bool> checksumHolds) {
  const PageHeader& header = page.header;
  const bool hasValues = page.sound() && header.holdsValues();
  const char* unread = page.status == Page::Status::Locked    ? "ENCRYPTED"
                       : page.status == Page::Status::Damaged ? "DAMAGED"
                                                              : "UNCLAIMED";
  return object({{"row_group", chunk.unlisted ? Json() : Json(chunk.id.rowGroup)},
                 {"column", chunk.unlisted ? Json() : Json(chunk.id.column)},
                 {"type", page.sound() ? nameOf(header.type) : unread},
                 {"start", page.span.start},
                 {"body_start", page.bodyStart},
                 {"end", page.span.end},
                 {"num_values", hasValues ? Json(header.numValues) : Json()},
                 {"crc", checksumHolds ? Json(*checksumHolds ? "ok" : "mismatch") : Json()},
                 {"path", page.path(chunk)},
                 {"encoding", hasValues ? Json(nameOf(header.encoding)) : Json()},
                 {"stored_bytes", page.body().size()},
                 {"uncompressed_bytes", page.sound() ? header.uncompressedSize : page.body().size()}});
}

/// Every page of some columns, from the headers; bodies are read only where there is a checksum to verify.
class PageLister {
 public:
  PageLister(ReaderState& session, const Json& params) : file_(session.opened().file) {
    const std::optional<std::string> named = optionalParam<std::string>(params, "column");
    if (named || !file_.trailer().beginsWithMagic || file_.encryption()) file_.requireReadable();
    columns_ = columnsOf(named ? std::vector{&findNode(file_.schema(), *named)} : findNodes(file_.schema(), ""));
    total_ = file_.readable() ? columns_.size() * file_.rowGroups().size() : 1;
    announceCost(file_, "Walking the pages, and reading those that are small or have checksums", columns_,
                 {0, file_.numRows()});
  }

  Json operator()(Work& work) {
    for (; next_ < total_; ++next_, reader_.reset()) {
      if (!reader_) openChunk();
      if (reader_->chunk().filePath) continue;
      PageWalker& walker = reader_->directory().walker();
      for (Page page; walker.peek(page);) {
        list(page, work);
        walker.advance(page);
        work.checkpoint("Walking pages", walker.state.offset, file_.source().size());
      }
      if (const Chunk& chunk = reader_->chunk(); chunk.fault) {
        work.faults.push_back(*chunk.fault);
      } else if (const std::optional<Fault> shortfall = walker.shortfall()) {
        work.faults.push_back(*shortfall);
      }
    }
    return Json::object();
  }

 private:
  void openChunk() {
    const Chunk chunk =
        file_.readable()
            ? file_.chunk({static_cast<uint32_t>(next_ / columns_.size()), columns_[next_ % columns_.size()]})
            : file_.unlistedPages();
    // Small chunks are read together, where all of them are wanted.
    constexpr uint64_t kSmallChunk = 256 << 10;
    const bool readsOn = columns_.size() == file_.schema().columns().size() && chunk.span.size() < kSmallChunk;
    reader_ = std::make_unique<ChunkReader>(file_, chunk, readsOn ? ReadAhead::wholeFile() : ReadAhead{});
  }

  void list(const Page& page, Work& work) {
    const Chunk& chunk = reader_->chunk();
    const std::optional<Fault> mismatch = page.sound() ? reader_->decoder().verifyChecksum(page) : std::nullopt;
    if (mismatch) work.faults.push_back(*mismatch);
    if (page.status == Page::Status::Damaged) {
      work.faults.push_back(*page.fault);
    } else if (page.status == Page::Status::Unclaimed) {
      work.warnings.push_back(format("{}: the {} from offset {} are no page", chunk.name(),
                                     plural(page.span.size(), "byte"), page.span.start));
    } else {
      if (page.role == Page::Role::Other) {
        work.warnings.push_back(format("{}: there is an unexpected {} at offset {}", chunk.name(),
                                       nameOf(page.header.type), page.span.start));
      }
      const bool verified = page.sound() && page.header.crc && page.body().size() <= limits::kPageBytes;
      writeLine(work, pageLine(chunk, page, verified ? std::optional(!mismatch) : std::nullopt));
    }
  }

  const File& file_;
  std::vector<uint32_t> columns_;
  uint64_t next_ = 0;
  uint64_t total_ = 0;
  std::unique_ptr<ChunkReader> reader_;
};

/// A window of one chunk's pages. A local file's are decoded. A remote file's are described by their headers and the
/// ColumnIndex, unless their bytes are at hand.
class PageTable {
 public:
  PageTable(ReaderState& session, const Json& params)
      : file_(session.readable().file),
        reader_(session.opened().readers.get(
            {static_cast<uint32_t>(countParam(params, "row_group", file_.rowGroups().size())),
             static_cast<uint32_t>(countParam(params, "column", file_.schema().columns().size()))})),
        window_(windowParam(params, UINT32_MAX)) {
    try {
      if (file_.source().remote()) index_ = loadColumnIndex(file_, reader_->chunk());
    } catch (const Fault&) {
      index_.reset();
    }
  }

  Json operator()(Work& work) {
    while (pages_.size() < window_.size()) {
      const auto position = static_cast<uint32_t>(window_.start + pages_.size());
      const std::optional<Page> page =
          file_.source().remote() ? reader_->directory().atPosition(position) : reader_->pageWithRows(position);
      if (!page) break;
      pages_.push_back(describe(*page));
      work.checkpoint("Decoding pages", pages_.size(), window_.size());
    }
    return object(
        {{"total", reader_->directory().count()}, {"complete", reader_->directory().complete()}, {"pages", pages_}});
  }

 private:
  Bounds statedBounds(const Page& page) const {
    const SchemaNode& column = *reader_->chunk().column;
    const bool indexed = index_ && page.at.ordinal < index_->nullPages.size() &&
                         whyIndexIsUnreliable(column, *index_, index_->nullPages.size()).empty();
    return indexed ? trustedBounds(file_, column, *index_, page.at.ordinal)
                   : storedBounds(readStatistics(page.header.statistics));
  }

  Json describe(const Page& page) {
    const Chunk& chunk = reader_->chunk();
    const bool atHand = page.sound() && (!file_.source().remote() || file_.source().missingFrom(page.body()).empty());
    std::optional<uint64_t> rows = reader_->directory().rowsIn(page);
    std::optional<Fault> fault = page.fault ? std::optional(*page.fault) : std::nullopt;
    Bounds bounds = page.sound() && page.role == Page::Role::Data ? statedBounds(page) : Bounds{};
    std::shared_ptr<const LoadedPage> loaded;
    if (atHand && page.header.holdsValues()) {
      loaded = reader_->load(page);
      fault = loaded->fault;
    }
    if (loaded && !fault) {
      const Extremes extremes = extremesOf(orderOf(*chunk.column), loaded->decoded.values);
      bounds = {extremes.min, extremes.max, loaded->decoded.slots - loaded->decoded.values.count};
      rows = loaded->decoded.rowsBegun();
    }
    const bool isData = page.role == Page::Role::Data;
    Json line = pageLine(
        chunk, page,
        atHand && page.header.crc ? std::optional(!fault || !reader_->decoder().verifyChecksum(page)) : std::nullopt);
    line.update(object({{"first_row", isData && page.at.rowsKnown ? Json(chunk.firstRow + page.at.rows) : Json()},
                        {"rows", isData ? Json(rows) : Json()},
                        {"nulls", isData ? Json(bounds.nulls) : Json()},
                        {"min", boundJson(*chunk.column, bounds.min)},
                        {"max", boundJson(*chunk.column, bounds.max)},
                        {"fault", fault}}));
    return line;
  }

  const File& file_;
  std::shared_ptr<ChunkReader> reader_;
  Span window_;
  std::optional<ColumnIndex> index_;
  Json pages_ = Json::array();
};

constexpr Operation kPageOperations[] = {{"pages", resumable<PageLister>}, {"page_table", resumable<PageTable>}};

}  // namespace

Operations pageOperations() { return kPageOperations; }

}  // namespace underlay
