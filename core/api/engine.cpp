#include "api/engine.hpp"

#include <stdexcept>

#include "api/operations.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

struct Task {
  Task(EngineState& engine, FileId file, std::string request)
      : file(file), request(std::move(request)), work(engine.bytes, engine.budgets) {}

  FileId file;
  std::string request;
  Json params;
  std::optional<FileUse> use;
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
Json rangesToFetch(const ByteCache& cache, Missing missing) {
  std::vector<MissingRange>& ranges = missing.ranges;
  if (!missing.connections) {
    std::ranges::sort(ranges, {}, [](const MissingRange& range) { return std::pair(range.file, range.span); });
    std::vector<MissingRange> joined;
    for (MissingRange& range : ranges) {
      if (joined.empty() || joined.back().file != range.file || !joined.back().span.coalesce(range.span))
        joined.push_back(std::move(range));
    }
    ranges = std::move(joined);
  }
  Json listed = Json::array();
  for (const MissingRange& range : ranges) {
    for (const Span part : cache.missingFrom(range.file, range.span)) {
      listed.push_back(object({{"file", range.file},
                               {"start", part.start},
                               {"end", part.end},
                               {"phase", nameOf(range.phase)},
                               {"why", range.why}}));
    }
  }
  return listed;
}

Json failure(const Fault& fault) { return object({{"status", "failed"}, {"fault", fault}}); }

Json run(EngineState& engine, Task& task) {
  Work& work = task.work;
  try {
    if (task.use) task.use->require();
    if (!task.job) {
      if (task.params.is_null()) task.params = Json::parse(task.request, nullptr, false);
      task.job =
          operationNamed(task.params.at("op").get<std::string>()).begin(work, *engine.file(task.file), task.params);
      task.use.emplace(engine, task.file);
    }
    return object({{"status", "done"}, {"result", task.job(work)}});
  } catch (Missing& missing) {
    const Json cost = work.cost ? object({{"what", work.cost->what}, {"bytes", work.cost->bytes}}) : Json();
    const Json connections = missing.connections;
    return object({{"status", "need"},
                   {"ranges", rangesToFetch(engine.bytes, std::move(missing))},
                   {"connections", connections},
                   {"cost", cost}});
  } catch (const Pause&) {
    const Json progress =
        object({{"what", work.progress.what}, {"done", work.progress.done}, {"total", work.progress.total}});
    return object({{"status", "progress"}, {"progress", progress}});
  } catch (const Fault& fault) {
    return failure(fault);
  } catch (const Json::exception& error) {
    return failure({"malformed-request", error.what()});
  }
}

/// Call it in a catch block, for an exception that no job throws on purpose.
Fault unexpectedFault() {
  const auto outOfMemory = [] { return Fault{"out-of-memory", "this needs more memory than the reader can have"}; };
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return outOfMemory();
  } catch (const std::length_error&) {
    // A string or vector outgrew what 32-bit addresses allow.
    return outOfMemory();
  } catch (const std::exception& error) {
    return {"internal", error.what()};
  } catch (...) {
    return {"internal", "an unknown exception"};
  }
}

/// Adds what every step reports, whatever its status.
std::string finishStep(Json reply, Work& work) {
  reply["faults"] = std::exchange(work.faults, {});
  reply["warnings"] = std::exchange(work.warnings, {});
  return dump(reply);
}

}  // namespace

struct Engine::State : EngineState {
  FileId add(const Source& source) {
    bytes.add(source);
    files[source.id] = std::make_shared<FileState>(*this, source);
    return source.id;
  }

  std::map<int, Task> tasks = {};
  FileId lastFile = kNoFile;
  int lastJob = 0;
  std::string bulk = {};
};

Engine::Engine(Budgets budgets) : state_(new State{{budgets}}) { state_->add({}); }

Engine::~Engine() = default;

FileId Engine::add(uint64_t size, bool remote) { return state_->add({++state_->lastFile, size, remote}); }

void Engine::remove(FileId file) {
  if (file == kNoFile) return;
  state_->files.erase(file);
  state_->bytes.remove(file);
}

int Engine::start(FileId file, const std::string& request) {
  state_->tasks.try_emplace(++state_->lastJob, *state_, file, request);
  return state_->lastJob;
}

std::string Engine::step(int job) {
  // An unknown job fails as an empty request does.
  Task& task = state_->tasks.try_emplace(job, *state_, kNoFile, "").first->second;
  std::string reply;
  bool isOver = true;
  try {
    Json outcome = run(*state_, task);
    const bool goesOn = outcome["status"] == "need" || outcome["status"] == "progress";
    reply = finishStep(std::move(outcome), task.work);
    isOver = !goesOn;
  } catch (...) {
    // The step may have stopped in the middle of a line.
    std::string().swap(task.work.output);
    reply = finishStep(failure(unexpectedFault()), task.work);
  }
  state_->bulk.swap(task.work.output);
  task.work.output.clear();
  if (isOver) cancel(job);
  return reply;
}

void Engine::cancel(int job) { state_->tasks.erase(job); }

Bytes Engine::bulk() const { return asBytes(state_->bulk); }

std::span<uint8_t> Engine::reserve(uint32_t length) {
  try {
    return state_->bytes.reserve(length);
  } catch (const std::bad_alloc&) {
    return {};
  }
}

void Engine::commit(int job, FileId file, uint64_t start) {
  if (!state_->files.contains(file)) return;
  const auto task = state_->tasks.find(job);
  try {
    // The bytes of a cancelled job may still serve another.
    Work cancelled(state_->bytes, state_->budgets);
    Work& work = task == state_->tasks.end() ? cancelled : task->second.work;
    work.spend(state_->bytes.commit(file, start, work.pins));
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the job asks again, and reserve then refuses.
  }
}

}  // namespace underlay
