#pragma once

#include <array>
#include <optional>
#include <string>

namespace underlay {

/// The program that wrote a file, from created_by: "parquet-mr version 1.8.0 (build ...)".
class Writer {
 public:
  using Version = std::array<int, 3>;

  Writer() = default;
  explicit Writer(std::string_view createdBy);

  /// In lower case; empty when the file does not say.
  const std::string& name() const { return name_; }
  const std::optional<Version>& version() const { return version_; }
  /// A writer of that name that states no version counts as older than all.
  bool isOlder(std::string_view name, Version fixedIn) const { return name_ == name && version_ < fixedIn; }

  /// It left the dictionary page's header out of a chunk's size.
  bool understatesChunks() const { return isOlder("parquet-mr", {1, 2, 9}); }
  /// It compressed version 2 pages while writing is_compressed = false.
  bool mislabelsCompression() const { return isOlder("parquet-cpp", {2, 0, 0}); }
  /// It let a DELTA_BYTE_ARRAY page share a prefix with the last value of the page before.
  bool carriesPrefixes() const { return isOlder("parquet-mr", {1, 8, 0}); }

 private:
  std::string name_;
  std::optional<Version> version_;
};

}  // namespace underlay
