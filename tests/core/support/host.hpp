#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "api/engine.hpp"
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
};

/// Drives an Engine over bytes in memory, as the TypeScript host does over a file, and logs what it asks for.
class Host {
 public:
  explicit Host(std::vector<uint8_t> bytes, bool remote = false);

  /// Adds and opens a second file, for a parameter that names one.
  FileId openOther(std::vector<uint8_t> bytes);

  /// Throws std::runtime_error if the job stops making progress.
  Outcome run(const std::string& op, Json params = Json::object());
  /// The result; throws std::runtime_error if the operation fails.
  Json call(const std::string& op, Json params = Json::object());

  const std::vector<uint8_t>& bytes() const { return files_.at(file_); }
  uint64_t bytesRead() const;
  /// Every range fetched so far.
  std::vector<Span> reads;

 private:
  FileId add(std::vector<uint8_t> bytes);
  Outcome run(FileId file, const std::string& op, Json params);

  Engine engine_;
  bool remote_;
  std::map<FileId, std::vector<uint8_t>> files_;
  FileId file_;
};

}  // namespace underlay::testing
