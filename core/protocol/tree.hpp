#pragma once

#include "protocol/file.hpp"

namespace underlay::protocol {

/// What sort of bytes these are, for the one palette. "frame" is the magic and the footer's length.
using ColourCategory = Word<"frame", "footer", "index", "bloom", "header", "dictionary", "levels", "data", "encrypted",
                            "unclaimed", "damaged">;

struct TreeNode {
  /// The root's is "". It does not always begin with its parent's: take ancestors from `reveal`.
  string path;
  string kind;
  uint64_t depth;
  /// "file", or the path of the node whose decompressed or decrypted bytes the offsets count in.
  string space;
  Inline<Span> span;
  Omittable<Raw> value;
  string label;
  /// The value or contents in a few words; may be empty.
  string summary;
  ColourCategory tone;
  /// Its place among its parent's children. `at` and `tree` may leave it out for the footer and the trailer.
  Omittable<uint64_t> index;
  Omittable<Fault> fault;
  bool leaf;
};

struct ChildrenParams {
  Inline<Window> window;
  string path;
};

struct ChildList {
  /// While `complete` is false, only what is known so far: ask for a later window to learn more.
  uint64_t total;
  bool complete;
  vector<TreeNode> nodes;
  optional<Fault> fault;
};

/// A node by its path, or the innermost one that holds a byte of `space`.
struct RevealParams {
  Omittable<string> path;
  Omittable<uint64_t> offset;
  Omittable<string> space;
};

struct Ancestry {
  /// From the root inwards.
  vector<TreeNode> nodes;
};

struct ExplainParams {
  string path;
  /// With these, in the node's space, `cell` is that of those bytes alone.
  Omittable<uint64_t> start;
  Omittable<uint64_t> end;
};

struct BitField {
  string bits;
  string meaning;
};

/// One line of arithmetic about some of a node's bytes.
struct Reading {
  Inline<Span> span;
  string label;
  /// The first few bytes, as spaced hex.
  string hex;
  /// Most significant first. Often empty.
  vector<BitField> fields;
  string text;
};

struct Fact {
  string label;
  string text;
};

struct SpaceSpan {
  Inline<Span> span;
  string space;
};

struct Link {
  string label;
  string path;
  /// Set when the link means these bytes and not the whole node.
  Omittable<SpaceSpan> span;
};

/// The cells that some bytes belong to, from `row` to `last_row`.
struct CellRange {
  uint64_t row;
  uint32_t column;
  uint32_t field;
  uint64_t last_row;
  /// Each row that has bits in them. Empty when they hold more than eight values, as a long run does.
  vector<uint64_t> rows;
};

struct ChunkPlace {
  uint32_t row_group;
  uint32_t column;
};

struct Explanation {
  /// What the node is for, in a sentence or two.
  string meaning;
  vector<Reading> readings;
  vector<Fact> facts;
  vector<Link> links;
  optional<CellRange> cell;
  /// The chunk that the node lies in or describes.
  optional<ChunkPlace> chunk;
  /// Such as a checksum mismatch, found only on looking inside.
  optional<Fault> fault;
};

struct BytesParams {
  Inline<Span> span;
  /// "file" by default.
  Omittable<string> space;
};

struct SpaceSize {
  uint64_t size;
};

struct ColouredSpan {
  Inline<Span> span;
  ColourCategory category;
};

struct Leaves {
  vector<ColouredSpan> leaves;
};

struct MapParams {
  Inline<Span> span;
  uint16_t buckets;
};

/// What lies in a range of the file. Where many parts share a bucket, the largest stands for them.
struct MapSegment {
  Inline<Span> span;
  ColourCategory category;
  string label;
  string path;
  optional<uint32_t> row_group;
  optional<uint32_t> column;
};

struct FileMap {
  vector<MapSegment> segments;
  /// What has really been fetched.
  vector<Span> read;
};

struct TreeParams {
  /// The root by default.
  Omittable<string> path;
  /// The levels to list below it: 2 by default, which from the root reads no page.
  Omittable<variant<uint64_t, Word<"all">>> depth;
  /// "file" stays out of decompressed and decrypted bytes.
  Omittable<Word<"all", "file">> space;
};

struct AtParams {
  /// Numbers, or text such as "0x1f4" or "end-8".
  vector<Amount> offsets;
};

struct ByteLine {
  uint64_t offset;
  /// From the root inwards.
  vector<TreeNode> nodes;
};

struct TreeOperations {
  Operation<ChildrenParams, ChildList> children;
  Operation<RevealParams, Ancestry> reveal;
  Operation<ExplainParams, Explanation> explain;
  /// The bytes come as bulk, clipped to the space. At most 8 MiB a call.
  Operation<BytesParams, SpaceSize> bytes;
  /// The leaves that overlap a span of at most 64 KiB, for colouring. It may walk pages, so draw the bytes first.
  Operation<BytesParams, Leaves> paint;
  /// From the footer alone, plus the pages of chunks already walked.
  Operation<MapParams, FileMap> map;
  Operation<TreeParams, Nothing, TreeNode> tree;
  Operation<AtParams, Nothing, ByteLine> at;
};

}  // namespace underlay::protocol
