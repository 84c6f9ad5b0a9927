#include "support/host.hpp"

#include <fstream>
#include <sstream>

namespace underlay::testing {

std::vector<uint8_t> readFile(const std::filesystem::path& path) {
  std::vector<uint8_t> bytes(std::filesystem::file_size(path));
  std::ifstream(path, std::ios::binary)
      .read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
  return bytes;
}

std::vector<uint8_t> readFixture(const std::string& name) {
  return readFile(std::filesystem::path(UNDERLAY_FIXTURES) / name);
}

std::vector<Json> Outcome::lines() const {
  std::vector<Json> parsed;
  std::istringstream stream(bulk);
  for (std::string line; std::getline(stream, line);) parsed.push_back(Json::parse(line));
  return parsed;
}

Host::Host(std::vector<uint8_t> bytes, bool remote) : remote_(remote), file_(add(std::move(bytes))) {}

FileId Host::add(std::vector<uint8_t> bytes) {
  const FileId file = engine_.add(bytes.size(), remote_);
  files_[file] = std::move(bytes);
  return file;
}

FileId Host::openOther(std::vector<uint8_t> bytes) {
  const FileId file = add(std::move(bytes));
  run(file, "open", Json::object());
  return file;
}

Outcome Host::run(const std::string& op, Json params) { return run(file_, op, std::move(params)); }

Outcome Host::run(FileId file, const std::string& op, Json params) {
  constexpr int kMaxSteps = 200'000;
  // The second file is part of the request, and not of its parameters.
  const FileId other = params.value("other", kNoFile);
  params.erase("other");
  const int job = engine_.start({.file = file, .other = other, .op = op, .params = dump(params)});
  Outcome outcome;
  for (int steps = 0; steps < kMaxSteps; ++steps) {
    Json step = asJson(engine_.step(job));
    outcome.bulk += asText(engine_.bulk());
    for (const Json& fault : step["faults"]) outcome.faults.push_back(fault);
    for (const Json& warning : step["warnings"]) outcome.warnings.push_back(warning);
    if (step["status"] == "done" || step["status"] == "failed") {
      outcome.result = step["result"];
      outcome.failure = step["fault"];
      return outcome;
    }
    if (step["status"] == "need" && step["ranges"].empty())
      throw std::runtime_error(op + " needs bytes but names none");
    for (const Json& range : step["ranges"]) {
      const std::vector<uint8_t>& bytes = files_.at(range["file"]);
      const Span span{range["start"], range["end"]};
      if (span.empty() || span.end > bytes.size()) throw std::runtime_error(op + " asks for " + dump(range));
      reads.push_back(span);
      std::memcpy(engine_.reserve(static_cast<uint32_t>(span.size())).data(), &bytes[span.start], span.size());
      engine_.commit(job, range["file"], span.start);
    }
  }
  throw std::runtime_error(op + " does not finish");
}

Json Host::call(const std::string& op, Json params) {
  const Outcome outcome = run(op, std::move(params));
  if (!outcome.failure.is_null()) throw std::runtime_error(op + " failed: " + dump(outcome.failure));
  return outcome.result;
}

uint64_t Host::bytesRead() const {
  uint64_t total = 0;
  for (const Span read : reads) total += read.size();
  return total;
}

}  // namespace underlay::testing
