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

ByteCache& filled(ByteCache& source, Bytes bytes) {
  std::ranges::copy(bytes, source.reserve(bytes.size()).begin());
  source.commit(0);
  return source;
}

File& requireModel(File& model) {
  if (model.fault() || model.rowGroups().size() != 1 || model.schema().columns().empty()) {
    throwMisuse("bad-request", "like must be what recovery_model gave");
  }
  return model;
}

/// Empty when these bytes are no footer, or end too early.
std::vector<SchemaElement> schemaIn(const CachedBytes& remnant) try {
  Cursor cursor(thrift::encodedField(remnant.bytes, spec::kFileMetaData["schema"]).value_or(Bytes{}));
  return thrift::readList(cursor, thrift::Wire::Struct, readSchemaElement);
} catch (const Fault&) {
  return {};
}

/// Where the cut has spared the file's own schema, the sibling's must be the same.
void requireSameSchema(const CachedBytes& remnant, const Schema& sibling) {
  const std::vector<SchemaElement> own = schemaIn(remnant);
  if (own.empty()) return;
  const auto describe = [](const SchemaElement& field) {
    const std::string type = field.type ? nameOf(*field.type) : "group";
    const std::string logical = nameOf(field.logical);
    return format("'{}' ({} {}{}{})", utf8(asBytes(field.name)),
                  nameOf(field.repetition.value_or(Repetition::Required)), type, logical.empty() ? "" : " ", logical);
  };
  for (size_t at = 1; at < std::max(own.size(), sibling.nodes().size()); ++at) {
    const std::string ours = at < own.size() ? describe(own[at]) : "no more fields";
    const std::string theirs = at < sibling.nodes().size() ? describe(sibling.nodes()[at]) : "no more fields";
    if (ours == theirs) continue;
    throw Fault{FaultKind::Damaged, "sibling-does-not-fit",
                format("the sibling does not fit: it has {} where what is left of the file's footer has {}",
                       shortened(theirs, 200), shortened(ours, 200))};
  }
}

}  // namespace

Rebuild::Rebuild(const File& file, Bytes sibling, std::optional<uint64_t> rowGroupRows)
    : file_(file),
      modelBytes_(sibling.size(), false),
      model_(filled(modelBytes_, sibling), {}, kTrailerBytes),
      rowGroupRows_(rowGroupRows),
      inventory_(file),
      fitter_(file, requireModel(model_), inventory_) {}

void Rebuild::run() {
  inventory_.run();
  requireSameSchema(std::exchange(inventory_.footerRemnant, {}), model_.schema());
  while (stage_ == Stage::Assign) assign();
  if (stage_ == Stage::ListCandidates) listCandidates();
}

void Rebuild::assign() {
  if (rowGroupRows_) {
    if (!even_) even_.emplace(fitter_, inventory_, *rowGroupRows_);
    if (!even_->run()) {
      even_.reset();
      if (!stopsAtDamage()) stage_ = Stage::ListCandidates;
      return;
    }
    if (even_->doubtsLast)
      out.notes.emplace_back(
          "The last pages may be a shorter row group or the beginning of a full one, so they are left out.");
    return keep(even_->groups);
  }
  if (fitter_.columns() == 1) {
    if (assignSingleColumn()) return keep(single_);
    single_.clear();
  } else {
    if (!any_) any_.emplace(fitter_, inventory_, file_.source());
    any_->run();
    if (any_->unique) return keep(*any_->unique);
    if (any_->ambiguous) {
      stage_ = Stage::ListCandidates;
      return;
    }
    any_.reset();
  }
  if (!stopsAtDamage()) throwMisfit();
}

bool Rebuild::assignSingleColumn() {
  while (true) {
    const uint32_t start = single_.empty() ? 0 : single_.back().end;
    Reach next;
    while ((next = fitter_.longerFirstChunk(start, longest_)).complete()) longest_ = next;
    if (longest_.end == start) return next.end == inventory_.pages.size();
    single_.push_back(longest_);
    longest_.rows = 0;
  }
}

bool Rebuild::stopsAtDamage() {
  const std::optional<PageFits::Misfit>& misfit = fitter_.fits.misfit;
  if (!misfit || misfit->page >= inventory_.pages.size()) return false;
  // Only where pages before it did expand is a failure to expand no sign of another codec.
  const bool codecIsProven = fitter_.fits.hasFitted(misfit->column);
  const std::string& code = misfit->fault.code;
  if (code != "checksum-mismatch" && !(code == "decompression" && codecIsProven)) return false;
  inventory_.stopAt(misfit->page, format("the page at offset {} is damaged: {}",
                                         inventory_.pages[misfit->page].span.start, misfit->fault.message));
  longest_ = {};
  return true;
}

void Rebuild::listCandidates() {
  const uint64_t siblingRows = model_.rowGroups()[0].numRows;
  while (true) {
    if (!even_) {
      const Reach next = fitter_.longerFirstChunk(0, listed_);
      if (!next.complete()) break;
      listed_ = next;
      if (candidates.size() >= kMaxCandidates && next.rows != siblingRows) continue;
      even_.emplace(fitter_, inventory_, next.rows);
    }
    fitter_.effort = 0;
    if (even_->run() && !even_->groups.empty() && even_->groups[0].rows == even_->rows) {
      Candidate& candidate = candidates.emplace_back(even_->rows, even_->groups.size(), 0, even_->rows == siblingRows);
      for (const Reach& group : even_->groups) candidate.rows += group.rows;
    }
    even_.reset();
    file_.source().work().spend(fitter_.effort * ChunkFitter::kEffortOfLook);
    file_.source().work().checkpoint("Trying sizes of row group", listed_.end, inventory_.pages.size());
  }
  stage_ = Stage::Done;
  if (!candidates.empty()) return;
  if (!any_) throwMisfit();
  throw Fault{
      FaultKind::Damaged, "ambiguous-pages",
      "the pages can be assigned to columns in several ways, and in none of them are the row groups of one size"};
}

void Rebuild::throwMisfit() const {
  const std::optional<PageFits::Misfit>& misfit = fitter_.fits.misfit;
  Fault fault{FaultKind::Damaged, "sibling-does-not-fit",
              format("the sibling does not fit: the file's {} cannot be divided into row groups of its {}",
                     plural(inventory_.pages.size(), "page"), plural(fitter_.columns(), "column"))};
  if (misfit && misfit->page < inventory_.pages.size()) {
    const SchemaNode& column = model_.schema().column(misfit->column);
    fault.span = inventory_.pages[misfit->page].span;
    fault.message += format("; the page at offset {} cannot be of column {} ({}, {}): {}", fault.span->start,
                            shortened(column.dottedName(), 100), typeName(column),
                            nameOf(fitter_.fits.codecOf(misfit->column)), misfit->fault.message);
  }
  throw fault;
}

void Rebuild::keep(Assignment groups) {
  const std::vector<FoundPage>& pages = inventory_.pages;
  const uint32_t lastColumn = fitter_.columns() - 1;
  // A version 1 page may end in the middle of a list, whose rest would be in the page that is lost.
  if (!groups.empty() && groups.back().end == pages.size() && !inventory_.endsChunk &&
      (pages.back().header.type == PageType::Data || miscountsVersion2Pages(model_)) &&
      model_.schema().column(lastColumn).maxRepetition > 0) {
    if (fitter_.fits.rowsSpanPages) groups.pop_back();
    out.notes.emplace_back(
        fitter_.fits.rowsSpanPages
            ? "The last row group is left out: its last row may go on in a page that is lost."
            : "The last row is taken to be whole, since no other row goes on from one page to the next.");
  }
  uint32_t start = 0;
  for (const Reach& group : groups) {
    std::vector<KeptChunk> chunks;
    for (uint32_t column = 0; column <= lastColumn; ++column) {
      const uint32_t end = fitter_.chunk(start, column, group.rows).end;
      chunks.push_back({.codec = fitter_.fits.codecOf(column)});
      for (; start < end; ++start) chunks.back().extent.add(pages[start].span, pages[start].header);
    }
    out.addRowGroup(group.rows, chunks);
  }
  const Span rest{start == 0 ? kMagicBytes : pages[start - 1].span.end, file_.source().size()};
  const std::string unfinished = format("a row group is unfinished after {}: ", plural(pages.size() - start, "page"));
  if (!rest.empty() || groups.empty())
    out.dropped.push_back({rest, (start < pages.size() ? unfinished : "") + inventory_.ending});
  out.notes.emplace_back("The new footer has no statistics, page index or Bloom filters.");
  stage_ = Stage::Done;
}

std::vector<KeyValue> Rebuild::keyValues() const {
  std::vector<KeyValue> kept;
  for (const KeyValue& entry : model_.footer().keyValues) {
    const std::string key = lowercase(entry.key);
    if (key.contains("schema") || key == "pandas" || key.starts_with("org.apache.spark.")) kept.push_back(entry);
  }
  return kept;
}

}  // namespace underlay::recover
