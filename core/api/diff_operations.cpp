#include "analysis/diff/page_trials.hpp"
#include "api/operation.hpp"
#include "api/sizes.hpp"
#include "api/translate.hpp"
#include "protocol/diff.hpp"
#include "trial/host.hpp"

namespace underlay {
namespace {

protocol::Sides sidesOf(uint64_t a, uint64_t b) { return {a, b, static_cast<int64_t>(b - a)}; }

protocol::Pairing lineOf(const Pairing& pairing) {
  return {.code = std::string(pairing.code),
          .message = pairing.message(),
          .column = pairing.column,
          .label = std::string(pairing.label),
          .a = pairing.a,
          .b = pairing.b};
}

protocol::SizeChange lineOf(const SizeChange& change) {
  protocol::SizeChange line{.message = change.message(),
                            .column = change.column,
                            .column_index = change.index,
                            .sides = sidesOf(change.a, change.b),
                            .cause = unlessEmpty(change.cause.text)};
  if (line.cause) line.cause_percent = change.cause.percent;
  for (const PartChange& part : change.parts)
    line.parts.push_back({part.part, labelOf(part.part), sidesOf(part.a, part.b)});
  return line;
}

class DiffJob {
 public:
  DiffJob(Call& call, const protocol::DiffParams& params) : params_(params) {
    if (call.other == nullptr) throwMisuse("bad-request", "diff takes a second file");
  }

  protocol::Nothing operator()(Call& call, Lines<protocol::Difference> lines) {
    const Differences& found = differences(call);
    const bool isFirst = !std::exchange(hasBegunListing_, true);
    const uint64_t a = call.file.source().size;
    const uint64_t b = call.other->source().size;
    if (isFirst && a != b && !params_.schema_only)
      lines.add(protocol::FileSizeChange{.message = "the whole file: " + sizeDifference(a, b), .sides = sidesOf(a, b)});
    size_t before = 0;
    const auto list = [&](const auto& items, auto differs) {
      while (next_ < before + items.size()) {
        if (const auto& item = items[next_++ - before]; differs(item)) lines.add(lineOf(item));
        call.work.checkpoint("Listing differences", 0, 0);
      }
      before += items.size();
    };
    for (const auto* pairings : {&found.schema, &found.file, &found.storage})
      list(*pairings, [](const Pairing& pairing) { return pairing.a != pairing.b; });
    list(found.sizes, [](const SizeChange&) { return true; });
    return {};
  }

  protocol::Comparison operator()(Call& call) {
    const Differences& found = differences(call);
    protocol::Comparison table{.size = sidesOf(call.file.source().size, call.other->source().size)};
    for (const Pairing& pairing : found.file) table.file.push_back(lineOf(pairing));
    for (const Pairing& pairing : found.schema) table.schema.push_back(lineOf(pairing));
    for (const Pairing& pairing : found.storage) table.storage.push_back(lineOf(pairing));
    for (const SizeChange& change : found.sizes) table.sizes.push_back(lineOf(change));
    return table;
  }

 private:
  Profile profileFor(Work& work, LoadedFile& open) const {
    const FooterTotals& totals = totalsOf(work, open);
    const PageSplit* split = params_.schema_only ? nullptr : pageSplitFor(work, open, params_.measure);
    return profileOf(open.file, totals, split != nullptr ? split->sizes() : totals.sizes(), split != nullptr);
  }

  /// They read pages, which a remote file gives only if it is being read whole anyway.
  bool allowsTrials(const Profile& profile) const {
    const bool isFooterOnly = params_.measure.depth && params_.measure.depth->text() == "footer";
    return trial::host.compress != nullptr && !isFooterOnly && (profile.split || !profile.file->source().remote);
  }

  const Differences& differences(Call& call) [[clang::lifetimebound]] {
    if (!profile_) {
      profile_ = profileFor(call.work, call.file.readable());
      call.work.cost.reset();
    }
    if (!other_) other_ = profileFor(call.work, call.other->readable());
    if (!differences_) {
      differences_ = compare(*profile_, *other_);
      if (params_.schema_only) {
        differences_ = Differences{.schema = std::move(differences_->schema)};
      } else if (allowsTrials(*profile_) && allowsTrials(*other_)) {
        trials_.emplace(*profile_, *other_, differences_->sizes);
      }
    }
    if (trials_) trials_->complete(call.work);
    return *differences_;
  }

  const protocol::DiffParams& params_;
  std::optional<Profile> profile_;
  std::optional<Profile> other_;
  std::optional<Differences> differences_;
  std::optional<trial::PageTrials> trials_;
  bool hasBegunListing_ = false;
  size_t next_ = 0;
};

}  // namespace

BeginJob findDiffOperation(std::string_view name) {
  static constexpr protocol::DiffOperations kTable{
      .diff = Resumable<DiffJob>(),
      .diff_table = Resumable<DiffJob>(),
  };
  return findIn(kTable, name);
}

}  // namespace underlay
