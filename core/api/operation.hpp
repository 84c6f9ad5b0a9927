#pragma once

#include "api/engine_state.hpp"
#include "json/json.hpp"
#include "protocol/steps.hpp"

namespace underlay {

/// What one step of a job works with.
struct Call {
  Work& work;
  FileUse& file;
  /// Null unless the request names a second file.
  FileUse* other;
};

/// Where a streaming operation puts its JSON Lines.
template <class Line>
struct Lines {
  void add(const Line& line) const {
    json::append(output, line);
    output += '\n';
  }

  std::string& output;
};

class Job {
 public:
  virtual ~Job() = default;
  /// Called until it returns its result as JSON; see job/work.hpp. A Fault that escapes fails the job.
  virtual std::string run(Call& call) = 0;
};

template <class Made>
std::unique_ptr<Job> makeJob(std::string_view params) {
  auto job = std::make_unique<Made>();
  json::readValue(params, &job->params, *json::kTypeOf<decltype(Made::params)>);
  return job;
}

/// A class that is made from (Call&, const Params&), which outlive it, and whose `Result operator()(Call&)` resumes
/// where it stopped. One that streams takes its Lines as well. If making it throws as a job does, it is made again.
template <class Implementation>
struct Resumable {
  template <class Params, class Result, class Line>
  struct ResumableJob final : Job {
    std::string run(Call& call) override {
      if (!state) state.emplace(call, params);
      if constexpr (std::is_same_v<Line, protocol::NoLine>) {
        return json::write<Result>((*state)(call));
      } else {
        return json::write<Result>((*state)(call, Lines<Line>{call.work.output}));
      }
    }

    Params params{};
    std::optional<Implementation> state;
  };

  template <class Params, class Result, class Line>
  static constexpr BeginJob begin = makeJob<ResumableJob<Params, Result, Line>>;
};

/// A function `Result (Call&, const Params&)`, all of whose work is done again after a Missing or a Pause.
template <auto kAnswer>
struct Stateless {
  template <class Params, class Result>
  struct StatelessJob final : Job {
    static_assert(std::is_same_v<decltype(kAnswer), Result (*)(Call&, const Params&)>);
    std::string run(Call& call) override { return json::write(kAnswer(call, params)); }

    Params params{};
  };

  template <class Params, class Result, class Line>
  static constexpr BeginJob begin = makeJob<StatelessJob<Params, Result>>;
};

/// The entry of a table whose member has this name, or null.
template <class Table>
BeginJob findIn(const Table& table, std::string_view name) {
  static constexpr auto kNames = json::keysOf<Table>();
  const auto entries = std::bit_cast<std::array<BeginJob, kNames.size()>>(table);
  const auto found = std::ranges::find(kNames, name);
  return found == kNames.end() ? nullptr : entries[static_cast<size_t>(found - kNames.begin())];
}

BeginJob findFileOperation(std::string_view name);
BeginJob findColumnOperation(std::string_view name);
BeginJob findMetaOperation(std::string_view name);
BeginJob findPageOperation(std::string_view name);
BeginJob findTreeOperation(std::string_view name);
BeginJob findRowOperation(std::string_view name);
BeginJob findCellOperation(std::string_view name);
BeginJob findScanOperation(std::string_view name);
BeginJob findRecordingOperation(std::string_view name);
BeginJob findPruningOperation(std::string_view name);
BeginJob findCheckOperation(std::string_view name);
BeginJob findRecoverOperation(std::string_view name);
BeginJob findSizeOperation(std::string_view name);
BeginJob findAdviceOperation(std::string_view name);
BeginJob findDiffOperation(std::string_view name);
BeginJob findTableOperation(std::string_view name);

}  // namespace underlay
