// Puts into words what the plan changes in how values are stored.

#include "analysis/advise/decision.hpp"
#include "analysis/advise/remedies.hpp"
#include "text/format.hpp"

namespace underlay::advise {
namespace {

enum class Change : uint8_t { Codec, Level, LargerDictionary, AddDictionary, DropDictionary, OtherEncoding, None };

struct Wording {
  const char* code;
  const char* title;
  /// The rest of a sentence that begins with the columns' names.
  const char* finding;
};

constexpr Wording kWordings[] = {
    {"better-codec", "Zstandard would be smaller", "sampled pages came out smaller under Zstandard"},
    {"better-codec-level", "Another level of Zstandard would be smaller",
     "sampled pages came out smaller at another level"},
    {"dictionary-overflow", "A dictionary overflowed",
     "the dictionary reached the writer's limit, and sampled pages came out smaller when it had room for every value"},
    {"no-dictionary", "Repeating values have no dictionary", "sampled pages came out smaller with a dictionary"},
    {"useless-dictionary", "A dictionary does not pay", "sampled pages came out smaller without their dictionary"},
    {"unsuited-encoding", "Another encoding would be smaller", "sampled pages came out smaller in another encoding"},
};

Change changeOfEncoding(const trial::ColumnTrial& trial, const ColumnChoice& from, const ColumnChoice& to) {
  if (from.encoding == to.encoding) return from.fallsBack && !to.fallsBack ? Change::LargerDictionary : Change::None;
  if (usesDictionary(to.encoding)) return Change::AddDictionary;
  const double present = outcomeOf(trial, from)->bytes[to.compression];
  const double savedByPlain = present - trial.outcomes[0].bytes[to.compression];
  const bool isMostlyThat =
      to.encoding == Encoding::Plain || 2 * savedByPlain > present - to.outcome->bytes[to.compression];
  return usesDictionary(from.encoding) && isMostlyThat ? Change::DropDictionary : Change::OtherEncoding;
}

/// What one change does to one column.
struct Step {
  Change change;
  uint32_t column;
  double before;
  double after;
  std::string from;
  std::string to;
};

std::string compressionName(trial::Compression compression) {
  const std::string name = nameOf(trial::codecOf(compression));
  return trial::codecOf(compression) == Codec::Zstd ? format("{} level {}", name, trial::levelOf(compression)) : name;
}

std::string encodingName(const ColumnChoice& choice) {
  return nameOf(choice.encoding) + (choice.fallsBack ? " then PLAIN" : "");
}

/// The codec is changed first, and then the encoding, so that the steps' savings add up.
std::vector<Step> stepsOf(const Review& review, const Study& study, const Rewrite& rewrite) {
  std::vector<Step> steps;
  const Arrangement& arrangement = *rewrite.arrangement;
  const bool isPresentLayout = &arrangement == study.arrangements().data() && !review.wishes.groupRows;
  for (uint32_t column = 0; column < rewrite.columns.size(); ++column) {
    const ColumnChoice& to = rewrite.columns[column];
    if (to.outcome == nullptr) continue;
    const ColumnChoice from = presentChoice(review, column);
    const trial::ByCompression& asItIs = outcomeOf(arrangement.columns[column], from)->bytes;
    const Change change = changeOfEncoding(arrangement.columns[column], from, to);
    const double before = isPresentLayout ? real(review.column(column).stored) : asItIs[from.compression];
    double between = before;
    if (to.compression != from.compression && trial::codecOf(to.compression) == Codec::Zstd) {
      between = change == Change::None ? to.bytes : before * asItIs[to.compression] / asItIs[from.compression];
      const bool wasZstd = trial::codecOf(from.compression) == Codec::Zstd;
      steps.push_back({wasZstd ? Change::Level : Change::Codec, column, before, between,
                       nameOf(trial::codecOf(from.compression)), compressionName(to.compression)});
    }
    if (change != Change::None)
      steps.push_back({change, column, between, to.bytes, encodingName(from), encodingName(to)});
  }
  std::erase_if(steps, [](const Step& step) { return step.after >= step.before; });
  return steps;
}

/// The size that the plan's codec and encodings would give in the present order and row groups.
uint64_t sizeByStorageAlone(const Review& review, const Study& study, const Rewrite& rewrite) {
  double size = real(review.size());
  for (uint32_t column = 0; column < rewrite.columns.size(); ++column) {
    const trial::ColumnTrial& trial = study.arrangements()[0].columns[column];
    if (trial.outcomes.empty()) continue;
    const ColumnChoice from = presentChoice(review, column);
    const double stored = real(review.column(column).stored);
    const double tried = outcomeOf(trial, rewrite.columns[column])->bytes[rewrite.columns[column].compression];
    // Where the trials were of other row groups, only their ratio applies.
    size +=
        (review.wishes.groupRows ? stored * tried / outcomeOf(trial, from)->bytes[from.compression] : tried) - stored;
  }
  return rounded(size);
}

}  // namespace

void adviseOnStorage(Review& review, const Study& study, const Decision& decision) {
  const Rewrite& rewrite = decision.chosen.rewrite;
  const auto isCompressed = [&](uint32_t column) {
    return rewrite.columns[column].compression != trial::Compression::None;
  };
  if (!decision.changesStorage) return;
  if (std::ranges::any_of(review.wishes.uncompressed, isCompressed)) review.withdraw("useless-compression");
  // pyarrow takes each argument once, so all the items that set one give the same option, and its estimate.
  const Remedies together = remedies::storage(review, rewrite, study.writer().name);
  const auto useless = std::ranges::find(review.advice, "useless-compression", &Advice::code);
  if (useless != review.advice.end()) useless->remedies.pyarrow = together.pyarrow;
  const std::vector<Step> all = stepsOf(review, study, rewrite);
  for (size_t kind = 0; kind < std::size(kWordings); ++kind) {
    std::vector<const Step*> steps;
    double saving = 0;
    for (const Step& step : all) {
      if (step.change != static_cast<Change>(kind)) continue;
      saving += step.before - step.after;
      const auto savesLess = [&](const Step* other) { return other->before - other->after < step.before - step.after; };
      steps.insert(std::ranges::find_if(steps, savesLess), &step);
    }
    if (steps.empty()) continue;
    Columns columns;
    for (const Step* step : steps) columns.push_back(step->column);
    const Wording& wording = kWordings[kind];
    Advice& advice = review.add(
        wording.code, wording.title,
        format("In {}, {}. {} saves {}.{}", review.namesOf(columns), wording.finding,
               rewrite.arrangement == study.arrangements().data() ? "That" : "In the plan's order and row groups, that",
               byteSize(rounded(saving)),
               steps.size() < all.size() ? " The estimate is for all changes of codec and encoding together." : ""),
        review.share(rounded(saving)));
    for (const Step* step : std::span(steps).first(std::min(steps.size(), kMaxEvidence))) {
      advice.evidence.push_back(
          {format("{}: {} as {}, {} as {}", review.nameOf(step->column), byteSize(rounded(step->before)), step->from,
                  byteSize(rounded(step->after)), step->to),
           review.metadataField(step->column, "total_compressed_size")});
    }
    advice.estimates.push_back(
        {Estimate::Measure::FileBytes, review.size(), sizeByStorageAlone(review, study, rewrite)});
    advice.remedies = together;
    advice.columns = std::move(columns);
  }
}

}  // namespace underlay::advise
