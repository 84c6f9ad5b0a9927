#include "analysis/recover/sound_groups.hpp"

#include <utility>

#include "format/spec/footer.hpp"
#include "text/format.hpp"
#include "thrift/struct_writer.hpp"
#include "values/bounds.hpp"

namespace underlay::recover {

SoundGroups::SoundGroups(const File& file, const Part& part, Probe& probe, ReaderCache& readers, NewFile& out,
                         bool force)
    : file_(file),
      part_(part),
      probe_(probe),
      readers_(readers),
      out_(out),
      force_(force),
      placement_(file, part, probe),
      keptEnd_(part.span.start + kMagicBytes),
      firstDroppedSinceKept_(out.dropped.size()),
      firstDropped_(out.dropped.size()) {}

void SoundGroups::run(Work& work) {
  while (next_ < file_.rowGroups().size()) {
    step(work);
    work.checkpoint("Checking row groups", keptEnd_ + (attempt_ ? attempt_->check.bytesDone() : 0),
                    file_.source().size);
  }
  if (!gaps_) {
    // The caller tries the pages after the last row group kept again, without the damaged footer.
    if (!part_.listsAll) out_.dropped.resize(firstDroppedSinceKept_);
    for (const Dropped& dropped : std::span(out_.dropped).subspan(firstDropped_)) accountedFor_.add(dropped.span);
    gaps_ = accountedFor_.missingFrom(Span{part_.span.start + kMagicBytes, UINT64_MAX}.clippedTo(
        {0, part_.listsAll ? part_.footer.start : keptEnd_}));
    std::ranges::reverse(*gaps_);
  }
  while (!gaps_->empty()) {
    accountForNextGap(work);
    work.checkpoint("Checking the bytes between row groups", keptEnd_, file_.source().size);
  }
}

void SoundGroups::step(Work& work) {
  if (!attempt_) {
    const std::optional<int64_t> shift = placement_.nextShift(work, next_);
    if (!shift) return drop();
    attempt_.emplace(file_, readers_, next_, *shift, decoded_);
  } else if (!attempt_->isDecoded) {
    // The first damage settles it, and a row group that is not here would have a fault in every chunk.
    if (!attempt_->check.step(work) || attempt_->findings.firstLoss) collectChunks();
  } else if (!attempt_->damage.empty() || (!attempt_->suspicion.empty() && !force_)) {
    const bool isSuspect = attempt_->damage.empty();
    if (!failure_) failure_ = {.reason = isSuspect ? attempt_->suspicion : attempt_->damage, .isSuspect = isSuspect};
    attempt_.reset();
  } else if (attempt_->column < attempt_->chunks.size()) {
    inspectNextPage(work);
  } else {
    keep();
  }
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
  const std::vector<Fault>& unread = attempt_->findings.unread;
  if (unread.empty()) return chunk.name() + ": it cannot be decoded";
  return unread[0].message + "; and its page headers contradict the footer, so it is not taken on trust";
}

void SoundGroups::collectChunks() {
  Attempt& attempt = *attempt_;
  attempt.isDecoded = true;
  if (attempt.findings.firstLoss) attempt.damage = attempt.findings.firstLoss->message;
  // The first chunk that the row group lacks speaks for the rest.
  const size_t columns = std::min<size_t>(file_.schema().columns().size(), file_.rowGroups()[next_].chunkCount + 1);
  for (uint32_t column = 0; column < columns && attempt.damage.empty(); ++column) {
    const Chunk chunk = attempt.file.chunk({next_, column});
    if (chunk.filePath) throw Fault(*chunk.fault);
    const check::ChunkOutcome outcome = chunk.fault ? check::ChunkOutcome{} : attempt.check.outcomes()[column];
    attempt.damage = objection(chunk, outcome);
    attempt.undecodedChunks += outcome.decoded ? 0 : 1;
    const std::optional<Bytes> described =
        thrift::encodedField(file_.footer().cached.at(chunk.described), spec::kColumnChunk["meta_data"]);
    attempt.chunks.push_back(
        {.extent = outcome.extent, .codec = chunk.codec, .described = described.value_or(Bytes{})});
  }
}

void SoundGroups::inspectNextPage(Work& work) {
  Attempt& attempt = *attempt_;
  KeptChunk& chunk = attempt.chunks[attempt.column];
  const Span rest{std::max(attempt.offset, chunk.extent.span.start), chunk.extent.span.end};
  const Structure page = probe_.identify(work, rest);
  if (page.kind != Structure::Kind::Page || page.isCutShort || !rest.contains(page.span))
    return finishChunk(work, false);
  const PageHeader& header = page.header;
  const bool isChecksummed = hasChecksum(header, chunk.codec);
  const CachedBytes body = probe_.read(work, {page.span.end - header.storedSize, page.span.end});
  Span lone;
  const std::string fill = describeZeroFill(body, header, chunk.codec, &lone);
  // A zero that lies outside the stated bounds is caught as any such value is.
  if (!lone.empty() && header.storedSize == header.uncompressedSize && out_.dropped.size() == firstDropped_ &&
      mayBeZeroValues(lone, body, header, file_.schema().column(attempt.column))) {
    attempt.zerosTakenAsValues = fill;
  } else if (!fill.empty()) {
    attempt.suspicion = format("row group {}: {}", next_, fill);
  }
  attempt.allHaveChecksums &= isChecksummed;
  attempt.allHaveBounds &= !header.isData() || readStatistics(header.statistics).min.has_value();
  if (page.span.end == rest.end) {
    finishChunk(work, isChecksummed);
  } else {
    attempt.offset = page.span.end;
  }
  chunk.addPage(isChecksummed);
}

void SoundGroups::finishChunk(Work& work, bool endsInChecksum) {
  Attempt& attempt = *attempt_;
  const Chunk chunk = attempt.file.chunk({next_, attempt.column});
  const uint64_t end = std::max(chunk.span.end, attempt.chunks[attempt.column].extent.span.end);
  const bool isLast = attempt.column + 1 == attempt.chunks.size();
  if (!chunk.span.empty()) {
    const Structure next = probe_.identify(work, {end, part_.footer.end});
    if (!endsInChecksum && !placement_.isFollowedAsStated(work, end, next, attempt.shift,
                                                          isLast ? std::optional(next_ + 1) : std::nullopt)) {
      attempt.suspicion = format(
          "{}: its pages decode, but what should follow them is not at offset {}, so the last may hold other bytes "
          "than "
          "were written",
          chunk.name(), end);
    }
    // A footer that has lost bytes may run on from the chunks of one row group into those of another.
    if (!part_.hasTrailer && !isLast) {
      const uint64_t following = attempt.chunks[attempt.column + 1].extent.span.start;
      if (following != end && following != next.span.end)
        attempt.suspicion = chunk.name() + ": the next column's chunk does not follow it, and the footer is damaged";
    }
  }
  if (attempt.column == 0 && !placement_.beginsAfterAccident(work, next_, attempt.shift)) {
    attempt.suspicion =
        format("row group {}: bytes may have been lost or added inside it, so its first pages may be another's", next_);
  }
  // A value beyond the bounds is a changed value, unless a checksum, the page's own bounds or a known writer bug shows
  // that it is the bounds that are false. Where pages have moved, one that is sound may still be in the wrong place.
  const bool mayHaveMoved = placement_.mayHoldAccident(attempt.shift);
  for (const check::Finding& finding : attempt.findings.ready) {
    const Fault& fault = finding.fault;
    if (fault.code != "false-bounds" || finding.subject.column != attempt.column) continue;
    if (!mayHaveMoved && (attempt.allHaveChecksums || (attempt.allHaveBounds && fault.path.starts_with("footer"))))
      continue;
    if (bugInBounds(file_, *chunk.column, fault.path.starts_with("footer") ? &chunk : nullptr) == nullptr)
      attempt.suspicion =
          fault.message + (mayHaveMoved ? "; bytes were lost or added, so it may hold the pages of another"
                                        : "; no checksum shows which is right");
  }
  ++attempt.column;
  attempt.offset = 0;
  attempt.allHaveChecksums = attempt.allHaveBounds = true;
}

void SoundGroups::keep() {
  Attempt& attempt = *attempt_;
  const RowGroup& group = file_.rowGroups()[next_];
  placement_.settle(next_, attempt.shift);
  const Span span = placement_.spanOf(next_);
  for (; !span.empty() && firstDroppedSinceKept_ < out_.dropped.size(); ++firstDroppedSinceKept_) {
    Span& dropped = out_.dropped[firstDroppedSinceKept_].span;
    dropped = dropped.clippedTo({0, span.start});
  }
  keptEnd_ = std::max(keptEnd_, span.end);

  const bool keepsStatistics = !attempt.findings.statisticsSpoiled && out_.canHoldStatisticsOf(file_);
  for (uint32_t column = 0; column < attempt.chunks.size(); ++column) {
    KeptChunk& kept = attempt.chunks[column];
    const Chunk chunk = file_.chunk({next_, column});
    out_.totals.hadIndexes |= chunk.offsetIndex || chunk.columnIndex || chunk.bloomOffset;
    accountedFor_.add(kept.extent.span);
    keptEnd_ = std::max(keptEnd_, kept.extent.span.end);
    if (!keepsStatistics) kept.described = {};
  }
  if (group.numRows > 0) {
    out_.addRowGroup(group.numRows, attempt.chunks, keepsStatistics ? file_.footer().cached.at(group.span) : Bytes{});
    out_.totals.undecodedChunks += attempt.undecodedChunks;
    out_.totals.groupsWithoutStatistics += keepsStatistics ? 0 : 1;
    out_.totals.groupsWithFalseStatistics += attempt.findings.statisticsSpoiled ? 1 : 0;
    out_.totals.shiftedGroups += std::cmp_equal(attempt.shift, part_.span.start) ? 0 : 1;
    if (!attempt.suspicion.empty()) out_.keptByForce(attempt.suspicion);
    if (!attempt.zerosTakenAsValues.empty()) {
      out_.unverified.push_back(format("In row group {}, {}. They were kept as values, but may be a hole.", next_,
                                       attempt.zerosTakenAsValues));
    }
  }
  attempt_.reset();
  failure_.reset();
  ++next_;
}

void SoundGroups::drop() {
  const RowGroup& group = file_.rowGroups()[next_];
  placement_.settle(next_, std::nullopt);
  Dropped& dropped = out_.dropped.emplace_back(*std::exchange(failure_, std::nullopt));
  dropped.span = placement_.spanOf(next_).clippedTo({keptEnd_, std::max(keptEnd_, part_.footer.start)});
  dropped.rowGroup = next_++;
  dropped.rows = Span{group.firstRow, group.firstRow + group.numRows};
}

void SoundGroups::accountForNextGap(Work& work) {
  using enum Structure::Kind;
  Span& gap = gaps_->back();
  const Structure found = probe_.identify(work, gap);
  const bool holdsNoRows = found.kind == Zeros ? found.span == gap : found.kind > Page && found.kind < Footer;
  if (holdsNoRows && !found.isCutShort && gap.contains(found.span)) {
    gap.start = found.span.end;
  } else {
    out_.dropped.push_back({.span = gap,
                            .reason = "these bytes belong to no row group that was found, and are no index, Bloom "
                                      "filter or padding that can be read"});
    gap.start = gap.end;
  }
  if (gap.empty()) gaps_->pop_back();
}

}  // namespace underlay::recover
