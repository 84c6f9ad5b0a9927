#include "analysis/page_listing.hpp"
#include "api/column_json.hpp"
#include "api/cost.hpp"
#include "api/operations.hpp"

namespace underlay {
namespace {

Json pageLine(const Chunk& chunk, const Page& page, std::optional<bool> checksumMatches) {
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
                 {"crc", checksumMatches ? Json(*checksumMatches ? "ok" : "mismatch") : Json()},
                 {"path", page.path(chunk)},
                 {"encoding", hasValues ? Json(nameOf(header.encoding)) : Json()},
                 {"stored_bytes", page.body().size()},
                 {"uncompressed_bytes", page.sound() ? header.uncompressedSize : page.body().size()}});
}

Json summaryLine(const Chunk& chunk, const PageSummary& summary) {
  const Page& page = summary.page;
  const bool isData = page.role == Page::Role::Data;
  Json line = pageLine(chunk, page, summary.checksumMatches);
  line.update(object({{"first_row", isData && page.at.rowsKnown ? Json(chunk.firstRow + page.at.rows) : Json()},
                      {"rows", isData ? Json(summary.rows) : Json()},
                      {"nulls", isData ? Json(summary.bounds.nulls) : Json()},
                      {"min", boundJson(*chunk.column, summary.bounds.min)},
                      {"max", boundJson(*chunk.column, summary.bounds.max)},
                      {"fault", summary.fault}}));
  return line;
}

class PageLines {
 public:
  PageLines(Work& work, FileState& session, const Json& params)
      : listing_(work, session.opened().file, optionalParam<std::string>(params, "column")) {
    const File& file = session.opened().file;
    announceCost(work, file, "Walking the pages, and reading those that are small or have checksums",
                 listing_.columns(), {0, file.numRows()});
  }

  Json operator()(Work& work) {
    listing_.run(work, [&](const Chunk& chunk, const Page& page, std::optional<bool> checksumMatches) {
      writeLine(work, pageLine(chunk, page, checksumMatches));
    });
    return Json::object();
  }

 private:
  PageListing listing_;
};

/// A window of one chunk's pages.
class PageTable {
 public:
  PageTable(Work& work, FileState& session, const Json& params)
      : summaries_(work, readerOf(work, session.readable(), params)), window_(windowParam(params, UINT32_MAX)) {}

  Json operator()(Work& work) {
    while (pages_.size() < window_.size()) {
      const std::optional<PageSummary> summary =
          summaries_.at(work, static_cast<uint32_t>(window_.start + pages_.size()));
      if (!summary) break;
      pages_.push_back(summaryLine(summaries_.reader().chunk(), *summary));
      work.checkpoint("Decoding pages", pages_.size(), window_.size());
    }
    const PageDirectory& directory = summaries_.reader().directory();
    return object({{"total", directory.count()}, {"complete", directory.complete()}, {"pages", pages_}});
  }

 private:
  static std::shared_ptr<ChunkReader> readerOf(Work& work, LoadedFile& open, const Json& params) {
    return open.readers.get(work,
                            {static_cast<uint32_t>(countParam(params, "row_group", open.file.rowGroups().size())),
                             static_cast<uint32_t>(countParam(params, "column", open.file.schema().columns().size()))});
  }

  PageSummaries summaries_;
  Span window_;
  Json pages_ = Json::array();
};

constexpr Operation kPageOperations[] = {{"pages", resumable<PageLines>}, {"page_table", resumable<PageTable>}};

}  // namespace

Operations pageOperations() { return kPageOperations; }

}  // namespace underlay
