#include "analysis/recover/sound_groups.hpp"

#include <utility>

#include "codec/decompress.hpp"
#include "format/spec/footer.hpp"
#include "text/format.hpp"
#include "thrift/struct_writer.hpp"

namespace underlay::recover {

void SoundGroups::run() {
  while (next_ < file_.rowGroups().size()) {
    if (!check_) check_.emplace(readers_, next_, findings_, decoded_);
    if (!check_->step()) {
      settle();
      bytesDone_ += check_->bytesDone();
      check_.reset();
      findings_ = check::Findings(0);
      ++next_;
    }
    file_.source().work().checkpoint("Checking row groups", bytesDone_ + (check_ ? check_->bytesDone() : 0),
                                     file_.dataSpan().size());
  }
  conclude();
}

std::string SoundGroups::objection(const Chunk& chunk, const check::ChunkOutcome& outcome) const {
  if (chunk.fault) return chunk.fault->message;
  if (outcome.decoded) return "";
  if (chunk.column->maxRepetition == 0 && outcome.extent.values != chunk.numRows) {
    return format("{}: it holds {} for {}", chunk.name(), plural(outcome.extent.values, "value"),
                  plural(chunk.numRows, "row"));
  }
  // Pages that we cannot decode are taken on trust only where all else about them adds up.
  const bool addsUp = std::cmp_equal(outcome.extent.uncompressedSize, chunk.uncompressedSize) &&
                      outcome.extent.firstDataPage && chunk.codec >= Codec::Uncompressed &&
                      chunk.codec <= Codec::Lz4Raw && (outcome.extent.dataEncodings & ~chunk.encodings) == 0;
  if (addsUp) return "";
  if (findings_.unread.empty()) return chunk.name() + ": it cannot be decoded";
  return findings_.unread[0].message + "; and its page headers contradict the footer, so it is not taken on trust";
}

void SoundGroups::settle() {
  const RowGroup& group = file_.rowGroups()[next_];
  const CachedBytes& footer = file_.footer().cached;
  const bool keepsClaims = !findings_.statisticsSpoiled;
  std::string reason = findings_.firstLoss ? findings_.firstLoss->message : "";
  std::vector<KeptChunk> chunks;
  std::optional<Span> bytes;
  // The first chunk that the row group lacks speaks for the rest.
  const size_t columns = std::min<size_t>(file_.schema().columns().size(), group.chunkCount + 1);
  for (uint32_t column = 0; column < columns; ++column) {
    const Chunk chunk = file_.chunk({next_, column});
    if (chunk.filePath) throw Fault(*chunk.fault);
    hadIndexes_ |= chunk.offsetIndex || chunk.columnIndex || chunk.bloomOffset;
    if (const Span span = chunk.span.clippedTo(file_.dataSpan()); !span.empty()) {
      bytes = {std::min(bytes.value_or(span).start, span.start), std::max(bytes.value_or(span).end, span.end)};
    }
    const check::ChunkOutcome outcome = chunk.fault ? check::ChunkOutcome{} : check_->outcomes()[column];
    if (reason.empty()) reason = objection(chunk, outcome);
    if (!reason.empty()) continue;
    undecoded_ += outcome.decoded ? 0 : 1;
    const std::optional<Bytes> described =
        thrift::encodedField(footer.at(chunk.described), spec::kColumnChunk["meta_data"]);
    chunks.push_back({outcome.extent, chunk.codec, keepsClaims ? described.value_or(Bytes{}) : Bytes{}});
  }
  listedEnd_ = std::max(listedEnd_, bytes.value_or(Span{}).end);
  if (!reason.empty()) {
    out.dropped.push_back(
        {bytes.value_or(Span{}), reason, next_, Span{group.firstRow, group.firstRow + group.numRows}});
  } else if (group.numRows > 0) {
    out.addRowGroup(group.numRows, chunks, keepsClaims ? footer.at(group.span) : Bytes{});
    withoutStatistics_ += keepsClaims ? 0 : 1;
  }
}

void SoundGroups::conclude() {
  if (const Span rest{listedEnd_, file_.dataSpan().end}; file_.fault() && !rest.empty()) {
    out.dropped.push_back(
        {rest,
         "the footer is damaged before it lists these bytes; with a sibling file, their pages could be assigned"});
  }
  if (withoutStatistics_ > 0) {
    out.notes.push_back(format("The new footer has no statistics or sort order for {}, where they were not all true.",
                               plural(withoutStatistics_, "row group")));
  }
  if (undecoded_ > 0)
    out.notes.push_back(format("{} could not be decoded, and went in unverified.", plural(undecoded_, "chunk")));
  if (hadIndexes_) out.notes.emplace_back("The page index and Bloom filters are left out.");
}

}  // namespace underlay::recover
