#include "support/host.hpp"

#include <deque>
#include <fstream>
#include <sstream>

#include "compressors.hpp"
#include "support/same_answer.hpp"
#include "trial/host.hpp"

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

Driver::Driver(Manner manner)
    : isHostile_(manner == Manner::Hostile),
      engine_(
          isHostile_
              ? Budgets{.cachedBytes = 0, .cachedLocalBytes = 0, .decodedBytes = 0, .stepEffort = 0, .subjobWeight = 1}
              : Budgets{}) {
  // No clock, so that an answer is the same every time.
  trial::host = {.compress = compressPage};
}

FileId Driver::add(Bytes bytes, bool remote) {
  const FileId file = engine_.add(bytes.size(), remote);
  files_[file].bytes = bytes;
  return file;
}

Outcome Driver::run(FileId file, const std::string& op, Json params) {
  if (isHostile_ && op == "open") params["tail"] = 8;
  // The second file is part of the request, and not of its parameters.
  const FileId other = params.value("other", kNoFile);
  params.erase("other");
  Outcome outcome;
  finish({.file = file, .other = other, .op = op, .params = dump(params), .lookahead = lookahead}, outcome);
  // Neighbouring subjobs meet the same damaged page, and it is for the host to tell of it once.
  if (lookahead > 0) outcome.faults.erase(std::ranges::unique(outcome.faults).begin(), outcome.faults.end());
  return outcome;
}

void Driver::finish(JobRequest request, Outcome& outcome) {
  constexpr int kMaxSteps = 200'000;
  const int job = engine_.start(request);
  std::deque<std::string> assignments;
  for (int steps = 0; steps < kMaxSteps; ++steps) {
    const protocol::Step step = engine_.step(job);
    outcome.bulk += asText(engine_.bulk());
    // The engine evicts when it makes room, as it might for another job at any time.
    if (isHostile_) engine_.reserve(0);
    for (const protocol::Fault& fault : step.faults) outcome.faults.push_back(asJson(fault));
    std::ranges::copy(step.warnings, std::back_inserter(outcome.warnings));
    if (step.result) outcome.result = asJson(*step.result);
    if (step.fault) outcome.failure = asJson(*step.fault);
    if (step.result || step.fault) return;
    if (step.drops_subjobs) assignments.clear();
    for (const protocol::Subjob& subjob : step.subjobs) assignments.push_back(subjob.assignment);
    if (asJson(step.status) == "wait") {
      request.assignment = assignments.at(0);
      assignments.pop_front();
      ++subjobs;
      finish(request, outcome);
      if (!outcome.failure.is_null()) return engine_.cancel(job);
      engine_.deliver(job, std::exchange(outcome.result, Json()).get<std::string>());
    } else if (step.progress) {
      pauses.insert(step.progress->what);
    } else {
      std::vector<Range> ranges;
      for (const protocol::FileRange& range : step.ranges) ranges.push_back({range.file, range.range.span});
      supply(job, std::move(ranges));
    }
  }
  throw std::runtime_error(request.op + " " + request.params + " does not finish");
}

void Driver::supply(int job, std::vector<Range> ranges) {
  if (ranges.empty()) throw std::runtime_error("a job needs bytes but names none");
  for (const auto& [file, span] : ranges) {
    if (span.empty() || span.end > files_.at(file).bytes.size())
      throw std::runtime_error("a job asks for " + json::write(span));
  }
  if (isHostile_) shorten(ranges);
  for (const auto& [file, span] : ranges) {
    Served& served = files_.at(file);
    reads.push_back(span);
    if (served.delivered.covers(span)) ++evictedRanges;
    served.delivered.add(span);
    std::memcpy(engine_.reserve(static_cast<uint32_t>(span.size())).data(), &served.bytes[span.start], span.size());
    engine_.commit(job, file, span.start);
  }
}

/// At least one byte is left, since a host that delivers nothing cannot expect an answer.
void Driver::shorten(std::vector<Range>& ranges) {
  std::ranges::shuffle(ranges, random_);
  ranges.resize(1 + random_() % ranges.size());
  for (auto& [file, span] : ranges) {
    if (span.size() == 1 || random_() % 2 == 0) continue;
    const uint64_t cut = span.start + 1 + random_() % (span.size() - 1);
    span = random_() % 2 == 0 ? Span{span.start, cut} : Span{cut, span.end};
    ++shortRanges;
  }
}

Host::Host(std::vector<uint8_t> bytes, bool remote) : remote_(remote), file_(add(std::move(bytes))) {}

FileId Host::add(std::vector<uint8_t> bytes) {
  files_.push_back(std::move(bytes));
  // Both engines count their files alike, so one id serves for both.
  hostile_.add(files_.back(), remote_);
  return plain_.add(files_.back(), remote_);
}

FileId Host::openOther(std::vector<uint8_t> bytes) {
  const FileId file = add(std::move(bytes));
  run(file, "open", Json::object());
  return file;
}

Outcome Host::run(const std::string& op, const Json& params) { return run(file_, op, params); }

Outcome Host::run(FileId file, const std::string& op, const Json& params) {
  Outcome outcome = plain_.run(file, op, params);
  if (runsHostile) requireSameAnswer(op, params, remote_, outcome, hostile_.run(file, op, params));
  return outcome;
}

Json Host::call(const std::string& op, const Json& params) {
  const Outcome outcome = run(op, params);
  if (!outcome.failure.is_null()) throw std::runtime_error(op + " failed: " + dump(outcome.failure));
  return outcome.result;
}

uint64_t Host::bytesRead() const {
  uint64_t total = 0;
  for (const Span read : reads) total += read.size();
  return total;
}

}  // namespace underlay::testing
