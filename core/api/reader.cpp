#include "api/reader.hpp"

#include <stdexcept>

#include "api/operations.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

struct Task {
  std::string request;
  Json params;
  /// Declared before what points into it.
  std::shared_ptr<LoadedFile> file;
  Work work;
  Job job;
};

const Operation& operationNamed(const std::string& name) {
  for (const auto group : kOperationGroups) {
    for (const Operation& operation : group()) {
      if (operation.name == name) return operation;
    }
  }
  throwMisuse("bad-request", format("there is no operation '{}'", name));
}

/// Leaves out cached bytes. Unless the ranges are a plan's requests, it also coalesces those that touch.
Json rangesToFetch(const ByteCache& source, Missing missing) {
  std::vector<MissingRange>& ranges = missing.ranges;
  if (!missing.connections) {
    std::ranges::sort(ranges, {}, &MissingRange::span);
    std::vector<MissingRange> joined;
    for (MissingRange& range : ranges) {
      if (joined.empty() || !joined.back().span.coalesce(range.span)) joined.push_back(std::move(range));
    }
    ranges = std::move(joined);
  }
  Json listed = Json::array();
  for (const MissingRange& range : ranges) {
    for (const Span part : source.missingFrom(range.span)) {
      listed.push_back(
          object({{"start", part.start}, {"end", part.end}, {"phase", nameOf(range.phase)}, {"why", range.why}}));
    }
  }
  return listed;
}

Json failure(const Fault& fault) { return object({{"status", "failed"}, {"fault", fault}}); }

Json run(ReaderState& session, Task& task) {
  Work& work = task.work;
  try {
    if (task.file && task.file != session.current)
      throwMisuse("reopened", "the file was opened again while this was being read");
    if (!task.job) {
      if (task.params.is_null()) task.params = Json::parse(task.request, nullptr, false);
      task.job = operationNamed(task.params.at("op").get<std::string>()).begin(session, task.params);
      task.file = session.current;
    }
    return object({{"status", "done"}, {"result", task.job(work)}});
  } catch (Missing& missing) {
    const Json cost = work.cost ? object({{"what", work.cost->what}, {"bytes", work.cost->bytes}}) : Json();
    const Json connections = missing.connections;
    return object({{"status", "need"},
                   {"ranges", rangesToFetch(session.source, std::move(missing))},
                   {"connections", connections},
                   {"cost", cost}});
  } catch (const Pause&) {
    const Json progress =
        object({{"what", work.progress.what}, {"done", work.progress.done}, {"total", work.progress.total}});
    return object({{"status", "progress"}, {"progress", progress}});
  } catch (const Fault& fault) {
    return failure(fault);
  } catch (const Json::exception& error) {
    return failure({FaultKind::Misuse, "malformed-request", error.what()});
  }
}

/// Call it in a catch block, for an exception that no job throws on purpose.
Fault unexpectedFault() {
  const auto outOfMemory = [] {
    return Fault{FaultKind::Unsupported, "out-of-memory", "this needs more memory than the reader can have"};
  };
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return outOfMemory();
  } catch (const std::length_error&) {
    // A string or vector outgrew what 32-bit addresses allow.
    return outOfMemory();
  } catch (const std::exception& error) {
    return {FaultKind::Internal, "internal", error.what()};
  } catch (...) {
    return {FaultKind::Internal, "internal", "an unknown exception"};
  }
}

/// Adds what every step reports, whatever its status.
std::string finishStep(Json reply, Work& work) {
  reply["faults"] = std::exchange(work.faults, {});
  reply["warnings"] = std::exchange(work.warnings, {});
  return dump(reply);
}

}  // namespace

struct Reader::State {
  ReaderState session;
  std::map<int, Task> tasks = {};
  int lastJob = 0;
  std::string bulk = {};
};

Reader::Reader(uint64_t size, bool remote) : state_(new State{{ByteCache(size, remote)}}) {}

Reader::~Reader() = default;

int Reader::start(const std::string& request) {
  state_->tasks[++state_->lastJob].request = request;
  return state_->lastJob;
}

std::string Reader::step(int job) {
  Task& task = state_->tasks[job];
  state_->session.source.setWork(&task.work);
  std::string reply;
  bool isOver = true;
  try {
    Json outcome = run(state_->session, task);
    const bool goesOn = outcome["status"] == "need" || outcome["status"] == "progress";
    reply = finishStep(std::move(outcome), task.work);
    isOver = !goesOn;
  } catch (...) {
    // The step may have stopped in the middle of a line.
    std::string().swap(task.work.output);
    reply = finishStep(failure(unexpectedFault()), task.work);
  }
  state_->session.source.setWork(nullptr);
  state_->bulk.swap(task.work.output);
  task.work.output.clear();
  if (isOver) cancel(job);
  return reply;
}

void Reader::cancel(int job) { state_->tasks.erase(job); }

Bytes Reader::bulk() const { return asBytes(state_->bulk); }

std::span<uint8_t> Reader::reserve(uint32_t length) {
  try {
    return state_->session.source.reserve(length);
  } catch (const std::bad_alloc&) {
    return {};
  }
}

void Reader::commit(int job, uint64_t start) {
  const auto task = state_->tasks.find(job);
  ByteCache& source = state_->session.source;
  source.setWork(task == state_->tasks.end() ? nullptr : &task->second.work);
  try {
    source.commit(start);
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the job asks again, and reserve then refuses.
  }
  source.setWork(nullptr);
}

}  // namespace underlay
