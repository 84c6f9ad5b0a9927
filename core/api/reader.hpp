#pragma once

#include <memory>
#include <string>

#include "bytes/span.hpp"

namespace underlay {

/// The core's one entry point, for one file. It never reads and never throws: a step says which bytes it needs, and the
/// host supplies them and steps again. lib/protocol/ describes the JSON.
class Reader {
 public:
  /// `remote` makes it prefer fewer, larger requests, and keep more of what it has fetched.
  Reader(uint64_t size, bool remote);
  ~Reader();
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  /// Takes `{"op": name, ...parameters}` and returns the job's id. A bad request fails at its first step.
  int start(const std::string& request);
  /// Runs a job until it is done, has failed, needs bytes or has worked for a while. Returns a Step.
  std::string step(int job);
  void cancel(int job);
  /// The JSON Lines or raw bytes that the latest step produced.
  Bytes bulk() const [[clang::lifetimebound]];

  /// Memory for the host to fill and then commit; empty when there is none to be had.
  std::span<uint8_t> reserve(uint32_t length) [[clang::lifetimebound]];
  void commit(int job, uint64_t start);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace underlay
