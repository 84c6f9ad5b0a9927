// Runs operations of the core on a file, without WebAssembly: for benchmarks and profilers.
//
//     underlay_native FILE '{"op": "open"}' '{"op": "check"}' ...
//
// Each operation's bulk output goes to standard output; its last step and its time go to standard error.

#include <chrono>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "api/engine.hpp"
#include "api/json.hpp"

namespace {

using underlay::Json;

Json run(underlay::Engine& engine, underlay::FileId id, std::ifstream& file, const std::string& request) {
  const int job = engine.start(id, request);
  Json faults = Json::array();
  while (true) {
    Json step = Json::parse(engine.step(job));
    std::cout << underlay::asText(engine.bulk());
    faults.insert(faults.end(), step["faults"].begin(), step["faults"].end());
    if (step["status"] == "done" || step["status"] == "failed") {
      step["faults"] = faults;
      return step;
    }
    for (const Json& range : step["ranges"]) {
      const auto start = range["start"].get<std::streamsize>();
      const auto length = range["end"].get<std::streamsize>() - start;
      file.seekg(start).read(reinterpret_cast<char*>(engine.reserve(static_cast<uint32_t>(length)).data()), length);
      engine.commit(job, id, static_cast<uint64_t>(start));
    }
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 3) throw std::invalid_argument("usage: underlay_native FILE REQUEST...");
  underlay::Engine engine;
  const underlay::FileId id = engine.add(std::filesystem::file_size(argv[1]), false);
  std::ifstream file(argv[1], std::ios::binary);
  for (const char* request : std::span(argv + 2, argv + argc)) {
    const auto began = std::chrono::steady_clock::now();
    Json step = run(engine, id, file, request);
    step["milliseconds"] = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count();
    std::cerr << underlay::dump(step) << '\n';
    if (step["status"] == "failed" || !step["faults"].empty()) return 1;
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
