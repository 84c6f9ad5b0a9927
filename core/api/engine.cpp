#include "api/engine.hpp"

#include <stdexcept>
#include <utility>

#include "api/operation.hpp"
#include "api/translate.hpp"
#include "bytes/utf8.hpp"
#include "text/format.hpp"

namespace underlay {
namespace {

struct Task {
  Task(EngineState& engine, JobRequest asked) : request(std::move(asked)), work(engine.bytes, engine.budgets) {
    work.subjobs.assignment = request.assignment;
    work.subjobs.lookahead = request.lookahead;
  }

  JobRequest request;
  std::optional<FileUse> file;
  std::optional<FileUse> other;
  Work work;
  std::unique_ptr<Job> job;
};

BeginJob operationNamed(std::string_view name) {
  for (const auto find : {findFileOperation, findColumnOperation, findMetaOperation, findPageOperation,
                          findTreeOperation, findRowOperation, findCellOperation, findScanOperation,
                          findPruningOperation, findCheckOperation, findRecoverOperation, findSizeOperation,
                          findAdviceOperation, findDiffOperation, findTableOperation, findRecordingOperation}) {
    if (const BeginJob begin = find(name)) return begin;
  }
  throwMisuse("bad-request", format("there is no operation '{}'", shortened(std::string(name), 60)));
}

/// Leaves out cached bytes. Unless the ranges are a plan's requests, it also coalesces those that touch.
std::vector<protocol::FileRange> rangesToFetch(const ByteCache& cache, Missing& missing) {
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
  std::vector<protocol::FileRange> listed;
  for (const MissingRange& range : ranges) {
    for (const Span part : range.evenIfCached ? std::vector{range.span} : cache.missingFrom(range.file, range.span))
      listed.push_back({range.file, protocol::MissingRange{part, range.phase, range.why}});
  }
  return listed;
}

protocol::Step failure(const Fault& fault) { return {.status = "failed", .fault = translate(fault)}; }

protocol::Step run(EngineState& engine, Task& task) {
  Work& work = task.work;
  const auto progress = [&] { return protocol::Progress{work.progress.what, work.progress.done, work.progress.total}; };
  try {
    if (!task.job) {
      task.job = operationNamed(task.request.op)(task.request.params);
      task.file.emplace(engine, task.request.file);
      if (task.request.other != kNoFile) task.other.emplace(engine, task.request.other);
    }
    task.file->require();
    if (task.other) task.other->require();
    Call call{work, *task.file, task.other ? &*task.other : nullptr};
    std::string result = task.job->run(call);
    return {.status = "done",
            .result = json::Raw{work.isSubjob() ? json::write(work.subjobs.answer) : std::move(result)}};
  } catch (Missing& missing) {
    return {.status = "need", .ranges = rangesToFetch(engine.bytes, missing), .connections = missing.connections};
  } catch (const Wait&) {
    return {.status = "wait", .progress = progress()};
  } catch (const Pause&) {
    return {.status = "progress", .progress = progress()};
  } catch (const Fault& fault) {
    return failure(fault);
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
protocol::Step finishStep(protocol::Step step, Work& work) {
  for (const Fault& fault : std::exchange(work.faults, {})) step.faults.push_back(translate(fault));
  step.warnings = std::exchange(work.warnings, {});
  if (work.cost) step.cost = protocol::Cost{work.cost->what, work.cost->bytes};
  step.drops_subjobs = std::exchange(work.subjobs.dropsAll, false);
  for (Subjob& subjob : std::exchange(work.subjobs.starting, {}))
    step.subjobs.push_back({std::move(subjob.assignment), subjob.weight});
  return step;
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
  CachedBytes lent = {};
};

Engine::Engine(Budgets budgets) : state_(new State{{budgets}}) { state_->add({}); }

Engine::~Engine() = default;

FileId Engine::add(uint64_t size, bool remote) { return state_->add({++state_->lastFile, size, remote}); }

void Engine::remove(FileId file) {
  if (file == kNoFile) return;
  state_->files.erase(file);
  state_->bytes.remove(file);
  state_->lent = {};
}

int Engine::start(const JobRequest& request) {
  state_->tasks.try_emplace(++state_->lastJob, *state_, request);
  return state_->lastJob;
}

protocol::Step Engine::step(int job) {
  // An unknown job fails as an empty request does.
  Task& task = state_->tasks.try_emplace(job, *state_, JobRequest{}).first->second;
  protocol::Step step{};
  try {
    step = finishStep(run(*state_, task), task.work);
  } catch (...) {
    // The step may have stopped in the middle of a line.
    std::string().swap(task.work.output);
    step = finishStep(failure(unexpectedFault()), task.work);
  }
  state_->bulk.swap(task.work.output);
  task.work.output.clear();
  if (step.result || step.fault) cancel(job);
  return step;
}

void Engine::deliver(int job, std::string answer) {
  const auto task = state_->tasks.find(job);
  if (task != state_->tasks.end()) task->second.work.subjobs.delivered = std::move(answer);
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

Bytes Engine::lend(FileId file, Span span) {
  if (!state_->files.contains(file)) return {};
  try {
    Pins pins;
    state_->lent = state_->bytes.find(file, span, pins).value_or(CachedBytes{});
    state_->bytes.noteRead(file, span);
    return state_->lent.bytes;
  } catch (const std::bad_alloc&) {
    return {};
  }
}

}  // namespace underlay
