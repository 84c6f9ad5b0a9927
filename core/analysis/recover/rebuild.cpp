#include "analysis/recover/rebuild.hpp"

#include <utility>

#include "bytes/utf8.hpp"
#include "format/spec/footer.hpp"
#include "text/format.hpp"
#include "thrift/struct_writer.hpp"
#include "values/bounds.hpp"
#include "values/value_text.hpp"

namespace underlay::recover {
namespace {

constexpr size_t kMaxCandidates = 12;

/// Empty when these bytes are no footer, or end too early.
std::vector<SchemaElement> schemaIn(const CachedBytes& remnant) try {
  Cursor cursor(thrift::encodedField(remnant.bytes, spec::kFileMetaData["schema"]).value_or(Bytes{}));
  return thrift::readList(cursor, thrift::Wire::Struct, readSchemaElement);
} catch (const Fault&) {
  return {};
}

/// Whether these pages come in runs from the first row group to the last, as the chunks of one column do.
bool recurThroughout(const std::vector<uint32_t>& pages, size_t total) {
  size_t runs = 1;
  for (size_t at = 1; at < pages.size(); ++at) runs += pages[at] > pages[at - 1] + 1 ? 1 : 0;
  if (runs == 1) return false;
  const size_t longestAbsence = (pages.back() - pages[0]) / (runs - 1) * 3 / 2;
  return pages[0] < longestAbsence && total - pages.back() <= longestAbsence;
}

Codec commonCodec(const Sibling& sibling) {
  const Codec codec = sibling.codecOf(0);
  for (const SchemaNode* column : sibling.file.schema().columns()) {
    if (sibling.codecOf(column->firstColumn) != codec) return Codec::Uncompressed;
  }
  return codec;
}

}  // namespace

Rebuild::Rebuild(const File& file, Probe& probe, Span span, const Sibling& sibling, NewFile& out, Options options)
    : model_(sibling.file),
      span_(span),
      out_(out),
      options_(options),
      inventory_(probe, span, commonCodec(sibling)),
      fitter_(file, sibling, inventory_, options.force),
      evidence_{sibling} {}

void Rebuild::run(Work& work) {
  while (true) {
    switch (stage_) {
      case Stage::ListPages: listPages(work); break;
      case Stage::Assign: assign(work); break;
      case Stage::FindDamage: findDamage(work); break;
      case Stage::ListCandidates: listCandidates(work); break;
      case Stage::Sample: weighEvidence(work); break;
      case Stage::Done: return;
    }
  }
}

void Rebuild::listPages(Work& work) {
  inventory_.run(work);
  if (const std::vector<SchemaElement> own = schemaIn(inventory_.footerRemnant); !own.empty()) {
    const std::string difference =
        describeSchemaDifference(model_.footer().schema, own, "what is left of the file's footer");
    if (!difference.empty()) throwDamaged("sibling-does-not-fit", "the sibling does not fit: it has " + difference);
    options_.schemaIsConfirmed = true;
  }
  inventory_.footerRemnant = {};
  droppedSuspect_ = !inventory_.suspicion.empty() && !options_.force;
  if (droppedSuspect_) inventory_.stopAt(inventory_.pages.size() - 1, inventory_.suspicion);
  stage_ = Stage::Assign;
}

void Rebuild::assign(Work& work) {
  if (options_.rowGroupRows) {
    if (!even_) even_.emplace(fitter_, inventory_, *options_.rowGroupRows);
    if (even_->run(work)) return accept(even_->groups);
  } else if (fitter_.columns() == 1) {
    if (assignSingleColumn(work)) return accept(groups_);
  } else {
    if (!any_) any_.emplace(fitter_, inventory_);
    any_->run(work);
    if (any_->unique) return accept(*any_->unique);
    if (any_->ambiguous && remedy_ != Remedy::PassOverDamage) {
      stage_ = Stage::ListCandidates;
      return;
    }
  }
  tryNextRemedy(work);
}

bool Rebuild::assignSingleColumn(Work& work) {
  while (true) {
    const uint32_t start = groups_.empty() ? 0 : groups_.back().end;
    Reach next;
    while ((next = fitter_.longerFirstChunk(work, start, longest_)).complete()) longest_ = next;
    if (longest_.end == start) return next.end == inventory_.pages.size();
    groups_.push_back(longest_);
    longest_.rows = 0;
  }
}

void Rebuild::accept(Assignment groups) {
  groups_ = std::move(groups);
  stage_ = Stage::Sample;
}

void Rebuild::tryNextRemedy(Work& work) {
  any_.reset();
  even_.reset();
  groups_.clear();
  longest_ = {};
  if (remedy_ == Remedy::None) {
    misfit_ = fitter_.fits.misfit;
    stage_ = Stage::FindDamage;
  } else if (remedy_ == Remedy::PassOverDamage) {
    remedy_ = Remedy::StopAtDamage;
    droppedSuspect_ = damage_.isSuspect;
    inventory_.stopAt(unfit_[0], damage_.reason);
  } else {
    giveUp(work);
  }
}

/// A damaged page fits no column. Nor do the pages of a column that the sibling lacks, but those recur.
void Rebuild::findDamage(Work& work) {
  std::vector<FoundPage>& pages = inventory_.pages;
  for (; pagesExamined_ < pages.size(); ++pagesExamined_) {
    const Fit fit = fitter_.fits.ofAnyColumn(work, pagesExamined_);
    if (fit.fits) continue;
    unfit_.push_back(pagesExamined_);
    allUnfitAreBroken_ &= fit.isBroken;
  }
  if (unfit_.empty()) return giveUp(work);
  const uint32_t first = unfit_[0];
  // Where the assignment got as far as this page, it knows the page's column.
  const Fault fault = fitter_.fits.faultOf(work, first, misfit_ && misfit_->page == first ? misfit_->column : 0);
  const bool failsChecksum = fault.code == "checksum-mismatch";
  const bool mayBeOtherCodec = unfit_.size() > pages.size() / 2;
  if (!failsChecksum && (mayBeOtherCodec || (!allUnfitAreBroken_ && recurThroughout(unfit_, pages.size()))))
    return giveUp(work);
  damage_ = {
      .reason = format("the page at offset {} is damaged{}: {}", pages[first].span.start,
                       allUnfitAreBroken_ ? "" : ", or belongs to a column that the sibling lacks", fault.message),
      .isSuspect = fault.code == kZeroFill};
  for (const uint32_t page : unfit_) pages[page].isDamaged = true;
  remedy_ = Remedy::PassOverDamage;
  stage_ = Stage::Assign;
  // A single column's chunks have no visible ends, so all pages would count as one damaged row group.
  if (fitter_.columns() == 1 && !options_.rowGroupRows) tryNextRemedy(work);
}

void Rebuild::giveUp(Work& work) {
  if (!options_.rowGroupRows) throwMisfit(work);
  stage_ = Stage::ListCandidates;
}

void Rebuild::listCandidates(Work& work) {
  const uint64_t siblingRows = evidence_.sibling.rowGroupRows();
  while (true) {
    if (!even_) {
      const Reach next = fitter_.longerFirstChunk(work, 0, listed_);
      if (!next.complete()) break;
      listed_ = next;
      if (candidates.size() >= kMaxCandidates && next.rows != siblingRows) continue;
      even_.emplace(fitter_, inventory_, next.rows);
    }
    fitter_.effort = 0;
    if (even_->run(work) && !even_->groups.empty() && even_->groups[0].rows == even_->rows) {
      Candidate& candidate = candidates.emplace_back(even_->rows, even_->groups.size(), 0, even_->rows == siblingRows);
      for (const Reach& group : even_->groups) candidate.rows += group.rows;
    }
    even_.reset();
    work.spend(fitter_.effort * ChunkFitter::kEffortOfLook);
    work.checkpoint("Trying sizes of row group", listed_.end, inventory_.pages.size());
  }
  if (candidates.empty() && !any_) throwMisfit(work);
  stage_ = Stage::Done;
  if (!candidates.empty()) return;
  throwDamaged(
      "ambiguous-pages",
      "the pages can be assigned to columns in several ways, and in none of them are the row groups of one size");
}

void Rebuild::throwMisfit(Work& work) {
  Fault fault{"sibling-does-not-fit",
              format("the sibling does not fit: the file's {} cannot be divided into row groups of its {}",
                     plural(inventory_.pages.size(), "page"), plural(fitter_.columns(), "column"))};
  if (misfit_ && misfit_->page < inventory_.pages.size()) {
    const auto [page, column] = *misfit_;
    const SchemaNode& leaf = model_.schema().column(column);
    fault.span = inventory_.pages[page].span;
    fault.message += format("; the page at offset {} cannot be of column {} ({}, {}): {}", fault.span->start,
                            shortened(leaf.dottedName(), 100), typeName(leaf), nameOf(fitter_.fits.codecOf(column)),
                            fitter_.fits.faultOf(work, page, column).message);
  }
  throw fault;
}

void Rebuild::listSamples(Work& work) {
  const std::vector<FoundPage>& pages = inventory_.pages;
  const uint32_t columns = fitter_.columns();
  std::vector<uint32_t> samples;
  uint32_t start = 0;
  size_t chunks = 0;
  // The chunks of an unfinished row group count too: they may be all that shows a wrong number of columns.
  for (bool isComplete = true; isComplete && start < pages.size(); ++chunks) {
    const size_t group = std::min(chunks / columns, groups_.size() - 1);
    // With one column, where a chunk ends is not known, so each page stands for one.
    const Reach chunk = columns == 1 ? Reach{.end = start + (pages[start].isDictionary() ? 2 : 1)}
                                     : fitter_.chunk(work, start, chunks % columns, groups_[group].rows);
    const uint32_t firstData = start + (pages[start].isDictionary() ? 1 : 0);
    if (firstData < std::min<size_t>(chunk.end, pages.size())) samples.push_back(firstData);
    isComplete = chunk.complete();
    if (isComplete && chunk.end == pages.size() && inventory_.endsExactly) evidence_.exactChunkCount = chunks + 1;
    start = chunk.end;
  }
  samples_ = std::move(samples);
}

void Rebuild::weighEvidence(Work& work) {
  if (groups_.empty() || options_.schemaIsConfirmed) return keep(work);
  if (!samples_) listSamples(work);
  std::vector<ColumnProfile>& chunks = evidence_.chunks;
  while (chunks.size() < samples_->size()) {
    chunks.push_back(fitter_.fits.profileOf(work, (*samples_)[chunks.size()], chunks.size() % fitter_.columns()));
    work.checkpoint("Comparing with the sibling", chunks.size(), samples_->size());
  }
  std::string objection = inventory_.marksChunks ? "" : evidence_.objectionToOrder();
  if (objection.empty()) objection = evidence_.objectionToTypes();
  if (!objection.empty() && !options_.force) {
    throwDamaged("sibling-differs",
                 "the pages decode as the sibling's columns, but seem to have had another schema: " + objection);
  }
  if (!objection.empty()) {
    out_.keptByForce(objection);
  } else if (inventory_.marksChunks) {
    out_.verified.emplace_back("The metadata that the writer left after each chunk names the sibling's columns.");
  } else if (chunks.size() < 2 * size_t{fitter_.columns()} && !inventory_.endsRowGroup) {
    out_.unverified.emplace_back(
        "There are too few chunks to confirm the number of columns: the file may have had more or fewer.");
  } else if (std::ranges::all_of(evidence_.sibling.profiles, &ColumnProfile::isKnown)) {
    out_.verified.emplace_back(
        "In a sample of the values, no other order or number of columns fits the sibling better.");
  }
  const std::string alike = inventory_.marksChunks ? "" : evidence_.interchangeableColumns();
  out_.unverified.emplace_back("The schema is the sibling's: the pages do not confirm its names or logical types.");
  if (!alike.empty())
    out_.unverified.push_back(format("The values of some columns are too alike to confirm their order: {}.", alike));
  keep(work);
}

void Rebuild::keep(Work& work) {
  const std::vector<FoundPage>& pages = inventory_.pages;
  const uint32_t lastColumn = fitter_.columns() - 1;
  if (even_ && even_->lastIsUncertain) {
    out_.notes.emplace_back(
        "The last pages may be a shorter row group or the beginning of a full one, so they are left out.");
  }
  // A version 1 page may end in the middle of a list, whose rest would be in the page that is lost.
  if (!groups_.empty() && groups_.back().end == pages.size() && !inventory_.endsChunk &&
      (pages.back().header.type == PageType::Data || miscountsVersion2Pages(model_)) &&
      model_.schema().column(lastColumn).maxRepetition > 0) {
    if (fitter_.fits.rowsSpanPages) {
      groups_.pop_back();
      out_.notes.emplace_back("The last row group is left out: its last row may go on in a page that is lost.");
    } else {
      out_.unverified.emplace_back(
          "The last row is taken to be whole, since no other row goes on from one page to the next.");
    }
  }
  uint32_t start = 0;
  for (const Reach& group : groups_) {
    std::vector<KeptChunk> chunks;
    const uint64_t groupStart = pages[start].span.start;
    std::optional<uint32_t> damaged;
    for (uint32_t column = 0; column <= lastColumn; ++column) {
      const uint32_t end = fitter_.chunk(work, start, column, group.rows).end;
      KeptChunk& chunk = chunks.emplace_back();
      chunk.codec = fitter_.fits.codecOf(column);
      for (; start < end; ++start) {
        chunk.extent.add(pages[start].span, pages[start].header);
        chunk.addPage(hasChecksum(pages[start].header, chunk.codec));
        if (pages[start].isDamaged && !damaged) damaged = start;
      }
    }
    if (damaged) {
      Dropped& dropped = out_.dropped.emplace_back(damage_);
      dropped.span = {groupStart, pages[start - 1].span.end};
      if (*damaged != unfit_[0])
        dropped.reason = format("the page at offset {} is damaged", pages[*damaged].span.start);
    } else {
      out_.addRowGroup(group.rows, chunks);
      ++out_.totals.rebuiltGroups;
    }
  }
  if (start == pages.size() && !inventory_.suspicion.empty()) out_.keptByForce(inventory_.suspicion);
  if (!fitter_.fits.zeroFill.empty()) out_.keptByForce(fitter_.fits.zeroFill);
  const Span rest{start == 0 ? std::max(span_.start, kMagicBytes) : pages[start - 1].span.end, span_.end};
  const std::string unfinished = format("a row group is unfinished after {}: ", plural(pages.size() - start, "page"));
  if (!rest.empty() || groups_.empty()) {
    out_.dropped.push_back({.span = rest,
                            .reason = (start < pages.size() ? unfinished : "") + inventory_.ending,
                            .isSuspect = droppedSuspect_});
  }
  stage_ = Stage::Done;
}

}  // namespace underlay::recover
