#pragma once

#include "format/file.hpp"
#include "support/host.hpp"

namespace underlay::testing {

/// A file of fixtures/, and what pyarrow says of it.
struct FixtureFile {
  /// Such as "samples/tiny".
  explicit FixtureFile(const std::string& fixtureName);

  /// With its keys, if it is encrypted.
  std::unique_ptr<Host> open() const;

  std::string name;
  std::vector<uint8_t> bytes;
  Json manifest;
  /// Null unless it is encrypted.
  Json keys;
};

/// The names of all fixtures, or of those whose manifests have rows.
std::vector<std::string> fixtureNames();
std::vector<std::string> fixtureNamesWithRows();

/// A File over bytes that are all cached, so that nothing is ever missing.
struct CachedFile {
  explicit CachedFile(const std::vector<uint8_t>& bytes, const Json& keys = nullptr);

  ByteCache cache{Budgets{}};
  /// It never pauses.
  Work work{cache, {.stepEffort = UINT64_MAX}};
  std::optional<File> file;
};

/// The node with this path; throws if there is none.
Json nodeAt(Host& host, const std::string& path);

}  // namespace underlay::testing
