#pragma once

#include "api/json.hpp"
#include "api/reader_state.hpp"

// lib/protocol/ gives the parameters and result of every operation.
namespace underlay {

/// Called until it returns its result; see job/work.hpp. A Fault that escapes fails it.
using Job = std::function<Json(Work&)>;

struct Operation {
  std::string_view name;
  /// It may throw as a job does, and is then called again. `params` outlives the job.
  Job (*begin)(ReaderState& session, const Json& params);
};

/// For an operation that keeps nothing between calls: all its work is done again after a Missing or a Pause.
template <Json (*kAnswer)(ReaderState&, const Json&)>
Job stateless(ReaderState& session, const Json& params) {
  return [&](Work& /*work*/) { return kAnswer(session, params); };
}

/// For a class made from (ReaderState&, const Json& params), whose `Json operator()(Work&)` resumes where it stopped.
template <class Resumable>
Job resumable(ReaderState& session, const Json& params) {
  return [state = std::make_shared<Resumable>(session, params)](Work& work) { return (*state)(work); };
}

}  // namespace underlay
