// Prints the first rows of a Parquet file as JSON Lines, with the C++ core alone: underlay_example FILE

#include <filesystem>
#include <fstream>
#include <iostream>

#include "api/engine.hpp"

namespace {

/// Steps a job to its end. The engine never reads: each step names the bytes that it needs.
void run(underlay::Engine& engine, std::ifstream& file, const underlay::JobRequest& request) {
  const int job = engine.start(request);
  while (true) {
    const underlay::protocol::Step step = engine.step(job);
    if (step.fault) throw std::runtime_error(step.fault->message);
    // This is damage that the job worked around, and it spoils the step's output.
    if (!step.faults.empty()) throw std::runtime_error(step.faults.front().message);
    std::cout << underlay::asText(engine.bulk());
    if (step.result) return;
    for (const auto& [id, range] : step.ranges) {
      const std::span<uint8_t> room = engine.reserve(static_cast<uint32_t>(range.span.size()));
      if (room.size() != range.span.size()) throw std::bad_alloc();
      file.seekg(static_cast<std::streamoff>(range.span.start));
      if (!file.read(reinterpret_cast<char*>(room.data()), std::ssize(room))) throw std::runtime_error("cannot read");
      engine.commit(job, id, range.span.start);
    }
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: underlay_example FILE");
  std::ifstream file(argv[1], std::ios::binary);
  underlay::Engine engine;
  const underlay::FileId id = engine.add(std::filesystem::file_size(argv[1]), /*remote=*/false);
  run(engine, file, {.file = id, .op = "open"});
  run(engine, file, {.file = id, .op = "rows", .params = R"({"limit": 10})"});
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
