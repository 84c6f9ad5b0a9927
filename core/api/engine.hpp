#pragma once

#include <memory>
#include <string>

#include "bytes/span.hpp"
#include "job/budgets.hpp"
#include "job/source.hpp"

namespace underlay {

/// The core's one entry point, for any number of files. It never reads and never throws: a step says which bytes it
/// needs, and the host supplies them and steps again. lib/protocol/ describes the JSON.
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

  /// Takes `{"op": name, ...parameters}` and returns the job's id. A bad request fails at its first step.
  /// `file` is kNoFile for an operation that needs none.
  int start(FileId file, const std::string& request);
  /// Runs a job until it is done, has failed, needs bytes or has worked for a while. Returns a Step.
  std::string step(int job);
  void cancel(int job);
  /// The JSON Lines or raw bytes that the latest step produced.
  Bytes bulk() const [[clang::lifetimebound]];

  /// Memory for the host to fill and then commit; empty when there is none to be had.
  std::span<uint8_t> reserve(uint32_t length) [[clang::lifetimebound]];
  void commit(int job, FileId file, uint64_t start);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace underlay
