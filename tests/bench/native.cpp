// Runs operations of the core on a file, without WebAssembly: for benchmarks and profilers.
//
//     underlay_native FILE open '{}' check '{"repeats": 5}' ...
//
// Each operation's bulk output goes to standard output; its name and milliseconds go to standard error.

#include <chrono>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "api/engine.hpp"
#include "json/json.hpp"

namespace {

void run(underlay::Engine& engine, std::ifstream& file, const underlay::JobRequest& request) {
  const int job = engine.start(request);
  while (true) {
    const underlay::protocol::Step step = engine.step(job);
    std::cout << underlay::asText(engine.bulk());
    if (step.fault || !step.faults.empty()) throw std::runtime_error(underlay::json::write(step));
    if (step.result) return;
    for (const auto& [id, range] : step.ranges) {
      const std::span<uint8_t> room = engine.reserve(static_cast<uint32_t>(range.span.size()));
      file.seekg(static_cast<std::streamoff>(range.span.start))
          .read(reinterpret_cast<char*>(room.data()), std::ssize(room));
      engine.commit(job, id, range.span.start);
    }
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 4 || argc % 2 != 0) throw std::invalid_argument("usage: underlay_native FILE OPERATION PARAMETERS...");
  underlay::Engine engine;
  const underlay::FileId id = engine.add(std::filesystem::file_size(argv[1]), false);
  std::ifstream file(argv[1], std::ios::binary);
  for (int at = 2; at < argc; at += 2) {
    const auto began = std::chrono::steady_clock::now();
    run(engine, file, {.file = id, .op = argv[at], .params = argv[at + 1]});
    const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - began;
    std::cerr << argv[at] << ' ' << took.count() << '\n';
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
