#include "analysis/page_listing.hpp"
#include "api/cost.hpp"
#include "api/operation.hpp"
#include "api/translate.hpp"
#include "protocol/pages.hpp"

namespace underlay {
namespace {

protocol::PageLine pageLine(const Chunk& chunk, const Page& page, std::optional<bool> checksumMatches) {
  const PageHeader& header = page.header;
  const char* unread = page.status == Page::Status::Locked    ? "ENCRYPTED"
                       : page.status == Page::Status::Damaged ? "DAMAGED"
                                                              : "UNCLAIMED";
  protocol::PageLine line{.type = page.sound() ? nameOf(header.type) : unread,
                          .start = page.span.start,
                          .body_start = page.bodyStart,
                          .end = page.span.end,
                          .path = page.path(chunk),
                          .stored_bytes = page.body().size(),
                          .uncompressed_bytes = page.sound() ? header.uncompressedSize : page.body().size()};
  if (!chunk.unlisted) {
    line.row_group = chunk.id.rowGroup;
    line.column = chunk.id.column;
  }
  if (page.sound() && header.holdsValues()) {
    line.num_values = header.numValues;
    line.encoding = nameOf(header.encoding);
  }
  if (checksumMatches == true) line.crc.emplace() = "ok";
  if (checksumMatches == false) line.crc.emplace() = "mismatch";
  return line;
}

protocol::PageDetail pageDetail(const Chunk& chunk, const PageSummary& summary) {
  const Page& page = summary.page;
  protocol::PageDetail detail{.page = pageLine(chunk, page, summary.checksumMatches),
                              .min = displayedBound(*chunk.column, summary.bounds.min),
                              .max = displayedBound(*chunk.column, summary.bounds.max),
                              .fault = translate(summary.fault)};
  if (page.role != Page::Role::Data) return detail;
  if (page.at.rowsKnown) detail.first_row = chunk.firstRow + page.at.rows;
  detail.rows = summary.rows;
  detail.nulls = summary.bounds.nulls;
  return detail;
}

class PagesJob {
 public:
  PagesJob(Call& call, const protocol::PagesParams& params)
      : listing_(call.work, call.file.opened().file, params.column) {
    const File& file = call.file.opened().file;
    announceCost(call.work, file, "Walking the pages, and reading those that are small or have checksums",
                 listing_.columns(), {0, file.numRows()});
  }

  protocol::Nothing operator()(Call& call, Lines<protocol::PageLine> lines) {
    listing_.run(call.work, [&](const Chunk& chunk, const Page& page, std::optional<bool> checksumMatches) {
      lines.add(pageLine(chunk, page, checksumMatches));
    });
    return {};
  }

 private:
  PageListing listing_;
};

/// A window of one chunk's pages.
class PageTableJob {
 public:
  PageTableJob(Call& call, const protocol::PageTableParams& params)
      : summaries_(call.work, readerOf(call, params)), window_(itemsIn(params.window, UINT32_MAX)) {}

  protocol::PageTable operator()(Call& call) {
    while (pages_.size() < window_.size()) {
      const auto summary = summaries_.at(call.work, static_cast<uint32_t>(window_.start + pages_.size()));
      if (!summary) break;
      pages_.push_back(pageDetail(summaries_.reader().chunk(), *summary));
      call.work.checkpoint("Decoding pages", pages_.size(), window_.size());
    }
    const PageDirectory& directory = summaries_.reader().directory();
    return {.total = directory.count(), .complete = directory.complete(), .pages = std::move(pages_)};
  }

 private:
  static std::shared_ptr<ChunkReader> readerOf(Call& call, const protocol::PageTableParams& params) {
    LoadedFile& open = call.file.readable();
    requireBelow("row_group", params.row_group, open.file.rowGroups().size());
    requireBelow("column", params.column, open.file.schema().columns().size());
    return open.readers.get(call.work, {params.row_group, params.column});
  }

  PageSummaries summaries_;
  Span window_;
  std::vector<protocol::PageDetail> pages_;
};

}  // namespace

BeginJob findPageOperation(std::string_view name) {
  static constexpr protocol::PageOperations kTable{
      .pages = Resumable<PagesJob>(),
      .page_table = Resumable<PageTableJob>(),
  };
  return findIn(kTable, name);
}

}  // namespace underlay
