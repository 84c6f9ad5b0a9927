#pragma once

#include <filesystem>
#include <map>
#include <random>
#include <set>
#include <vector>

#include "api/engine.hpp"
#include "bytes/span_set.hpp"
#include "support/json.hpp"

namespace underlay::testing {

std::vector<uint8_t> readFile(const std::filesystem::path& path);
/// `name` is relative to fixtures/.
std::vector<uint8_t> readFixture(const std::string& name);

/// What one operation gave.
struct Outcome {
  Json result;
  /// Null unless it failed.
  Json failure;
  std::vector<Json> faults;
  std::vector<std::string> warnings;
  std::string bulk;

  std::vector<Json> lines() const;
  bool operator==(const Outcome&) const = default;
};

/// Drives an Engine over bytes in memory, as the TypeScript host does over files.
class Driver {
 public:
  /// A hostile driver does all that a host may to a job: it pauses at every checkpoint, evicts whatever the job does
  /// not hold, reads only the trailer at first, and delivers just some parts of the missing ranges, in any order.
  enum class Manner : uint8_t { Plain, Hostile };

  explicit Driver(Manner manner);

  /// `bytes` must outlive this.
  FileId add(Bytes bytes, bool remote);
  /// Throws std::runtime_error if the job stops making progress.
  Outcome run(FileId file, const std::string& op, Json params);

  /// Set it to have jobs divided; see JobRequest. The subjobs run one after another.
  uint32_t lookahead = 0;
  uint64_t subjobs = 0;
  /// Every range delivered so far.
  std::vector<Span> reads;
  /// What the jobs were doing when they paused.
  std::set<std::string> pauses;
  /// How many ranges were delivered only in part, and how many had been delivered before and so were evicted.
  uint64_t shortRanges = 0;
  uint64_t evictedRanges = 0;

 private:
  struct Served {
    Bytes bytes;
    SpanSet delivered;
  };
  struct Range {
    FileId file;
    Span span;
  };

  /// Adds to what the outcome holds.
  void finish(JobRequest request, Outcome& outcome);
  void supply(int job, std::vector<Range> ranges);
  void shorten(std::vector<Range>& ranges);

  bool isHostile_;
  Engine engine_;
  std::map<FileId, Served> files_;
  std::minstd_rand random_{1};  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
};

/// Runs each operation on one file under a plain driver and a hostile one, and requires the same answer of both.
class Host {
 public:
  explicit Host(std::vector<uint8_t> bytes, bool remote = false);
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;

  /// Adds and opens a second file, for a parameter that names one.
  FileId openOther(std::vector<uint8_t> bytes);

  /// Gives the plain driver's outcome. Throws std::runtime_error if the other's differs.
  Outcome run(const std::string& op, const Json& params = Json::object());
  /// The result; throws std::runtime_error if the operation fails.
  Json call(const std::string& op, const Json& params = Json::object());

  const std::vector<uint8_t>& bytes() const { return files_.front(); }
  uint64_t bytesRead() const;
  Driver& hostile() { return hostile_; }

  /// The hostile driver takes several times as long, so a loop over thousands of cases sets this for a fixed share.
  bool runsHostile = true;

 private:
  FileId add(std::vector<uint8_t> bytes);
  Outcome run(FileId file, const std::string& op, const Json& params);

  std::vector<std::vector<uint8_t>> files_;
  Driver plain_{Driver::Manner::Plain};
  Driver hostile_{Driver::Manner::Hostile};
  bool remote_;
  FileId file_;

 public:
  /// Every range that the plain driver has fetched so far.
  std::vector<Span>& reads = plain_.reads;
};

}  // namespace underlay::testing
