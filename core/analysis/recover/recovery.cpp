#include "analysis/recover/recovery.hpp"

#include <utility>

#include "analysis/recover/key_values.hpp"
#include "text/format.hpp"

namespace underlay::recover {
namespace {

[[noreturn]] void throwEncrypted() {
  throwUnsupported("encrypted-recovery",
                   "an encrypted file cannot be recovered: its pages are sealed to their places in it");
}

}  // namespace

Recovery::Recovery(const File& file, ReaderCache& readers, Request request)
    : file_(file), readers_(readers), request_(request), probe_(file.source()), finder_(file, probe_) {
  if (request_.rowGroupRows == 0) throwMisuse("bad-request", "a row group has at least one row");
  if (request_.sibling != nullptr && request_.sibling->fault()) throw Fault(*request_.sibling->fault());
  if (request_.sibling != nullptr) sibling_.emplace(*request_.sibling);
  if (file.encryption() || (file.trailer().footerIsEncrypted && !sibling_)) throwEncrypted();
  const std::optional<Fault>& fault = file.fault();
  if (fault && (fault->code == "not-parquet" || (fault->kind != FaultKind::Damaged && !sibling_))) throw Fault(*fault);
}

void Recovery::run(Work& work) {
  if (sibling_) sibling_->sample(work);
  work.cost = {"every page, to verify it", file_.dataSpan().size()};
  finder_.run(work);
  do {
    if (!out_) chooseSchema(work);
    while (next_ < finder_.parts.size()) {
      recoverPart(work, finder_.parts[next_]);
      rebuild_.reset();
      sound_.reset();
      partFile_.reset();
      partsWithRows_ += out_->rows > std::exchange(rowsBeforePart_, out_->rows) ? 1 : 0;
      ++next_;
    }
  } while (retriesWithSibling());
  if (out_->rowGroups == 0 && !candidates.empty()) return;
  if (out_->rowGroups == 0 && !out_->dropped.empty()) throwNothingLeft();
  candidates.clear();
  completeReport();
}

void Recovery::chooseSchema(Work& work) {
  const std::vector<Part>& parts = finder_.parts;
  if (request_.part && (*request_.part == 0 || *request_.part > parts.size()))
    throwMisuse("bad-request",
                format("there is no part {}: the file has {}", *request_.part, plural(parts.size(), "part")));
  schemaPart_ = nullptr;
  for (const Part& part : request_.part ? std::span(parts).subspan(*request_.part - 1, 1) : parts) {
    if (!part.footer.empty() && (schemaPart_ == nullptr || schemaPart_->rows == 0)) schemaPart_ = &part;
  }
  if (schemaPart_ != nullptr) {
    schemaFile_.emplace(work, file_.source(), schemaPart_->footer);
    if (schemaFile_->encryption()) throwEncrypted();
  } else if (!sibling_) {
    Fault fault = file_.fault().value_or(Fault{.message = "this part has no footer"});
    fault.code = "needs-sibling";
    fault.message += ". Only a footer holds the schema, so recovery needs a sibling: a whole file written the same way";
    throw fault;
  }
  out_.emplace(schemaPart_ != nullptr ? *schemaFile_ : sibling_->file);
}

void Recovery::recoverPart(Work& work, const Part& part) {
  const auto dropPart = [&](const std::string& why) {
    out_->dropped.push_back({.span = part.span, .reason = format("part {} {}", next_ + 1, why)});
  };
  if (request_.part && *request_.part != next_ + 1) return dropPart("was not asked for");
  if (part.footer.empty()) {
    // Without the magic, nothing shows which column the first page is of, or that it is no copy of an earlier one.
    if (!rebuild_ && part.span.start > 0 && probe_.identify(work, part.span).kind != Structure::Kind::Magic)
      return dropPart("follows a footer, and does not begin as a Parquet file does");
    if (!rebuild_ && repeatsAnotherPart(work, part.span)) return dropPart("repeats the beginning of another");
    return rebuild(work, part.span, false);
  }
  if (!sound_) {
    partFile_.emplace(work, file_.source(), part.footer);
    if (partFile_->encryption()) return dropPart("is encrypted");
    const std::string difference =
        describeSchemaDifference(partFile_->footer().schema, out_->model().footer().schema, "the new file");
    if (!difference.empty()) {
      return dropPart(format("has {} in another schema, and can be recovered by itself: it has {}",
                             plural(partFile_->numRows(), "row"), difference));
    }
    sound_.emplace(*partFile_, part, probe_, readers_, *out_, request_.force);
  }
  sound_->run(work);
  if (!part.listsAll) rebuild(work, {sound_->keptEnd(), part.span.end}, true);
}

bool Recovery::repeatsAnotherPart(Work& work, Span span) {
  const uint64_t length = std::min<uint64_t>(span.size(), 4096);
  for (const Part& other : finder_.parts) {
    if (other.footer.empty() || other.span.size() < span.size()) continue;
    const auto agreesAt = [&](uint64_t at) {
      return asText(probe_.read(work, {span.start + at, span.start + at + length}).bytes) ==
             asText(probe_.read(work, {other.span.start + at, other.span.start + at + length}).bytes);
    };
    if (agreesAt(0) && agreesAt(span.size() - length)) return true;
  }
  return false;
}

void Recovery::rebuild(Work& work, Span span, bool schemaIsConfirmed) try {
  if (!rebuild_) {
    const bool usesSibling = siblingHasSameSchema();
    if (!usesSibling) {
      if (!innerSibling_) innerSibling_.emplace(schemaFile_->shiftedBy(static_cast<int64_t>(schemaPart_->span.start)));
      innerSibling_->sample(work);
    }
    rebuild_.emplace(
        file_, probe_, span, usesSibling ? *sibling_ : *innerSibling_, *out_,
        Rebuild::Options{
            .rowGroupRows = request_.rowGroupRows, .force = request_.force, .schemaIsConfirmed = schemaIsConfirmed});
  }
  rebuild_->run(work);
  if (rebuild_->candidates.empty()) return;
  candidates = std::move(rebuild_->candidates);
  problem = request_.rowGroupRows
                ? format("the pages do not divide into row groups of {}", plural(*request_.rowGroupRows, "row"))
                : "the assignment is ambiguous: the pages divide into columns in more than one way, and each way gives "
                  "other rows";
  out_->dropped.push_back(
      {.span = span,
       .reason = format("no footer lists these pages, and {}; the size of a row group may settle it", problem)});
} catch (const Fault& fault) {
  if (schemaPart_ == nullptr) throw;
  out_->dropped.push_back(
      {.span = span,
       .reason = "no footer lists these bytes. Taking the one that was found as a sibling, " + fault.message,
       .isSuspect = fault.code == "sibling-differs"});
}

/// A footer that leads to no sound row group may itself be what is damaged.
bool Recovery::retriesWithSibling() {
  const std::vector<Dropped>& dropped = out_->dropped;
  if (!sibling_ || schemaPart_ == nullptr || finder_.parts.size() > 1 || out_->rowGroups > 0 || dropped.empty() ||
      !candidates.empty() || std::ranges::any_of(dropped, &Dropped::isSuspect)) {
    return false;
  }
  finder_.parts = {{.span = {0, file_.source().size}}};
  out_.reset();
  next_ = 0;
  return true;
}

void Recovery::throwNothingLeft() const {
  const std::vector<Dropped>& dropped = out_->dropped;
  const auto suspect = std::ranges::find_if(dropped, &Dropped::isSuspect);
  const Dropped& first = suspect != dropped.end() ? *suspect : dropped[0];
  throw makeFault(first.isSuspect ? Code("only-suspect-rows") : "nothing-to-recover",
                  format("no row group is {}, so there is nothing to recover: {}",
                         schemaPart_ != nullptr ? "sound" : "complete and sound", first.reason),
                  first.span);
}

void Recovery::completeReport() {
  NewFile& out = *out_;
  const NewFile::Totals& totals = out.totals;
  std::vector<std::string> verified;
  const uint32_t listedGroups = out.rowGroups - totals.rebuiltGroups;
  if (out.rowGroups > 0) {
    verified.push_back(
        format("{} decodes as its column, and the columns of each row group have the same number of rows.",
               totals.undecodedChunks == 0 ? "Every page" : "Every page that can be read"));
    if (totals.suspicionsOverridden == 0)
      verified.emplace_back("Each chunk ends where it should: what follows it, or a checksum, confirms that.");
  }
  if (listedGroups > totals.groupsWithFalseStatistics) {
    verified.push_back(format("In {}, no value contradicts the statistics that the footer has.",
                              plural(listedGroups - totals.groupsWithFalseStatistics, "row group")));
  }
  if (totals.checksummedPages > 0 && totals.undecodedChunks == 0) {
    verified.push_back(
        format("Checksums confirm {} of the {}.", grouped(totals.checksummedPages), plural(totals.pages, "page")));
  }
  out.verified.insert(out.verified.begin(), verified.begin(), verified.end());
  if (totals.checksummedPages < totals.pages) {
    out.unverified.push_back(
        format("There is no checksum for {} of the {}, so a changed value that still decodes would go unnoticed.",
               grouped(totals.pages - totals.checksummedPages), plural(totals.pages, "page")));
  }
  if (totals.undecodedChunks > 0)
    out.unverified.push_back(
        format("{} could not be decoded, and went in as found.", plural(totals.undecodedChunks, "chunk")));

  const auto footers = std::ranges::count_if(finder_.parts, [](const Part& part) { return !part.footer.empty(); });
  if (footers > 1) out.notes.push_back(format("The source is {} files joined end to end.", footers));
  if (schemaPart_ != nullptr && !schemaPart_->hasTrailer)
    out.notes.push_back(format("A footer was found at offset {}, without a sound trailer.", schemaPart_->footer.start));
  if (schemaPart_ != nullptr && totals.rebuiltGroups == 0 && (sibling_ || request_.rowGroupRows))
    out.notes.emplace_back("The file's own footer gave the schema and the row groups.");
  if (!hasOwnKeyValues() && !siblingHasSameSchema())
    out.notes.emplace_back("Any key-value metadata, such as an Arrow schema, was lost with the footer's end.");
  if (totals.shiftedGroups > 0) {
    out.notes.push_back(format("Bytes were lost or added before {}, which lay elsewhere than the footer says.",
                               plural(totals.shiftedGroups, "row group")));
  }
  if (const uint32_t bare = totals.groupsWithoutStatistics + totals.rebuiltGroups; bare > 0)
    out.notes.push_back(format("The new footer has no statistics or sort order for {}.", plural(bare, "row group")));
  if (totals.hadIndexes || totals.rebuiltGroups > 0)
    out.notes.emplace_back("The new file has no page index or Bloom filters.");
}

bool Recovery::siblingHasSameSchema() const {
  return sibling_ &&
         describeSchemaDifference(sibling_->file.footer().schema, out_->model().footer().schema, "").empty();
}

bool Recovery::hasOwnKeyValues() const {
  // Zeros may have taken the end of the last entry, unless the field after it is there.
  return schemaPart_ != nullptr && (schemaPart_->hasTrailer || schemaFile_->footer().createdBy);
}

std::string Recovery::tail() const {
  const bool isOwn = hasOwnKeyValues();
  const bool describesTheseRows = isOwn && partsWithRows_ <= 1 && out_->rows <= schemaFile_->numRows();
  std::vector<KeyValue> entries;
  if (isOwn || siblingHasSameSchema()) {
    for (const KeyValue& entry : (isOwn ? *schemaFile_ : sibling_->file).footer().keyValues) {
      if (describesTheseRows || describesSchema(entry)) entries.push_back(entry);
    }
  }
  return out_->tail(entries, describesTheseRows && out_->rows == schemaFile_->numRows());
}

}  // namespace underlay::recover
