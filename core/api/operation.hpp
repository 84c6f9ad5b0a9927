#pragma once

#include "api/engine_state.hpp"
#include "api/json.hpp"

// lib/protocol/ gives the parameters and result of every operation.
namespace underlay {

/// Called until it returns its result; see job/work.hpp. A Fault that escapes fails it.
using Job = std::function<Json(Work&)>;

struct Operation {
  std::string_view name;
  /// It may throw as a job does, and is then called again. `params` outlives the job.
  Job (*begin)(Work& work, FileState& session, const Json& params);
};

/// For an operation that keeps nothing between calls: all its work is done again after a Missing or a Pause.
template <Json (*kAnswer)(Work&, FileState&, const Json&)>
Job stateless(Work& /*work*/, FileState& session, const Json& params) {
  return [&](Work& work) { return kAnswer(work, session, params); };
}

/// For a class made from (Work&, FileState&, const Json& params), whose `Json operator()(Work&)` resumes where it
/// stopped.
template <class Resumable>
Job resumable(Work& work, FileState& session, const Json& params) {
  return [state = std::make_shared<Resumable>(work, session, params)](Work& work) { return (*state)(work); };
}

}  // namespace underlay
