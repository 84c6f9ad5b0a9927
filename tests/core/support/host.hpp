#pragma once

#include <filesystem>
#include <vector>

#include "api/json.hpp"
#include "api/reader.hpp"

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

/// Drives a Reader over bytes in memory, as the TypeScript host does over a file, and logs what it asks for.
class Host {
 public:
  explicit Host(std::vector<uint8_t> bytes, bool remote = false);

  /// Throws std::runtime_error if the job stops making progress.
  Outcome run(const std::string& op, Json params = Json::object());
  /// The result; throws std::runtime_error if the operation fails.
  Json call(const std::string& op, Json params = Json::object());

  const std::vector<uint8_t>& bytes() const { return bytes_; }
  uint64_t bytesRead() const;
  /// Every range fetched so far.
  std::vector<Span> reads;

 private:
  std::vector<uint8_t> bytes_;
  Reader reader_;
};

}  // namespace underlay::testing
