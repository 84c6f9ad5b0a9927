#include "analysis/advise/adviser.hpp"
#include "api/operation.hpp"
#include "api/scan_params.hpp"
#include "api/sizes.hpp"
#include "api/translate.hpp"
#include "protocol/advise.hpp"

namespace underlay {
namespace {

std::vector<std::string> namesOf(const File& file, const advise::Columns& columns) {
  std::vector<std::string> names;
  for (const uint32_t column : columns) names.push_back(file.schema().column(column).dottedName());
  return names;
}

protocol::Advice adviceLine(const File& file, const advise::Advice& advice) {
  const auto remedyOf = [](const advise::Remedy& remedy) {
    return protocol::WriterRemedy{unlessEmpty(remedy.option), unlessEmpty(remedy.note)};
  };
  protocol::Advice line{.code = std::string(advice.code),
                        .message = advice.message,
                        .columns = namesOf(file, advice.columns),
                        .title = std::string(advice.title),
                        .model = unlessEmpty(advice.model),
                        .writers = {.pyarrow = remedyOf(advice.remedies.pyarrow),
                                    .duckdb = remedyOf(advice.remedies.duckdb),
                                    .polars = remedyOf(advice.remedies.polars),
                                    .spark = remedyOf(advice.remedies.spark)}};
  if (!line.columns.empty()) line.column = line.columns[0];
  for (const advise::Evidence& fact : advice.evidence) line.evidence.push_back({fact.text, fact.path});
  for (const advise::Estimate& estimate : advice.estimates)
    line.estimates.push_back({estimate.measure, estimate.before, estimate.after});
  return line;
}

class AdviseJob {
 public:
  AdviseJob(Call& call, const protocol::QueryParams& params)
      : adviser_(call.file.readable().file, queryOf(call.file.readable().file.schema(), params)) {}

  protocol::AdviceSummary operator()(Call& call, Lines<protocol::Advice> lines) {
    LoadedFile& open = call.file.opened();
    for (const advise::Advice& advice : adviser_.advise(call.work, totalsOf(call.work, open)))
      lines.add(adviceLine(open.file, advice));
    return {namesOf(open.file, adviser_.unseen())};
  }

 private:
  advise::Adviser adviser_;
};

}  // namespace

BeginJob findAdviceOperation(std::string_view name) {
  static constexpr protocol::AdviceOperations kTable{
      .advise = Resumable<AdviseJob>(),
  };
  return findIn(kTable, name);
}

}  // namespace underlay
