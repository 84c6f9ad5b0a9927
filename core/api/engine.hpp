#pragma once

#include <memory>

#include "job/budgets.hpp"
#include "job/source.hpp"
#include "protocol/steps.hpp"

namespace underlay {

struct JobRequest {
  FileId file = kNoFile;
  /// The second file of "diff" and "recover".
  FileId other = kNoFile;
  /// protocol/ lists the operations, and the JSON that each takes and gives.
  std::string op;
  std::string params = "{}";
  /// Set to run a subjob: the rest is then as for the job that it belongs to.
  std::string assignment = {};
  /// How many subjobs the host will have under way at once. With 0, the job does all its work itself.
  uint32_t lookahead = 0;
};

/// The core's one entry point, for any number of files. It never reads and never throws: a step says which bytes it
/// needs, and the host supplies them and steps again.
class Engine {
 public:
  explicit Engine(Budgets budgets = {});
  ~Engine();
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  /// Reads nothing: the file's first job is "open".
  FileId add(uint64_t size, bool remote);
  /// Drops all that is kept of the file. The jobs that use it fail at their next step.
  void remove(FileId file);

  /// Returns the job's id. A bad request fails at its first step.
  int start(const JobRequest& request);
  /// Runs a job until it is done, has failed, needs something or has worked for a while.
  protocol::Step step(int job);
  /// Hands a waiting job the answer of its oldest subjob.
  void deliver(int job, std::string answer);
  void cancel(int job);
  /// The JSON Lines or raw bytes that the latest step produced.
  Bytes bulk() const [[clang::lifetimebound]];

  /// Memory for the host to fill and then commit; empty when there is none to be had.
  std::span<uint8_t> reserve(uint32_t length) [[clang::lifetimebound]];
  void commit(int job, FileId file, uint64_t start);
  /// Cached bytes for a worker. If some are missing it is empty, and counts them as read, as the host now will.
  Bytes lend(FileId file, Span span) [[clang::lifetimebound]];

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace underlay
