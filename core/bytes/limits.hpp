#pragma once

#include <cstdint>

/// What a file may claim before we refuse it. docs/limits.md lists the same figures.
namespace underlay::limits {

inline constexpr uint64_t kFooterBytes = 1ULL << 30;
inline constexpr uint64_t kPageHeaderBytes = 16ULL << 20;
/// Stored, decompressed or decoded; also the size of one index or Bloom filter.
inline constexpr uint64_t kPageBytes = 512ULL << 20;
inline constexpr uint32_t kPageValues = 1U << 26;
/// Room for more values than this is made only once the page is seen to hold them.
inline constexpr uint32_t kTrustedValues = 1U << 20;
inline constexpr uint32_t kExplainedParts = 1U << 23;
/// Inside one Variant or geometry value.
inline constexpr uint32_t kExplainedPartsOfValue = 1U << 19;
/// The text of one cell that is given whole, for the clipboard.
inline constexpr uint32_t kCellTextBytes = 32U << 20;
/// Schema elements, row groups, key-value entries.
inline constexpr uint32_t kFooterListElements = 1U << 21;
/// Keeps repetition and definition levels within a byte.
inline constexpr int kSchemaDepth = 200;
/// Of Thrift structs, Variant values and geometry collections.
inline constexpr int kNesting = 100;
/// Text that one Variant value may repeat (keys, and members that share bytes): this much, and more for each byte.
inline constexpr uint64_t kVariantRepeatBytes = 1ULL << 20;
inline constexpr uint64_t kVariantRepeatRatio = 256;

}  // namespace underlay::limits
